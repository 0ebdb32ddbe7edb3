package joint

// Springs that are given by their stiffness. The solver takes a frequency, which depends on what the spring moves.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
)

// Tune sets the frequency and the damping ratio that give a spring its Stiffness and Damping, between two bodies as they stand.
func (s *Store) Tune(settings *jointsolver.Settings, options *Options, bodies [2]body.ID) {
	var ends [2]jointsolver.Body
	for side, of := range bodies {
		own := s.bodies.Of(of)
		ends[side].Place(s.Frame(of))
		ends[side].Inverse = direct.Vec{own.InvMass, own.InvMass, own.InvInertia}
	}
	settings.Frequency, settings.DampingRatio = 1, 0 // any frequency gives the joint its spring
	if mass := settings.SpringMass(&ends[0], &ends[1]); mass > 0 {
		omega := math.Sqrt(options.Stiffness / mass)
		settings.Frequency, settings.DampingRatio = omega/(2*math.Pi), options.Damping/(2*mass*omega)
	}
}

// TuneAll tunes each spring that has a Stiffness, as a tick begins. The game may have changed a mass.
func (s *Store) TuneAll() {
	if s.Stiff == 0 {
		return
	}
	for _, id := range s.All() {
		if j := &s.Rows[id]; j.Stiffness > 0 {
			frequency, ratio := j.Frequency, j.DampingRatio
			s.Tune(&j.Settings, &j.Options, j.Bodies)
			s.Rearranged = s.Rearranged || j.PassiveHinge() && (j.Frequency != frequency || j.DampingRatio != ratio)
		}
	}
}

// SameSettings reports whether j has these settings, but for what Tune sets.
func (j *Joint) SameSettings(settings jointsolver.Settings) bool {
	if j.Stiffness > 0 {
		settings.Frequency, settings.DampingRatio = j.Frequency, j.DampingRatio
	}
	return j.Settings == settings
}
