package enginestate

// The byte form of a joint.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

const leastJointSize = 8 + 1 + 2 + 4 + 8*version1JointFields

// savedJoint has, for Bodies, places in the order of creation from 1, and 0 for the world.
type savedJoint = joint.Joint

// The first jointSettings of jointFields are those that the game gave, and so are those from
// version1JointFields on, which version 1 lacks. The rest come from the solver.
const jointSettings, version1JointFields = 23, 31

func jointFields(j *joint.Joint) [34]*float64 {
	return [...]*float64{
		&j.AnchorA.X, &j.AnchorA.Y, &j.AnchorB.X, &j.AnchorB.Y, &j.Axis.X, &j.Axis.Y, &j.PulleyA.X, &j.PulleyA.Y, &j.PulleyB.X, &j.PulleyB.Y,
		&j.Angle, &j.Length, &j.Ratio, &j.Pitch, &j.Min, &j.Max, &j.Speed, &j.MaxForce, &j.Frequency, &j.DampingRatio, &j.Rest, &j.BreakForce, &j.BreakTorque,
		&j.Load[0], &j.Load[1], &j.Load[2], &j.Tooth, &j.Force.X, &j.Force.Y, &j.Torque, &j.Travel,
		&j.LinearFrequency, &j.LinearDampingRatio, &j.MaxTorque,
	}
}

func (s *State) appendJoints(dst []byte, w *engine.World, names Names) []byte {
	dst = wire.AppendCount(dst, len(w.Joints.All()))
	for _, id := range w.Joints.All() {
		j := &w.Joints.Rows[id]
		dst = names.AppendOwner(wire.AppendUint64(dst, j.Serial), j.Owner)
		for _, of := range j.Bodies {
			dst = wire.AppendCount(dst, int(s.placeOfBody[of]+1)*int(table.Bit(of != body.World)))
		}
		fields := jointFields(j)
		dst = appendFields(append(dst, byte(j.Kind), table.Bit(j.Limited), table.Bit(j.Collide), table.Bit(j.Seated)), fields[:])
	}
	return dst
}

func readRegimes(r *wire.Reader, j *joint.Joint) {
	for k := range j.Regime {
		j.Regime[k] = direct.Regime(r.Byte())
	}
}

// readJoints reads the list. Version 1 has each joint's regimes in it.
func (s *State) readJoints(r *wire.Reader, names Names, version1 bool) {
	s.joints = table.Resize(s.joints, r.Count(leastJointSize))
	clear(s.joints)
	var serial uint64
	for i := range s.joints {
		j := &s.joints[i]
		j.Serial = r.Uint64()
		j.Owner = names.ReadOwner(r)
		j.Bodies = [2]body.ID{body.ID(r.Index(len(s.objects) + 1)), body.ID(r.Index(len(s.objects) + 1))}
		j.Kind = jointsolver.Kind(r.Byte())
		j.Limited, j.Collide, j.Seated = r.Bool(), r.Bool(), r.Bool()
		fields := jointFields(j)
		if version1 {
			readRegimes(r, j)
			readFields(r, fields[:version1JointFields])
		} else {
			readFields(r, fields[:])
		}
		for k, x := range fields {
			if (k < jointSettings || k >= version1JointFields) && !(math.Abs(*x) <= math.MaxFloat64) {
				r.Fail("joint %d has a setting that is not finite", i)
			}
		}
		if j.Serial <= serial || j.Serial > s.lastSerial || j.Bodies[0] == j.Bodies[1] || j.Kind > jointsolver.Motor {
			r.Fail("joint %d is out of order, of no kind or between a body and itself", i)
			return
		}
		serial = j.Serial
	}
}
