package systems_test

// Mechanical energy, worked out from the components, and scenes in metres.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems"
)

// inMeters is for scenes whose unit is a metre, with a density of 1.
var inMeters = systems.Config{Gravity: vec(0, 10), UnitsPerMeter: 1}

// ledger follows the energy of some bodies, and of the springs of some sliders and distance joints.
type ledger struct {
	gravity         float64
	bodies, springs []*body
	// lowest is the least energy so far, rise the most by which it has been above that, and inPlay
	// the most kinetic and elastic energy that there has been.
	now, lowest, rise, inPlay float64
}

func newLedger(gravity float64, bodies []*body, springs ...*body) *ledger {
	l := &ledger{gravity: gravity, bodies: bodies, springs: springs, lowest: math.Inf(1)}
	l.note()
	return l
}

func (l *ledger) note() {
	var active, potential float64
	for _, b := range l.bodies {
		state := b.mechanics()
		active += state.KineticEnergy()
		potential -= state.Mass * l.gravity * state.Center.Y
	}
	for _, spring := range l.springs {
		j, invMass := spring.joint(), 0.0
		for _, end := range []donburi.Entity{j.A, j.B} {
			if end != donburi.Null {
				invMass += 1 / (&body{scene: spring.scene, id: end}).mechanics().Mass
			}
		}
		stretch := j.Travel - j.Spring.Rest
		if j.Kind == components.DistanceJoint {
			stretch -= j.Length
		}
		speed := 2 * math.Pi * j.Spring.Frequency * stretch
		active += speed * speed / invMass / 2
	}
	l.inPlay = max(l.inPlay, active)
	l.now = active + potential
	l.lowest = min(l.lowest, l.now)
	l.rise = max(l.rise, l.now-l.lowest)
}

func (l *ledger) weight() (sum float64) {
	for _, b := range l.bodies {
		sum += b.mechanics().Mass * l.gravity
	}
	return sum
}

func topSpeed(bodies ...*body) (top float64) {
	for _, b := range bodies {
		top = max(top, b.velocity().Length())
	}
	return top
}

// sleepsBy fails unless all the bodies are asleep by a tick.
func (s *scene) sleepsBy(tick int, bodies ...*body) {
	s.t.Helper()
	for s.tick(); systems.Stats(s.world).Awake > 0; s.tick() {
		s.log = s.log[:0]
		if s.ticks >= tick {
			s.fail("%d bodies are awake, at up to %g", systems.Stats(s.world).Awake, topSpeed(bodies...))
		}
	}
}

// pyramid adds a pyramid of bodies on y = 0, whose centres are width and height apart, the top one last.
func (s *scene) pyramid(base int, width, height float64, archetype archetypes.Archetype) (boxes []*body) {
	for row := range base {
		for i := range base - row {
			boxes = append(boxes, s.add(archetype, width*(float64(i)-float64(base-row-1)/2), -height*(float64(row)+0.5)))
		}
	}
	return boxes
}
