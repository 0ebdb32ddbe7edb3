package snapshot

// The stored form of the state that features keep beside the engine's.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// appendExtensions appends the states that are not empty.
func (s *store) appendExtensions(dst []byte) []byte {
	s.extensions.Save(s.world)
	for f := range bridge.FeatureCount {
		if state := &s.extensions[f]; !state.Empty() {
			dst = s.appendExtension(append(dst, byte(f)), state)
		}
	}
	return dst
}

func (s *store) appendExtension(dst []byte, state *bridge.ExtensionState) []byte {
	dst = wire.AppendCount(dst, len(state.Entities))
	for _, entity := range state.Entities {
		dst = s.AppendOwner(dst, uint64(entity))
	}
	dst = wire.AppendCount(dst, len(state.Shapes))
	for _, shape := range state.Shapes {
		dst = s.AppendShape(dst, shape)
	}
	return append(wire.AppendUint32(dst, uint32(len(state.Data))), state.Data...)
}

// readExtensions reads all that is left. Each entity is as yet an index into the store's owners.
func (s *store) readExtensions(r *wire.Reader) {
	for f := range s.extensions {
		s.extensions[f].Reset()
	}
	for r.Left() > 0 {
		f := bridge.Feature(r.Byte())
		if f >= bridge.FeatureCount || s.world.Extension(f) == nil || !s.extensions[f].Empty() {
			r.Fail("the feature %d is unknown or listed twice", f)
			return
		}
		state := &s.extensions[f]
		for range r.Count(1) {
			state.Entities = append(state.Entities, donburi.Entity(s.ReadOwner(r)))
		}
		for range r.Count(1) {
			state.Shapes = append(state.Shapes, s.ReadShape(r))
		}
		state.Data = append(state.Data, r.Block()...)
		if r.Err() != nil || state.Empty() {
			continue
		}
		if err := s.world.Extension(f).Check(state); err != nil {
			r.Fail("%w", err)
		}
	}
}
