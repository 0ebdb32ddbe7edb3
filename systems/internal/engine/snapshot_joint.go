package engine

// A joint's byte form, and restoring the joints.

import (
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

const (
	jointNumbers   = 31
	leastJointSize = 8 + 1 + 2 + 7 + 8*jointNumbers
)

type savedJoint struct {
	joint.Joint
	serial, owner           uint64
	bodies                  [2]int // in the order of creation, from 1; 0 is the world
	collide                 bool
	breakForce, breakTorque float64
}

// apartPair is the IDs of two bodies that a joint keeps from colliding. Otherwise it is zero.
type apartPair [2]int32

func (j *Joint) apart() apartPair {
	if a, b := j.bodies[0], j.bodies[1]; !j.collide && a.solid && b.solid {
		return apartPair{a.ID, b.ID}
	}
	return apartPair{}
}

func (s *Snapshot) saveJoints(dst []byte, w *World, names Names) []byte {
	dst = wire.AppendCount(dst, len(w.Joints()))
	for _, j := range w.joints {
		dst = names.AppendOwner(wire.AppendUint64(dst, j.Serial), j.Owner)
		for _, b := range j.bodies {
			if b == &w.ground {
				dst = append(dst, 0)
			} else {
				dst = wire.AppendCount(dst, int(s.places[b.ID])+1)
			}
		}
		dst = append(dst, byte(j.Kind), byte(wire.Bit(j.Limited)), byte(wire.Bit(j.collide)), byte(wire.Bit(j.Seated)), j.Regime[0], j.Regime[1], j.Regime[2])
		dst = wire.AppendFloats(dst,
			j.AnchorA.X, j.AnchorA.Y, j.AnchorB.X, j.AnchorB.Y, j.Axis.X, j.Axis.Y, j.PulleyA.X, j.PulleyA.Y, j.PulleyB.X, j.PulleyB.Y,
			j.Angle, j.Length, j.Ratio, j.Pitch, j.Min, j.Max, j.Speed, j.MaxForce, j.Frequency, j.DampingRatio, j.Rest, j.breakForce, j.breakTorque,
			j.Load[0], j.Load[1], j.Load[2], j.Tooth, j.Force.X, j.Force.Y, j.Torque, j.Travel)
	}
	return dst
}

func (s *Snapshot) readJoints(r *wire.Reader, names Names) {
	count, serial := r.Count(leastJointSize), uint64(0)
	s.joints = slices.Grow(s.joints[:0], count)[:count]
	for i := range s.joints {
		j := &s.joints[i]
		j.serial, j.owner, j.bodies = r.Uint64(), names.ReadOwner(r), [2]int{r.Index(len(s.bodies) + 1), r.Index(len(s.bodies) + 1)}
		j.Kind, j.Limited, j.collide, j.Seated, j.Regime = joint.Kind(r.Byte()), r.Bool(), r.Bool(), r.Bool(), [3]uint8{r.Byte(), r.Byte(), r.Byte()}
		var n [jointNumbers]float64
		r.Finite(n[:23])
		r.Floats(n[23:]) // the solver may have overflowed
		pair := func(i int) physics.Vec2 { return physics.Vec2{X: n[i], Y: n[i+1]} }
		j.AnchorA, j.AnchorB, j.Axis, j.PulleyA, j.PulleyB = pair(0), pair(2), pair(4), pair(6), pair(8)
		j.Angle, j.Length, j.Ratio, j.Pitch, j.Min, j.Max, j.Speed, j.MaxForce = n[10], n[11], n[12], n[13], n[14], n[15], n[16], n[17]
		j.Frequency, j.DampingRatio, j.Rest, j.breakForce, j.breakTorque = n[18], n[19], n[20], n[21], n[22]
		j.Load, j.Tooth, j.Force, j.Torque, j.Travel = [3]float64(n[23:26]), n[26], pair(27), n[29], n[30]
		if j.serial <= serial || j.serial > s.nextSerial || j.bodies[0] == j.bodies[1] || j.Kind > joint.Ratchet {
			r.Fail("joint %d is out of order, of no kind or between a body and itself", i)
			return
		}
		serial = j.serial
	}
}

// detachJoints takes every joint off its bodies, and notes which kept them apart.
func (w *World) detachJoints(s *Snapshot) {
	s.apart = s.apart[:0]
	for _, j := range w.Joints() {
		s.apart, j.bodies[0].firstJoint, j.bodies[1].firstJoint = append(s.apart, j.apart()), nil, nil
	}
	w.orphans, w.loadedJoints, w.activeJoints, w.jointsWoke = w.orphans[:0], w.loadedJoints[:0], w.activeJoints[:0], false
}

// restoreJoints uses the detached joints again, and mends the links where other bodies are now kept apart.
func (w *World) restoreJoints(s *Snapshot, owners []uint64) {
	spare := w.joints
	w.joints = w.joints[:0]
	for i := range s.joints {
		saved, bodies := &s.joints[i], [2]*Body{&w.ground, &w.ground}
		for side, place := range saved.bodies {
			if place > 0 {
				bodies[side] = s.order[place-1].body
			}
		}
		var j *Joint
		if i < len(spare) {
			j = spare[i]
		} else {
			j = new(Joint)
		}
		*j = Joint{
			bodies: bodies, collide: saved.collide, breakForce: saved.breakForce, breakTorque: saved.breakTorque,
			Joint: saved.Joint, Serial: saved.serial, Owner: owners[saved.owner],
		}
		w.attach(j)
	}
	for i, pair := range s.apart {
		if pair != (apartPair{}) && (i >= len(w.joints) || w.joints[i].apart() != pair) {
			w.repair(pair[0])
			w.repair(pair[1])
		}
	}
	for i, j := range w.joints {
		a, b := j.bodies[0], j.bodies[1]
		if pair := j.apart(); pair == (apartPair{}) || i < len(s.apart) && s.apart[i] == pair || a.Def.Sensor || b.Def.Sensor {
			continue
		}
		if a.kind != Dynamic {
			a, b = b, a
		}
		if l := w.between(a, b); l != nil {
			w.dropLink(l)
		}
	}
}
