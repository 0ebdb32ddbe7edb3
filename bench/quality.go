package main

// Quality figures, from the bodies' states and package physics alone. A NaN in
// a state reaches the figure, which then does not hold.

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tendon2d/tendon/physics"
)

// figure is a measure of error, and the most that it may be either way.
type figure struct {
	name         string
	value, limit float64
}

func (f figure) holds() bool { return math.Abs(f.value) <= f.limit }

func allHold(figures []figure) bool {
	return !slices.ContainsFunc(figures, func(f figure) bool { return !f.holds() })
}

// describeFigures lists the figures, with the limit of each that is past it.
func describeFigures(figures []figure) string {
	var parts []string
	for _, f := range figures {
		text := f.name + " " + rounded(f.value)
		if !f.holds() {
			text += fmt.Sprintf(" (limit %g)", f.limit)
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, ", ")
}

// settling gives the farthest that any of the top boxes has moved down and sideways.
func (s *scene) settling(now []state, tops []int, sinkLimit, driftLimit float64) []figure {
	var sink, drift float64
	for _, top := range tops {
		moved := now[top].pose.Position.Sub(s.bodies[top].position)
		sink, drift = max(sink, math.Abs(moved.Y)), max(drift, math.Abs(moved.X))
	}
	return []figure{{"sink", sink, sinkLimit}, {"drift", drift, driftLimit}}
}

// deepestOverlap is over every pair with a dynamic body in it, walls included.
func (s *scene) deepestOverlap(now []state, limit float64) figure {
	bounds, order := make([]physics.Bounds, len(now)), make([]int, len(now))
	for i, b := range s.bodies {
		bounds[i], order[i] = b.shape.Bounds(now[i].pose), i
		if math.IsNaN(bounds[i].Size().Length()) {
			return figure{"overlap", math.NaN(), limit}
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(bounds[a].Min.X, bounds[b].Min.X) })
	deepest := 0.0
	for n, a := range order {
		for _, b := range order[n+1:] {
			if bounds[b].Min.X > bounds[a].Max.X {
				break
			}
			if bounds[a].Overlaps(bounds[b]) && (s.bodies[a].kind == dynamic || s.bodies[b].kind == dynamic) {
				deepest = max(deepest, s.depth(now, a, b))
			}
		}
	}
	return figure{"overlap", deepest, limit}
}

// depth is how far two bodies overlap, or 0.
func (s *scene) depth(now []state, a, b int) float64 {
	manifold, touching := physics.Collide(s.bodies[a].shape, now[a].pose, s.bodies[b].shape, now[b].pose)
	if !touching {
		return 0
	}
	return manifold.Depth
}

// escapes counts the dynamic bodies whose centres are not inside, a box placed by frame.
func (s *scene) escapes(now []state, inside physics.Bounds, frame physics.Pose) figure {
	count := 0.0
	for i, b := range s.bodies {
		if b.kind == dynamic && !inside.Contains(frame.ToLocal(now[i].pose.Position)) {
			count++
		}
	}
	return figure{"escapes", count, 0}
}

// energyChange is the kinetic energy gained, as a share of that at the start.
func (s *scene) energyChange(now []state, limit float64) figure {
	energy := func(states []state) (sum float64) {
		for i, b := range s.bodies {
			if b.kind == dynamic {
				mass := b.shape.Area()
				sum += physics.Body{Velocity: states[i].velocity, AngularVelocity: states[i].spin, Mass: mass, Inertia: b.shape.Inertia(mass)}.KineticEnergy()
			}
		}
		return sum
	}
	return figure{"energy change", energy(now)/energy(s.start()) - 1, limit}
}

func stillAwake(now []state, sleepers []int) figure {
	count := 0.0
	for _, i := range sleepers {
		if !now[i].asleep {
			count++
		}
	}
	return figure{"sleepers awake", count, 0}
}

// widestGap is the farthest that the two halves of any hinge have parted.
func (s *scene) widestGap(now []state, limit float64) figure {
	widest := 0.0
	for _, h := range s.hinges {
		onA := now[h.a].pose.ToWorld(h.pivot.Sub(s.bodies[h.a].position))
		onB := now[h.b].pose.ToWorld(h.pivot.Sub(s.bodies[h.b].position))
		widest = max(widest, onA.Distance(onB))
	}
	return figure{"joint gap", widest, limit}
}
