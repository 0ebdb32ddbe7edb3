package main

// The promise that shapes which start a tick apart do not pass through each other in it.
//
// A thing may get round another by bouncing, so its places before and after a
// tick prove nothing by themselves. Two cases can be told from the outside.
// Nothing can get round the partition. And while a thing touches nothing, its
// path is known to be nearly straight.

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	allowedOverlap   = 0.75 // what docs/limits.md allows
	mostAcceleration = 9000 // the game's strongest gravity and force together
)

// solid is a thing, a tile or the partition, which stops others from every side, as a tick began.
type solid struct {
	entity donburi.Entity
	number int // of the actor; 0 for what is no thing
	shape  physics.Shape
	pose   physics.Pose
	center physics.Vec2
	core   float64 // the radius of a circle about center that is inside the shape, however it turns
	layers components.LayersData
	static bool
	yields bool // it may break
	steady bool // only gravity, forces and contacts change its velocity
	open   int  // how many contacts it has
	legs   []leg
}

// leg is a part of a tick in which a thing's centre flew freely.
type leg struct {
	start, end float64
	from, to   physics.Vec2
}

func (l leg) at(time float64) physics.Vec2 { return l.from.Lerp(l.to, (time-l.start)/(l.end-l.start)) }

// noteSolids comes after the game's edits and before the tick.
func (w *watcher) noteSolids() {
	w.solids = append(w.solids[:0], solid{shape: partition, pose: physics.At(partitionX, 0), static: true})
	jointed, open := map[donburi.Entity]bool{}, map[donburi.Entity]int{}
	parents, areas := map[donburi.Entity]bool{}, false
	for m := range w.open {
		if !m.sensed {
			open[m.low]++
			open[m.high]++
		}
	}
	for entry := range w.actors.Iter(w.World) {
		if actor.Get(entry).Role == part {
			parents[components.Attached.Get(entry).To] = true
		}
		areas = areas || hasAny(entry, components.Water, components.Field, components.Attractor)
		if actor.Get(entry).Role == link {
			joint := components.Joint.Get(entry)
			jointed[joint.A], jointed[joint.B] = true, true
		}
	}
	for entry := range w.actors.Iter(w.World) {
		switch role := actor.Get(entry).Role; {
		case role == ledges:
			w.noteTiles(entry)
		case role == thing && isSolid(entry) && !parents[entry.Entity()]:
			w.noteThing(entry, jointed[entry.Entity()] || areas, open[entry.Entity()])
		}
	}
}

// isSolid leaves out kinematic things, which pass through static ones and overlap what they crush.
func isSolid(entry *donburi.Entry) bool {
	spoiled := entry.HasComponent(components.Material) && !finite(components.Material.Get(entry).Friction)
	kinematic := entry.HasComponent(components.Velocity) && !entry.HasComponent(components.Mass) && !entry.HasComponent(components.Static)
	return !spoiled && !kinematic && !hasAny(entry, components.Sensor, components.OneWay, components.OneSided, components.Disabled)
}

func hasAny(entry *donburi.Entry, types ...donburi.IComponentType) bool {
	return slices.ContainsFunc(types, entry.HasComponent)
}

func (w *watcher) noteThing(entry *donburi.Entry, pulled bool, open int) {
	s := solid{entity: entry.Entity(), number: actor.Get(entry).Number, shape: components.Shape.GetValue(entry), pose: systems.PoseOf(entry), open: open}
	s.center = s.pose.ToWorld(s.shape.Centroid())
	s.core = physics.Nearest(physics.Circle(1), physics.Pose{Position: s.center}, s.shape, s.pose, 0).Depth - 1
	s.static = entry.HasComponent(components.Static) || !entry.HasComponent(components.Mass)
	s.yields = entry.HasComponent(components.Breakable)
	s.steady = !s.static && !pulled && !s.yields && !hasAny(entry, components.Character, components.Damping, components.CenterOfMass, components.Lock, components.SpeedLimit,
		components.Walker, components.FloorFriction, components.SideFriction)
	if entry.HasComponent(components.Layers) {
		s.layers = components.Layers.GetValue(entry)
	}
	w.solids = append(w.solids, s)
}

func (w *watcher) noteTiles(entry *donburi.Entry) {
	grid, corner := components.TileMap.Get(entry), components.Position.GetValue(entry)
	for i := range columns * rows {
		cell := components.Cell{Column: i % columns, Row: i / columns}
		if tile := grid.At(cell); tile != (components.Tile{}) && !tile.Sensor && !tile.OneWay {
			pose := physics.Pose{Position: corner.Add(grid.Center(cell))}
			w.solids = append(w.solids, solid{entity: entry.Entity(), shape: grid.ShapeAt(cell), pose: pose, static: true, yields: tile.BreakImpulse != 0})
		}
	}
}

// checkPassing comes after the tick.
func (w *watcher) checkPassing() error {
	duration := systems.TickDuration(w.World)
	parked := systems.Stats(w.World).Parked > 0 // then some path has a pause in it that no event tells of
	for i := range w.solids {
		s := &w.solids[i]
		if s.static || s.yields {
			continue
		}
		end := systems.PoseOf(w.World.Entry(s.entity)).ToWorld(s.shape.Centroid())
		if (s.center.X < partitionX) != (end.X < partitionX) && !w.beganInGround(s, allowedOverlap) {
			return fmt.Errorf("thing %d, a %v, has crossed the partition, from %v to %v", s.number, s.shape, s.center, end)
		}
		if s.steady && !parked {
			s.findLegs(systems.Events(w.World), end, duration)
		}
	}
	// A parabola strays at most at²/8 from its chord, and both things may be on one.
	tolerance := allowedOverlap + 2*mostAcceleration*duration*duration/8
	for i := range w.solids {
		a := &w.solids[i]
		for _, flight := range a.legs {
			for j := range w.solids {
				b := &w.solids[j]
				if i != j && !b.yields && !passEachOther(a.number, b.number) && a.meets(b) && a.runsInto(b, flight, tolerance) && w.beganApart(a, b) {
					return fmt.Errorf("thing %d, a %v, has passed through thing %d, a %v at %v, on the path %+v", a.number, a.shape, b.number, b.shape, b.pose.Position, flight)
				}
			}
		}
	}
	return nil
}

func (w *watcher) beganApart(a, b *solid) bool {
	return !physics.Overlap(a.shape, a.pose, b.shape, b.pose) && (!b.static || !w.beganInGround(a, 0))
}

// beganInGround reports whether s was more than depth inside any static shape. Those that
// touch are one surface with no inner faces, so s may then go on into the next.
func (w *watcher) beganInGround(s *solid, depth float64) bool {
	return slices.ContainsFunc(w.solids, func(ground solid) bool {
		return ground.static && s.meets(&ground) && physics.Nearest(s.shape, s.pose, ground.shape, ground.pose, 0).Depth > depth
	})
}

// findLegs lists the parts of the tick in which s touched nothing, and at both ends of which its
// place is known. An event gives the place of a circle, but not of another shape.
func (s *solid) findLegs(events []systems.Event, end physics.Vec2, duration float64) {
	round := s.shape.NumParts() == 1 && s.shape.NumVertices() == 1
	known, since, from := s.open == 0, 0.0, s.center
	for _, e := range events {
		if e.A != s.entity && e.B != s.entity {
			continue
		}
		if e.A == s.entity {
			e.Normal = e.Normal.Neg()
		}
		switch e.Kind {
		case systems.ContactBegan:
			center := e.Point.AddScaled(e.Normal, s.shape.Radius())
			struck := round && e.Speed > 0 && e.Time > 0 // at an impact the shapes touch and do not overlap
			if known && struck && s.open == 0 && e.Time > since {
				s.legs = append(s.legs, leg{since, e.Time, from, center})
			}
			known, since, from = struck, e.Time, center
			s.open++
		case systems.ContactEnded:
			known = known && e.Time == since // a bounce ends where it began
			s.open--
		}
	}
	if known && s.open == 0 && duration > since {
		s.legs = append(s.legs, leg{since, duration, from, end})
	}
}

func (s *solid) meets(other *solid) bool {
	a, b := s.layers, other.layers
	return a.Ignore&b.In == 0 && b.Ignore&a.In == 0 && (a.Group == 0 || a.Group != b.Group)
}

// runsInto reports whether the core of s gets deeper than tolerance into other during a leg.
func (s *solid) runsInto(other *solid, flight leg, tolerance float64) bool {
	if other.static {
		return sweepOverlaps(flight.from, flight.to, s.core-tolerance, other.shape, other.pose)
	}
	for _, its := range other.legs {
		start, end := max(flight.start, its.start), min(flight.end, its.end)
		if start >= end {
			continue
		}
		from, to := flight.at(start).Sub(its.at(start)), flight.at(end).Sub(its.at(end))
		if sweepOverlaps(from, to, s.core+other.core-tolerance, dot, physics.Pose{}) {
			return true
		}
	}
	return false
}

var dot = physics.Circle(physics.MinSize)

// sweepOverlaps reports whether a circle that moves in a straight line overlaps a shape on the way.
func sweepOverlaps(from, to physics.Vec2, radius float64, shape physics.Shape, pose physics.Pose) bool {
	if radius <= 0 || !physics.BoundsFromCorners(from, to).Inflate(radius).Overlaps(shape.Bounds(pose)) {
		return false
	}
	steps := int(2*from.Distance(to)) + 1
	for i := range steps + 1 {
		at := physics.Pose{Position: from.Lerp(to, float64(i)/float64(steps))}
		if physics.Nearest(dot, at, shape, pose, 0).Depth > -radius {
			return true
		}
	}
	return false
}
