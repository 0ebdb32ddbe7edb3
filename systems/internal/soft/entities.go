package soft

// Keeping the bodies in step with the entities.

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/soft/dynamics"
	"github.com/tendon2d/tendon/systems/internal/soft/mesh"
)

// list returns the entities that have a component, in order of creation. The list is good until the next call.
func (s *world) list(component donburi.IComponentType) []bridge.Row {
	s.rows = s.rows[:0]
	for _, archetype := range s.bridge.Donburi.Archetypes() {
		if archetype.Count() > 0 && archetype.Layout().HasComponent(component) {
			for _, entity := range archetype.Entities() {
				s.rows = append(s.rows, bridge.Row{Serial: s.bridge.Entities.Serial(entity), Entity: entity})
			}
		}
	}
	bridge.SortByCreation(s.rows)
	return s.rows
}

func (s *world) entry(entity donburi.Entity) *donburi.Entry { return s.bridge.Donburi.Entry(entity) }

// BeforeEdits builds the bodies of new entities, and drops those of removed ones. Soft bodies come first, because cords are tied to them.
func (s *world) BeforeEdits() {
	s.engine, s.current = s.bridge.Engine(), false
	s.faults.begin()
	for _, b := range s.all {
		b.listed = false
	}
	for _, row := range s.list(components.Soft) {
		s.keep(row.Entity, components.Soft, s.buildSolid)
	}
	for _, row := range s.list(components.Cord) {
		s.keep(row.Entity, components.Cord, s.buildCord)
	}
	count := len(s.all)
	s.all = slices.DeleteFunc(s.all, func(b *Body) bool {
		if !b.listed {
			s.endTouches(b)
			delete(s.byEntity, b.Entity)
		}
		return !b.listed
	})
	if len(s.all) < count {
		s.letGo()
	}
}

// letGo clears the lists of the last tick, which would keep the memory of removed bodies.
func (s *world) letGo() {
	s.solver.LetGo()
	clear(s.pins[:cap(s.pins)])
	clear(s.present[:cap(s.present)])
	clear(s.solids[:cap(s.solids)])
	s.pins, s.present, s.solids = s.pins[:0], s.present[:0], s.solids[:0]
}

// keep marks an entity's body as listed. If its place is valid, it calls build, which makes or remakes the body if need be.
func (s *world) keep(entity donburi.Entity, component donburi.IComponentType, build func(*donburi.Entry, physics.Vec2, float64)) {
	entry := s.entry(entity)
	if !entry.HasComponent(components.Position) || !entry.HasComponent(components.Velocity) || !entry.HasComponent(components.Mass) ||
		entry.HasComponent(components.Static) || entry.HasComponent(components.Attached) || entry.HasComponent(components.TileMap) {
		if s.faults.isNew(entity) {
			s.bridge.Note(bridge.Fault{Entity: entity, Component: component.Name(), Value: "entity",
				Reason: "it needs Position, Velocity and Mass, and may not have Static, Attached or TileMap"})
		}
		return
	}
	position, angle := components.Position.Get(entry), bridge.ValueOf(entry, components.Rotation)
	both := entry.HasComponent(components.Soft) && entry.HasComponent(components.Cord)
	if position != nil && within(*position, bridge.MaxCoordinate) && math.Abs(angle) <= bridge.MaxAngle && !both && !entry.HasComponent(components.Shape) {
		build(entry, *position, angle)
	}
	if b := s.byEntity[entity]; b != nil {
		b.listed = true
	}
}

func within(v physics.Vec2, limit float64) bool {
	return math.Abs(v.X) <= limit && math.Abs(v.Y) <= limit
}

// install gives an entity new nodes, which are at rest in the world, and makes its Position their centre of mass.
func (s *world) install(entry *donburi.Entry, made *dynamics.Body, from recipe, center physics.Vec2) {
	b := s.byEntity[entry.Entity()]
	if b == nil {
		b = &Body{Entity: entry.Entity(), world: s}
		s.all, s.byEntity[b.Entity] = append(s.all, b), b
	} else {
		made.Serial = b.Serial
		s.release(b.Entity)
	}
	b.Body, b.recipe = *made, from
	b.published = body.State{Position: center, Angle: bridge.ValueOf(entry, components.Rotation)}
	b.makeShapes()
	components.Position.SetValue(entry, center)
}

func (b *Body) makeShapes() {
	b.probe = dynamics.NewProbe(&b.Body)
	area := 2 * b.Radius * b.Spacing
	if !b.IsCord() {
		area = b.Spacing * b.Spacing
	}
	b.drop = physics.Circle(min(max(math.Sqrt(area/math.Pi), physics.MinSize), physics.MaxSize))
}

func (s *world) buildSolid(entry *donburi.Entry, position physics.Vec2, angle float64) {
	data, old := components.Soft.Get(entry), s.byEntity[entry.Entity()]
	if data == nil || bridge.SoftFault(data) != "" {
		return // the bridge reports it
	}
	from := recipe{data.Shape, data.Spacing}
	if old != nil && old.recipe == from || s.faults.stillFails(entry.Entity(), from) {
		return
	}
	filled, err := s.fill(from)
	if err != nil {
		s.faults.fail(entry.Entity(), from)
		s.bridge.Note(bridge.Fault{Entity: entry.Entity(), Component: components.Soft.Name(), Value: fmt.Sprint(data.Shape), Reason: err.Error()})
		return
	}
	if old == nil { // until now its Position has been the shape's origin
		position = position.Add(data.Shape.Centroid().Rotate(angle))
	}
	made := dynamics.NewSolid(filled)
	made.Place(position, angle)
	s.install(entry, &made, from, position)
}

// fill returns the mesh of a soft body.
func (s *world) fill(from recipe) (mesh.Mesh, error) {
	shape := from.shape
	if shape.Area() == 0 {
		shape = shape.Inflate(wireRadius * s.engine.Lengths.Pixel)
	}
	outer, inner := shape.Flatten(max(flatness*math.Sqrt(shape.Area()), physics.MinSize)).Outlines()
	rings, perimeter := slices.Concat(outer, inner), 0.0
	for _, ring := range rings {
		perimeter += mesh.PathLength(ring) + ring[0].Distance(ring[len(ring)-1])
	}
	usual := max(math.Sqrt(shape.Area()/defaultCells), perimeter/mostDefaultEdges)
	return mesh.Fill(rings, min(cmp.Or(from.size, usual), perimeter/3))
}

func (s *world) buildCord(entry *donburi.Entry, _ physics.Vec2, _ float64) {
	data := components.Cord.Get(entry)
	if data == nil || s.bridge.CordFault(data) != "" {
		return // the bridge reports it
	}
	for _, end := range endsOf(data) {
		end.Loose = end.Loose || end.To != donburi.Null && !s.bridge.Entities.Alive(end.To)
		if !end.Loose && !s.placed(end.To) {
			return // it waits for the other body's value to be fixed
		}
	}
	for _, end := range endsOf(data) {
		if data.InWorld && !end.Loose {
			end.Anchor, _ = s.toLocal(end.To, end.Anchor)
		}
	}
	data.InWorld = false
	from, old := recipe{size: data.Thickness}, s.byEntity[entry.Entity()]
	if old != nil && old.recipe == from {
		return
	}

	path := s.routeOf(data, old)
	spacing, length := s.bridge.CordSpacing(data), mesh.PathLength(path)
	if data.Length == 0 || length > bridge.MaxCordLinks*spacing {
		data.Length = length
	}
	if s.bridge.CordFault(data) != "" {
		return
	}
	made := dynamics.NewCord(path, max(length, data.Length, spacing), s.bridge.CordThickness(data)/2, spacing)
	s.install(entry, &made, from, made.Motion().Center)
}

func endsOf(data *components.CordData) [2]*components.CordEnd {
	return [2]*components.CordEnd{&data.A, &data.B}
}

// routeOf returns the path along which a cord is to be laid. One that has been laid before stays where it is.
func (s *world) routeOf(data *components.CordData, old *Body) (path []physics.Vec2) {
	if old != nil && old.IsCord() {
		for i := range old.Nodes {
			path = append(path, old.Nodes[i].Position)
		}
		return path
	}
	place := func(end *components.CordEnd) physics.Vec2 {
		if end.Loose {
			return end.Anchor
		}
		return s.toWorld(end.To, end.Anchor)
	}
	path = append(path, place(&data.A))
	for i := range data.Route.NumParts() {
		part := data.Route.Part(i)
		path = append(path, part.Vertex(0), part.Vertex(part.NumVertices()-1))
	}
	return append(path, place(&data.B))
}

// AfterEdits finds the bodies' frames, and passes on to the nodes what the game has done to those.
func (s *world) AfterEdits() {
	if s.current {
		return
	}
	s.current = true
	s.findFrames()
	for _, b := range s.present {
		s.followFrame(b)
		s.readSettings(b)
	}
	s.readBonds()
	for _, b := range s.present {
		s.noteSettings(b)
	}
	s.faults.end()
}

// findFrames lists the bodies that the engine has, and ends the touches of the rest.
func (s *world) findFrames() {
	s.listPresent(s.locate)
	for _, b := range s.all {
		if b.Frame == body.World {
			s.endTouches(b)
		}
	}
}

func (s *world) listPresent(isPresent func(*Body) bool) {
	s.present, s.solids, s.solver.Bodies = s.present[:0], s.solids[:0], s.solver.Bodies[:0]
	for _, b := range s.all {
		if isPresent(b) {
			s.present = append(s.present, b)
		}
	}
	slices.SortFunc(s.present, func(a, b *Body) int { return cmp.Compare(a.Serial, b.Serial) })
	for _, b := range s.present {
		s.solver.Bodies = append(s.solver.Bodies, &b.Body)
		if !b.IsCord() {
			s.solids = append(s.solids, b)
		}
	}
}

// locate sets a body's Frame and Serial, and reports whether it is to be simulated.
func (s *world) locate(b *Body) bool {
	b.Frame = body.World
	frame, entry := s.bridge.Object(b.Entity).Body, s.entry(b.Entity)
	if s.engine.Bodies.Status[frame].Kind != body.Dynamic || entry.HasComponent(components.Cord) != b.IsCord() ||
		b.IsCord() && components.Cord.Get(entry).InWorld {
		return false
	}
	b.Frame, b.Serial = frame, s.engine.Bodies.Identity[frame].Serial
	return true
}

// followFrame moves and boosts the nodes by as much as the game has the frame.
func (s *world) followFrame(b *Body) {
	now, old := s.engine.Bodies.State[b.Frame], b.published
	if now.Position != old.Position || now.Angle != old.Angle {
		b.Displace(now.Position.Sub(old.Position), now.Angle-old.Angle)
		b.Mark()
	}
	if now.Velocity != old.Velocity || now.Spin != old.Spin {
		b.Boost(now.Velocity.Sub(old.Velocity), now.Spin-old.Spin)
	}
	b.published = now
}

func (s *world) readSettings(b *Body) {
	entry := s.entry(b.Entity)
	b.Friction, b.Filter = bridge.SurfaceOf(entry)
	b.Drag = s.engine.Bodies.Settings(b.Frame).LinearDamping
	if mass := s.engine.Bodies.Of(b.Frame).Mass; mass != b.Mass {
		b.SetMass(mass)
	}
	if !b.IsCord() {
		data := components.Soft.Get(entry)
		b.Material = dynamics.Material{
			Frequency: cmp.Or(data.Frequency, defaultFrequency), DampingRatio: max(cmp.Or(data.DampingRatio, defaultDampingRatio), 0),
			Yield: data.Yield, Tear: data.Tear,
		}
	}
}
