package topdown

// The footprint of each walker, and a map for each footprint.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/navigate/level"
	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
	"github.com/tendon2d/tendon/systems/internal/navigate/roadmap"
)

const (
	// A map that was not needed in this many calls is dropped when another is made, unless there are only a few.
	idleCalls = 600
	fewSheets = 4
	// A footprint is rounded up to fineBits significant bits, so that walkers of nearly one size share a map.
	// Once more than manySheets have been needed at a time, it is rounded up to coarseBits.
	fineBits, coarseBits, manySheets = 7, 4, 8
)

// sheet is the map for one footprint.
type sheet struct {
	*roadmap.Map
	footprint roadmap.Footprint
	key       uint64       // a hash of the footprint, by which the state names it
	center    physics.Vec2 // of the footprint
	size      float64
	usedIn    uint64 // the last call that needed it
	dropped   bool
}

// atlas holds the sheets.
type atlas struct {
	sheets []*sheet
	calls  uint64
	edits  uint64 // counts the changes to the level
	// These are of the present call.
	bits, inUse int
}

// fitting remembers which sheet suits a walker, and all that this follows from.
type fitting struct {
	sheet  *sheet
	shape  physics.Shape
	filter collider.Filter
	angle  float64
	edits  uint64
	bits   int
}

func (a *atlas) begin(coarse bool) {
	a.calls++
	a.bits, a.inUse = fineBits, 0
	if coarse {
		a.bits = coarseBits
	}
}

func (a *atlas) invalidate(region physics.Bounds) {
	a.edits++
	for _, s := range a.sheets {
		s.Invalidate(region)
	}
}

// sheetFor returns an agent's sheet, which agrees with the level.
func (a *atlas) sheetFor(world *plan.World, agent *plan.Agent, last *fitting) *sheet {
	colliders := world.Engine.Colliders
	own := colliders.Of(agent.Collider)
	now := fitting{last.sheet, own.Shape, own.Filter, world.Engine.Bodies.State[agent.Body].Angle, a.edits, a.bits}
	if colliders.FirstPart(agent.Body) != 0 {
		now.shape = physics.Shape{} // its parts may change at any time
	}
	if now != *last || now.shape == (physics.Shape{}) || last.sheet.dropped {
		now.sheet = a.find(world.Level, footprintOf(world, agent, a.bits))
		*last = now
	}
	if s := last.sheet; s.usedIn != a.calls {
		s.usedIn = a.calls
		a.inUse++
		s.Sync()
	}
	return last.sheet
}

func (a *atlas) find(l *level.Level, footprint roadmap.Footprint) *sheet {
	for _, s := range a.sheets {
		if s.footprint == footprint {
			return s
		}
	}
	if len(a.sheets) >= fewSheets {
		a.sheets = slices.DeleteFunc(a.sheets, func(s *sheet) bool {
			s.dropped = a.calls-s.usedIn > idleCalls
			if s.dropped {
				s.Map = nil
			}
			return s.dropped
		})
	}
	var key level.Hasher
	key.Numbers(footprint.Center.X, footprint.Center.Y, footprint.Half.X, footprint.Half.Y, footprint.Radius)
	key.Word(footprint.In)
	key.Word(footprint.Ignore)
	key.Word(uint64(footprint.Group))
	s := &sheet{Map: roadmap.New(l, footprint), footprint: footprint, key: uint64(key), center: footprint.Center, size: footprint.Size()}
	a.sheets = append(a.sheets, s)
	return s
}

// eachVertex visits the vertices of an agent's solid shapes, from its Position, each with its rounding and its collider.
func eachVertex(world *plan.World, agent *plan.Agent, visit func(at physics.Vec2, radius float64, of *collider.Properties)) {
	colliders, angle := world.Engine.Colliders, world.Engine.Bodies.State[agent.Body].Angle
	for id := range colliders.OfBody(agent.Body) {
		def := colliders.Of(id)
		if def.Sensor && (id != agent.Collider || colliders.FirstPart(agent.Body) != 0) {
			continue
		}
		frame := colliders.Placement(id).On(physics.Pose{}.Turned(angle), angle)
		for i := range def.Shape.NumParts() {
			part := def.Shape.Part(i)
			for v := range part.NumVertices() {
				visit(frame.ToWorld(part.Vertex(v)), part.Radius(), def)
			}
		}
	}
}

// footprintOf returns the smaller of a rounded box and a circle round an agent. It is exact for a circle, a box and an upright capsule.
func footprintOf(world *plan.World, agent *plan.Agent, bits int) (f roadmap.Footprint) {
	var box physics.Bounds
	first := true
	eachVertex(world, agent, func(at physics.Vec2, radius float64, of *collider.Properties) {
		disc := physics.Bounds{Min: at, Max: at}.Inflate(radius)
		if first {
			box, f.Radius, f.Filter, first = disc, radius, of.Filter, false
		}
		box, f.Radius = box.Union(disc), min(f.Radius, radius)
		f.In, f.Ignore = f.In|of.In, f.Ignore&of.Ignore
	})
	f.Filter, f.Center = world.Level.Relevant(f.Filter), box.Center().Add(physics.Vec2{}) // adding 0 turns -0 into 0
	half, around := box.Size().Scale(0.5), 0.0
	eachVertex(world, agent, func(at physics.Vec2, radius float64, _ *collider.Properties) {
		around = max(around, at.Distance(f.Center)+radius)
	})
	boxArea := float64(4*half.X*half.Y) - float64((4-math.Pi)*f.Radius*f.Radius)
	if float64(math.Pi*around*around) <= boxArea*1.001 {
		f.Radius = around
	} else {
		f.Half = physics.Vec2{X: roundUp(half.X-f.Radius, bits), Y: roundUp(half.Y-f.Radius, bits)}
	}
	// The map needs corners with some rounding.
	f.Radius = roundUp(max(f.Radius, min(2*world.Engine.Lengths.Slop, f.Size()/16), world.Engine.Lengths.Touch), bits)
	return f
}

// roundUp returns the least number with so many significant bits that is not below x, but for rounding.
func roundUp(x float64, bits int) float64 {
	fraction, exponent := math.Frexp(max(x, 0))
	return math.Ldexp(math.Ceil(math.Ldexp(fraction, bits)-1e-6)+0, exponent-bits)
}
