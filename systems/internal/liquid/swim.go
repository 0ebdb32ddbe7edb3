package liquid

// A character in a liquid. It is told how deep it is, and gets the buoyancy and
// the drag that components.Water would give it. The pushes of single particles would make it hard to steer.

import (
	"cmp"
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/particle"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// contacts sums over the particles that touch a body.
type contacts struct {
	sides   [2]float64   // the height that they cover of each side
	gravity physics.Vec2 // times weight
	density float64      // likewise
	weight  float64
	size    float64 // of the largest
	down    physics.Vec2
}

// measureSwimmers sets the Submerged and the Flow of each character's carrier.
func (s *store) measureSwimmers() {
	characters := s.world.Engine().Characters
	s.contacts = table.Resize(s.contacts, len(s.scene.Carriers))
	clear(s.contacts)
	for k := range s.wet {
		w := &s.wet[k]
		if id := s.scene.Carriers[w.carrier].Body; characters.Of(id) == nil && characters.Walker(id) == nil {
			continue
		}
		sum, gravity, l := &s.contacts[w.carrier], s.solver.Acceleration(int(w.index)), &s.liquids[s.solver.Particles[w.index].Material]
		if sum.down == (physics.Vec2{}) {
			sum.down = cmp.Or(gravity.Unit(), physics.Vec2{Y: 1})
		}
		weight := l.Size
		facing := w.Normal.Dot(sum.down.Perp())
		sum.sides[table.Bit(facing > 0)] += float64(weight * math.Abs(facing))
		sum.gravity = sum.gravity.AddScaled(gravity, weight)
		sum.density += float64(l.Density * weight)
		sum.weight += weight
		sum.size = max(sum.size, l.Size)
	}
	for k := range s.scene.Carriers {
		c, sum := &s.scene.Carriers[k], &s.contacts[k]
		var lift physics.Vec2
		if sum.weight > 0 {
			lift = s.immerse(c, sum)
		}
		if c.Dynamic() && s.scene.Steered(c.Body) {
			s.scene.SetAcceleration(c, lift)
		}
	}
}

// immerse measures the liquid round a carrier, and returns the acceleration that buoyancy and drag give it.
func (s *store) immerse(c *particle.Carrier, sum *contacts) physics.Vec2 {
	box, area := s.outlineOf(c.Body)
	box = box.Offset(c.To.Position.Sub(s.world.Engine().Bodies.Center(c.Body).Center))
	halfAlong := func(direction physics.Vec2) float64 {
		return max(box.Size().Dot(physics.Vec2{X: math.Abs(direction.X), Y: math.Abs(direction.Y)})/2, physics.MinSize)
	}
	height, width, band := halfAlong(sum.down), halfAlong(sum.down.Perp()), float64(swimBand*sum.size)

	// The level comes from how full a band on each side is, which changes smoothly. The current
	// comes from farther off, since the particles beside a swimmer move with it.
	var filled [2]float64
	var flows [2]physics.Vec2
	var counts [2]float64
	near := box.Inflate(float64(flowReach * sum.size))
	for k := range s.patches {
		p := &s.patches[k]
		if !p.box.Overlaps(near) {
			continue
		}
		size := s.liquids[p.liquid].Size
		for _, m := range s.membersOf(p) {
			at := &s.solver.Particles[m]
			if !near.Contains(at.Position) {
				continue
			}
			line := at.Position.Sub(box.Center())
			depth, side := line.Dot(sum.down), line.Dot(sum.down.Perp())
			overlap := max(min(depth+float64(size/2), height)-max(depth-float64(size/2), -height), 0)
			nearness := max(1-math.Abs(float64(2*(math.Abs(side)-width))/band-1), 0)
			on := table.Bit(side > 0)
			filled[on] += float64(overlap * size * nearness)
			flows[on] = flows[on].Add(at.Velocity)
			counts[on]++
		}
	}
	// A band may be in a wall, or behind one, so it is believed only as far as the particles that touch agree.
	touched := max(sum.sides[0], sum.sides[1]) / (2*height + sum.size)
	// At speed, only the side behind it gives the current. It would otherwise ride the wave that it pushes.
	heading := min(max(c.Velocity.Dot(sum.down.Perp())/(unstuckSpeed*sum.size), -1), 1)
	c.Flow = flows[0].Lerp(flows[1], float64((1-heading)/2)).Scale(1 / max(counts[0], counts[1], 1))
	// At rest the fuller side counts. At speed that is a bow wave, and both do.
	speeding := min(math.Abs(c.Velocity.Sub(c.Flow).Dot(sum.down.Perp()))/(unstuckSpeed*sum.size), 1)
	level := (max(filled[0], filled[1]) - float64(math.Abs(filled[0]-filled[1])*speeding/2)) / (band * height)
	c.Submerged = min(max(level, float64((touched-wetTolerance)*(1-speeding))), touched+wetTolerance, 1)

	displaced := min(sum.density/sum.weight*c.Submerged*area*s.world.Engine().Bodies.Of(c.Body).InvMass, mostLift)
	drag := min(swimDrag*displaced, 1/s.world.TickDuration())
	return sum.gravity.Scale(-displaced/sum.weight).AddScaled(c.Flow.Sub(c.Velocity), drag)
}

// outlineOf returns the box round a body's solid shapes, and their area.
func (s *store) outlineOf(of body.ID) (box physics.Bounds, area float64) {
	engine := s.world.Engine()
	for id := range engine.Colliders.OfBody(of) {
		if def := engine.Colliders.Of(id); !def.Sensor {
			bounds := def.Bounds(engine.Colliders.Frame(id))
			box = cmp.Or(box, bounds).Union(bounds)
			area += def.Shape.Area()
		}
	}
	return box, area
}
