package dynamics

// Following the rigid world where it has gone otherwise than its stand-ins did.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// Settle moves each body and stand-in by its Shift and Turn. Nodes that are in the way are pushed
// aside, so nothing crosses an edge. No time passes, and the nodes keep their velocities.
func (s *Solver) Settle() {
	steps := s.settlingSteps()
	if steps == 0 {
		for _, r := range s.Rigids {
			r.Velocity, r.Spin = r.Shift, r.Turn
			r.move(1)
		}
		for _, b := range s.awake {
			b.Displace(b.Shift, b.Turn)
		}
		for _, b := range s.awake {
			b.followEnds()
			b.Enclose()
		}
		return
	}

	s.kept = s.kept[:0]
	for _, b := range s.awake {
		for i := range b.Nodes {
			s.kept = append(s.kept, b.Nodes[i].Velocity)
		}
	}
	for range steps {
		s.settlingStep(1 / float64(steps))
	}
	kept := s.kept
	for _, b := range s.awake {
		b.storeLoads()
		b.followEnds()
		for i := range b.Nodes {
			b.Nodes[i].Velocity = kept[i]
		}
		kept = kept[len(b.Nodes):]
		b.Angle += b.Turn
		b.Enclose()
	}
}

// settlingSteps finds the obstacles again, and returns how many steps their way takes. It is 0 if that is too short to cross anything.
func (s *Solver) settlingSteps() int {
	most := 0.0 // in spacings
	for _, b := range s.awake {
		own := b.Shift.Length() + float64(math.Abs(b.Turn)*b.Bounds.Size().Length()/2)
		b.envelope = b.Bounds.Inflate(own)
		s.findObstacles(b)
		for i := range b.Obstacles {
			r := b.Obstacles[i].Rigid
			if travel := own + r.Shift.Length() + float64(math.Abs(r.Turn)*r.Radius); travel > guardDepth*b.Radius/2 {
				most = max(most, travel/b.Spacing)
			}
		}
	}
	return int(min(math.Ceil(most/stepTravel), mostSettlingSteps))
}

// settlingStep moves everything by a share of its way, as a step of that many seconds.
func (s *Solver) settlingStep(share float64) {
	for _, r := range s.Rigids {
		r.Velocity, r.Spin, r.InvMass, r.InvInertia = r.Shift, r.Turn, 0, 0
	}
	for _, b := range s.awake {
		center := b.Motion().Center
		for i := range b.Nodes {
			n := &b.Nodes[i]
			n.Velocity = b.Shift.Add(physics.ScalarCross(b.Turn, n.Position.Sub(center)))
		}
		b.followEnds()
	}
	s.search(share)
	s.measure(share)
	s.guard(share, false)
	s.move(share)
}
