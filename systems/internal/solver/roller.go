package solver

// Rolling resistance: friction against the spin of one body on another.

type roller struct {
	lane           Lane
	limit, impulse float32
}

// AddRoller gives a contact a torque against rolling of up to limit times its
// load, starting from impulse. Rollers are numbered from 0 as they are added.
func (s *Solver) AddRoller(lane Lane, limit, impulse float32) {
	s.rollers = append(s.rollers, roller{lane, limit, impulse})
}

// Roll returns the last angular impulse of a roller.
func (s *Solver) Roll(roller int) float32 { return s.rollers[roller].impulse }

func (s *Solver) warmStartRollers() {
	for _, r := range s.rollers {
		c, i := s.lane(r.lane)
		s.twist(c, i, r.impulse)
	}
}

func (s *Solver) solveRollers() {
	for k := range s.rollers {
		r := &s.rollers[k]
		c, i := s.lane(r.lane)
		a, b := c.ends(i, s.Bodies)
		if response := a.InvInertia + b.InvInertia; response > 0 {
			impulse := clamp(r.impulse-(b.W-a.W)/response, r.limit*(c.push1[i]+c.push2[i]))
			s.twist(c, i, impulse-r.impulse)
			r.impulse = impulse
		}
	}
}

func (s *Solver) twist(c *bundle, i uint, impulse float32) {
	a, b := c.ends(i, s.Bodies)
	a.W, b.W = a.W-float32(a.InvInertia*impulse), b.W+float32(b.InvInertia*impulse)
}
