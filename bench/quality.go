package main

// Quality figures, from the bodies' states and package physics alone. A NaN in
// a state reaches the figure, which then does not hold.

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// figure is a measure of error, and the most that it may be either way.
type figure struct {
	name         string
	value, limit float64
	// share, if set, makes the limit that multiple of Box2D's value in the same run.
	share float64
}

// noLimit is the limit of a figure that has only Box2D's value to meet.
const noLimit = math.MaxFloat64

// asGoodAsBox2D is the share that allows Box2D's error and a tenth more.
const asGoodAsBox2D = 1.1

// withinShare gives each figure a share, in place of its fixed limit.
func withinShare(share float64, figures ...figure) []figure {
	for i := range figures {
		figures[i].share, figures[i].limit = share, noLimit
	}
	return figures
}

// limitBy sets the limit of each figure that has a share, from Box2D's figures.
func limitBy(figures, box2D []figure) {
	for i, f := range figures {
		if f.share > 0 {
			figures[i].limit = f.share * math.Abs(box2D[i].value)
		}
	}
}

// worstOf raises each figure to its earlier value, if there is one.
func worstOf(figures, earlier []figure) []figure {
	for i, f := range earlier {
		figures[i].value = max(figures[i].value, f.value)
	}
	return figures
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
			text += " (limit " + rounded(f.limit) + ")"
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
	return []figure{{name: "sink", value: sink, limit: sinkLimit}, {name: "drift", value: drift, limit: driftLimit}}
}

// deepestOverlap is over every pair that should collide, walls included.
func (s *scene) deepestOverlap(now []state, limit float64) figure {
	bounds, order := make([]physics.Bounds, len(now)), make([]int, 0, len(now))
	for i, b := range s.bodies {
		if now[i].absent {
			continue
		}
		bounds[i], order = b.shape.Bounds(now[i].pose), append(order, i)
		if math.IsNaN(bounds[i].Size().Length()) {
			return figure{name: "overlap", value: math.NaN(), limit: limit}
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(bounds[a].Min.X, bounds[b].Min.X) })
	joined := make(map[[2]int]bool)
	for _, j := range s.joints {
		joined[[2]int{j.a, j.b}], joined[[2]int{j.b, j.a}] = true, true
	}
	deepest := 0.0
	for n, a := range order {
		for _, b := range order[n+1:] {
			if bounds[b].Min.X > bounds[a].Max.X {
				break
			}
			if bounds[a].Overlaps(bounds[b]) && collide(s.bodies[a], s.bodies[b]) && !joined[[2]int{a, b}] {
				deepest = max(deepest, s.depth(now, a, b))
			}
		}
	}
	return figure{name: "overlap", value: deepest, limit: limit}
}

func collide(a, b body) bool {
	inA, withA := a.layerBits()
	inB, withB := b.layerBits()
	sameGroup := a.layers.Group != 0 && a.layers.Group == b.layers.Group
	return (a.kind == dynamic || b.kind == dynamic) && inA&withB != 0 && inB&withA != 0 && !sameGroup
}

// depth is how far two bodies overlap, or 0.
func (s *scene) depth(now []state, a, b int) float64 {
	manifold, touching := physics.Collide(s.bodies[a].shape, now[a].pose, s.bodies[b].shape, now[b].pose)
	if !touching {
		return 0
	}
	return manifold.Depth
}

// region is where bodies should stay: a physics.Bounds or a disc.
type region interface{ Contains(physics.Vec2) bool }

// disc is the region within this distance of the origin.
type disc float64

func (d disc) Contains(point physics.Vec2) bool { return point.Length() <= float64(d) }

// escapes counts the dynamic bodies whose positions are not inside, a region placed by frame.
func (s *scene) escapes(now []state, inside region, frame physics.Pose) figure {
	count := 0.0
	for i, b := range s.bodies {
		if b.kind == dynamic && !now[i].absent && !inside.Contains(frame.ToLocal(now[i].pose.Position)) {
			count++
		}
	}
	return figure{name: "escapes", value: count, limit: 0}
}

// energyChange is the kinetic energy gained, as a share of that at the start.
func (s *scene) energyChange(now []state, limit float64) figure {
	energy := func(states []state) (sum float64) {
		for i, b := range s.bodies {
			if b.kind == dynamic {
				mass := b.mass()
				sum += physics.Body{Velocity: states[i].velocity, AngularVelocity: states[i].spin, Mass: mass, Inertia: b.shape.Inertia(mass)}.KineticEnergy()
			}
		}
		return sum
	}
	return figure{name: "energy change", value: energy(now)/energy(s.start()) - 1, limit: limit}
}

func stillAwake(now []state, sleepers []int) figure {
	count := 0.0
	for _, i := range sleepers {
		if !now[i].asleep {
			count++
		}
	}
	return figure{name: "sleepers awake", value: count, limit: 0}
}

// widestGap is the farthest that the two halves of any joint have parted.
func (s *scene) widestGap(now []state, limit float64) figure {
	widest := 0.0
	for _, j := range s.joints {
		if now[j.b].absent {
			continue
		}
		onA, onB := s.anchors(j)
		gap := now[j.b].pose.ToWorld(onB).Sub(now[j.a].pose.ToWorld(onA))
		if j.kind == components.HingeJoint {
			widest = max(widest, gap.Length())
		} else {
			widest = max(widest, math.Abs(gap.Cross(j.axis.Rotate(now[j.a].pose.Rotation.Angle()))))
		}
	}
	return figure{name: "joint gap", value: widest, limit: limit}
}
