package enginestate

// The byte form of walkers, and of friction with the floor.

import (
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/floor"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// savedTopDown is a body that is a walker, or has friction with the floor.
type savedTopDown struct {
	place    int // of its object
	walks    bool
	walker   character.Walker
	friction floor.Friction
}

func (t *savedTopDown) fields() []*float64 {
	w := &t.walker
	return []*float64{&w.Move.X, &w.Move.Y, &w.Speed, &w.RunUp, &w.Force, &w.Corner, &w.WindDrift, &t.friction.Sliding, &t.friction.Across}
}

func topDownOf(w *engine.World, id body.ID) savedTopDown {
	t := savedTopDown{friction: w.Floor.Of(id)}
	if walker := w.Characters.Walker(id); walker != nil {
		t.walks, t.walker = true, *walker
	}
	return t
}

func (s *State) appendTopDown(dst []byte, w *engine.World) []byte {
	for place := 0; place < len(s.order) && w.Floor.Len()+w.Characters.Walkers() > 0; place++ {
		if t := topDownOf(w, s.order[place].object.Body); t != (savedTopDown{}) {
			dst = appendFields(append(wire.AppendCount(dst, place), flagsOf(t.walks)), t.fields())
		}
	}
	return dst
}

func (s *State) readTopDown(r *wire.Reader, size int) {
	eachListed(r, size, len(s.objects), func(place int) {
		const most = 1e16
		t := savedTopDown{place: place, walks: r.Bool()}
		readFields(r, t.fields())
		w := &t.walker
		valid := s.objects[place].def.Kind == body.Dynamic && w.RunUp >= 0
		for _, x := range [...]float64{2 - w.Move.Length(), w.Speed, w.Force, w.Corner, w.WindDrift, t.friction.Sliding, t.friction.Across} {
			valid = valid && x >= 0 && x <= most
		}
		if !valid {
			r.Fail("body %d is not dynamic, or walks or slides in an impossible way", place)
		}
		s.topDown = append(s.topDown, t)
	})
}

// restoreTopDown counts an object as changed if its controls or its friction are.
func (s *State) restoreTopDown(w *engine.World) {
	left := s.topDown
	for place := 0; place < len(s.order) && len(left)+w.Floor.Len()+w.Characters.Walkers() > 0; place++ {
		var t savedTopDown
		if len(left) > 0 && left[0].place == place {
			t, left = left[0], left[1:]
			t.place = 0
		}
		o := s.order[place].object
		if t == topDownOf(w, o.Body) {
			continue
		}
		s.objects[place].changed = true
		if t.walks {
			w.SetTopDown(o, &t.walker, t.friction)
		} else {
			w.SetTopDown(o, nil, t.friction)
		}
	}
}
