package liquid

// The stored form of a world's liquids. After the byte form, it is these lists. An entity, a pool and a liquid are each an index.
//
//	pools     u64 signature
//	liquids   entity, u64 signature, and a list of drops. A drop is eight f64: its position, velocity,
//	          compression, seconds of stillness (or, if it sleeps, minus one more than its pool) and drift
//	zones     pool, liquid, box as four f64
//	emptied   box
//	inside    sensor, liquid's entity, u32 kind of tile
//	dormant   the same, and then a pool
//	bodies    entity, and three f64 for the acceleration that it has but for the particles

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/particle"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// form is the first byte of the state.
const form = 1

const (
	dropWords = 8
	boxBytes  = 32
	// farthest bounds a stored coordinate. A shape can reach some way past the limit on its Position.
	farthest = 2 * bridge.MaxCoordinate
	// mostDrift is more than a particle gets by crossing all of the world in every round.
	mostDrift = 1e30
)

// Save implements [bridge.Extension].
func (s *store) Save(state *bridge.ExtensionState) {
	if len(s.liquids)+len(s.emptied)+len(s.inside) == 0 && s.scene.Empty() {
		return
	}
	entity := func(dst []byte, e donburi.Entity) []byte {
		state.Entities = append(state.Entities, e)
		return wire.AppendCount(dst, len(state.Entities)-1)
	}
	appendVisit := func(dst []byte, v visit) []byte {
		return wire.AppendUint32(entity(entity(dst, v.sensor), v.liquid), uint32(v.tileKind))
	}

	dst := wire.AppendCount(append(state.Data, form), len(s.pools))
	for _, p := range s.pools {
		dst = wire.AppendUint64(dst, uint64(p.signature))
	}
	dst = wire.AppendCount(dst, len(s.liquids))
	for i := range s.liquids {
		l := &s.liquids[i]
		dst = appendDrops(wire.AppendUint64(entity(dst, l.entity), uint64(l.signature)), l.drops)
	}
	dst = wire.AppendCount(dst, len(s.zones))
	for _, z := range s.zones {
		dst = appendBox(wire.AppendCount(wire.AppendCount(dst, int(z.pool)), int(z.liquid)), z.box)
	}
	dst = wire.AppendCount(dst, len(s.emptied))
	for _, box := range s.emptied {
		dst = appendBox(dst, box)
	}
	dst = wire.AppendCount(dst, len(s.inside))
	for _, v := range s.inside {
		dst = appendVisit(dst, v)
	}
	dst = wire.AppendCount(dst, len(s.dormant))
	for _, v := range s.dormant {
		dst = wire.AppendCount(appendVisit(dst, v.visit), int(v.place))
	}
	state.Data = dst
	s.scene.Save(state)
}

func appendBox(dst []byte, box physics.Bounds) []byte {
	return wire.AppendFloats(dst, box.Min.X, box.Min.Y, box.Max.X, box.Max.Y)
}

func appendDrops(dst []byte, drops []drop) []byte {
	dst = wire.AppendCount(dst, len(drops))
	if len(drops) == 0 {
		return dst
	}
	dst, words := wire.AppendWords(dst, len(drops)*dropWords)
	for i := range drops {
		d, w := &drops[i], (*[dropWords]wire.Word)(words[i*dropWords:])
		w[0].Set(d.position.X)
		w[1].Set(d.position.Y)
		w[2].Set(d.velocity.X)
		w[3].Set(d.velocity.Y)
		w[4].Set(float64(d.compression))
		// A drop that sleeps needs no timer, so its pool takes that place, negated.
		w[5].Set(float64(d.still))
		if d.pool != 0 {
			w[5].Set(-float64(d.pool))
		}
		w[6].Set(d.drift.X)
		w[7].Set(d.drift.Y)
	}
	return dst
}

// Check implements [bridge.Extension].
func (s *store) Check(state *bridge.ExtensionState) error {
	if s.checked == nil {
		s.checked = &store{}
	}
	return s.checked.read(state)
}

// Restore implements [bridge.Extension].
func (s *store) Restore(state *bridge.ExtensionState) {
	_ = s.read(state) // Check has passed it, or Save wrote it.
	s.changes++
	s.stepped, s.zonesIndexed, s.sensed = false, false, s.sensed[:0]
	s.reindex()
	s.readSettingsQuietly()
}

// read replaces what lasts from tick to tick.
func (s *store) read(state *bridge.ExtensionState) error {
	s.pools, s.zones, s.emptied, s.inside, s.dormant = s.pools[:0], s.zones[:0], s.emptied[:0], s.inside[:0], s.dormant[:0]
	s.liquids, s.total = s.liquids[:0], 0
	s.scene.Reset()
	if state.Empty() {
		return nil
	}
	r := wire.NewReader(state.Data)
	if version := r.Byte(); version != form {
		r.Fail("the liquids are in form %d, which this release cannot read", version)
	}
	entity := func() donburi.Entity {
		if at := r.Index(len(state.Entities)); r.Err() == nil {
			return state.Entities[at]
		}
		return donburi.Null
	}
	readVisit := func() visit { return visit{entity(), entity(), int32(r.Uint32())} }

	for range r.Count(8) {
		s.pools = append(s.pools, pool{signature: particle.Signature(r.Uint64())})
	}
	count := r.Count(2 + 8)
	table.Reserve(&s.liquids, count)
	s.liquids = s.liquids[:count]
	for i := range s.liquids {
		l := &s.liquids[i]
		*l = liquid{entity: entity(), signature: particle.Signature(r.Uint64()), drops: l.drops[:0], square: l.square, circle: l.circle}
		s.readDrops(&r, l)
	}
	next := int32(0) // the first pool that has no zone yet
	for range r.Count(2 + boxBytes) {
		z := zone{pool: int32(r.Index(len(s.pools))), liquid: int32(r.Index(len(s.liquids))), box: readBox(&r)}
		if z.pool != next && z.pool != next-1 {
			r.Fail("the zones of the liquids' pools are out of order")
		}
		s.zones, next = append(s.zones, z), z.pool+1
	}
	if int(next) != len(s.pools) {
		r.Fail("a pool of liquid has no zone")
	}
	for range r.Count(boxBytes) {
		s.emptied = append(s.emptied, readBox(&r))
	}
	for range r.Count(6) {
		s.inside = append(s.inside, readVisit())
	}
	for range r.Count(7) {
		s.dormant = append(s.dormant, placedVisit{readVisit(), int32(r.Index(len(s.pools)))})
	}
	s.scene.Restore(&r, state.Entities)
	return r.Close()
}

func readBox(r *wire.Reader) physics.Bounds {
	var n [4]float64
	r.Finite(n[:])
	if n[0] > n[2] || n[1] > n[3] || min(n[0], n[1]) < -2*farthest || max(n[2], n[3]) > 2*farthest {
		r.Fail("a box round a liquid is %v", n)
	}
	return physics.Bounds{Min: physics.Vec2{X: n[0], Y: n[1]}, Max: physics.Vec2{X: n[2], Y: n[3]}}
}

func (s *store) readDrops(r *wire.Reader, l *liquid) {
	count := r.Count(8 * dropWords)
	s.total += count
	if s.total > MaxDrops {
		r.Fail("the liquids have more than %d particles", MaxDrops)
	}
	if count == 0 {
		return
	}
	words := r.Words(count * dropWords)
	if r.Err() != nil {
		return
	}
	l.drops = table.Resize(l.drops, count)
	for i := range l.drops {
		d, w := &l.drops[i], (*[dropWords]wire.Word)(words[i*dropWords:])
		position, velocity := physics.Vec2{X: w[0].Float(), Y: w[1].Float()}, physics.Vec2{X: w[2].Float(), Y: w[3].Float()}
		compression, rest := w[4].Float(), w[5].Float()
		if position != limited(position, farthest) || velocity != limited(velocity, bridge.MaxSpeed) ||
			!(compression >= 0 && compression <= mostCompression && rest <= settleTime && -rest <= float64(len(s.pools))) {
			r.Fail("a particle of a liquid is at %v with a velocity of %v, a compression of %g and a rest of %g", position, velocity, compression, rest)
			return
		}
		drift := physics.Vec2{X: w[6].Float(), Y: w[7].Float()}
		if drift != limited(drift, mostDrift) {
			r.Fail("a particle of a liquid has a drift of %v", drift)
			return
		}
		*d = drop{position, velocity, drift, float32(compression), float32(max(rest, 0)), int32(math.Ceil(max(-rest, 0)))}
		l.sleeping += int(table.Bit(d.pool != 0))
	}
}
