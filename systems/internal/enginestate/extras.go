package enginestate

// The sections for what only some objects and joints have. Each lists those that do, by their place in the order of creation.

import (
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// eachListed reads such a list, of places below count, which runs to the end of a section of some size.
func eachListed(r *wire.Reader, size, count int, read func(place int)) {
	for end, last := r.Left()-size, -1; r.Left() > end && r.Err() == nil; {
		place := r.Index(count)
		if r.Err() != nil || place <= last {
			r.Fail("a list is out of order")
			return
		}
		read(place)
		last = place
	}
}

func (s *State) appendParts(dst []byte, w *engine.World) []byte {
	for place, item := range s.order {
		if carrier := w.CarrierOf(item.object); carrier != body.World {
			dst = wire.AppendCount(wire.AppendCount(dst, place), int(s.placeOfBody[carrier]))
		}
	}
	return dst
}

func (s *State) readParts(r *wire.Reader, size int) {
	eachListed(r, size, len(s.objects), func(place int) {
		carrier := r.Index(len(s.objects))
		if r.Err() != nil || s.objects[place].def.Kind != body.Static || s.objects[carrier].def.Kind == body.Static {
			r.Fail("part %d has a body of its own, or is on one that is static", place)
			return
		}
		s.objects[place].carrier = carrier + 1
	})
}

func motionFields(d *edit.BodyDef) []*float64 {
	return []*float64{&d.Center.X, &d.Center.Y, &d.Inertia, &d.SpeedLimit}
}

// appendMotions appends the bodies that have a Balance or Restraints.
func (s *State) appendMotions(dst []byte, w *engine.World) []byte {
	for place, item := range s.order {
		if own := w.Bodies.Settings(item.object.Body); own.Balanced || own.Restrained {
			dst = appendFields(append(wire.AppendCount(dst, place), flagsOf(own.Balanced, own.LockX, own.LockY)), motionFields(&own.Def))
		}
	}
	return dst
}

func (s *State) readMotions(r *wire.Reader, size int) {
	eachListed(r, size, len(s.objects), func(place int) {
		d := &s.objects[place].def.BodyDef
		known := unpack(uint32(r.Byte()), &d.Balanced, &d.LockX, &d.LockY)
		readFinite(r, motionFields(d))
		if !known || d.Kind == body.Static || d.Balanced && d.Kind != body.Dynamic || min(d.Inertia, d.SpeedLimit) < 0 {
			r.Fail("body %d has an impossible balance or restraints", place)
		}
	})
}

// appendJointOptions appends the joints that are locks, or have a stiffness.
func appendJointOptions(dst []byte, w *engine.World) []byte {
	for place, id := range w.Joints.All() {
		if j := &w.Joints.Rows[id]; j.Lock || j.Stiffness != 0 {
			dst = wire.AppendFloats(append(wire.AppendCount(dst, place), flagsOf(j.Lock)), j.Stiffness, j.Damping)
		}
	}
	return dst
}

func (s *State) readJointOptions(r *wire.Reader, size int) {
	eachListed(r, size, len(s.joints), func(place int) {
		j := &s.joints[place]
		j.Lock = r.Bool()
		readFinite(r, []*float64{&j.Stiffness, &j.Damping})
		if min(j.Stiffness, j.Damping) < 0 || j.Lock && (j.Bodies[0] != body.World || j.BreakForce != 0 || j.BreakTorque != 0) {
			r.Fail("joint %d has an impossible stiffness, or cannot be a lock", place)
		}
	})
}

// readFinite is readFields for numbers that the game gave.
func readFinite(r *wire.Reader, fields []*float64) {
	var x [1]float64
	for _, field := range fields {
		r.Finite(x[:])
		*field = x[0]
	}
}
