package enginestate

// The byte form of an area.

import (
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

type savedArea struct {
	place int // of its object
	area.Def
}

func areaFields(d *area.Def) [9]*float64 {
	return [...]*float64{
		&d.Water.Density, &d.Water.Drag, &d.Water.Flow.X, &d.Water.Flow.Y, &d.Field.Acceleration.X, &d.Field.Acceleration.Y, &d.Attractor.Strength,
		&d.Floor.Velocity.X, &d.Floor.Velocity.Y,
	}
}

func areaNumbers(d *area.Def) [7]*int32 {
	return [...]*int32{&d.Water.TileKind, &d.Field.TileKind, &d.Field.Priority, &d.Attractor.TileKind, &d.Attractor.Priority, &d.Ladder.TileKind, &d.Floor.TileKind}
}

func (s *State) appendAreas(dst []byte, w *engine.World) []byte {
	for place := 0; place < len(s.order) && w.Areas.Len() > 0; place++ {
		def := w.Areas.Of(s.order[place].object.Collider)
		if def == nil {
			continue
		}
		fields := areaFields(def)
		dst = appendFields(append(wire.AppendCount(dst, place), flagsOf(def.Field.ReplaceGravity, def.Attractor.ReplaceGravity, def.Ladder.Present, def.Floor.Present)), fields[:])
		for _, number := range areaNumbers(def) {
			dst = wire.AppendUint32(dst, uint32(*number))
		}
	}
	return dst
}

func (s *State) readAreas(r *wire.Reader, size int) {
	eachListed(r, size, len(s.objects), func(place int) {
		s.areas = append(s.areas, savedArea{place: place})
		def := &s.areas[len(s.areas)-1].Def
		known := unpack(uint32(r.Byte()), &def.Field.ReplaceGravity, &def.Attractor.ReplaceGravity, &def.Ladder.Present, &def.Floor.Present)
		fields := areaFields(def)
		readFinite(r, fields[:])
		for _, number := range areaNumbers(def) {
			*number = int32(r.Uint32())
		}
		if !known || min(def.Water.Density, def.Water.Drag) < 0 || !s.objects[place].def.HasShape() {
			r.Fail("area %d has no shape, or impossible settings", place)
		}
	})
}

// restoreAreas counts an object as changed if it is an area, or was.
func (s *State) restoreAreas(w *engine.World) {
	left := s.areas
	for place := 0; place < len(s.order) && len(left)+w.Areas.Len() > 0; place++ {
		var def area.Def
		if len(left) > 0 && left[0].place == place {
			def, left = left[0].Def, left[1:]
		}
		if o := s.order[place].object; def != (area.Def{}) || w.Areas.Of(o.Collider) != nil {
			s.objects[place].changed = true
			w.SetArea(o, &def)
		}
	}
}
