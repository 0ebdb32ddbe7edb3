package soft

// Pins and the tied ends of cords: reading them, giving them to the solver, and writing their outputs.

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/soft/dynamics"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// pin is a Pin that holds in this tick.
type pin struct {
	dynamics.Pin
	entity donburi.Entity
	data   components.PinData
	soft   *Body
}

// bond is what a pin or an end holds a body to.
type bond struct {
	entity   donburi.Entity // donburi.Null for the world
	other    *Body          // if that is a soft body
	collide  bool
	settings [5]float64 // serve only to notice an edit
}

// softOf returns an entity's body if it is a soft body with nodes, and otherwise nil.
func (s *world) softOf(entity donburi.Entity) *Body {
	if b := s.byEntity[entity]; b != nil && !b.IsCord() {
		return b
	}
	return nil
}

// placed reports whether the world or a living entity has a valid pose, so that points on it can be converted.
func (s *world) placed(entity donburi.Entity) bool {
	if entity == donburi.Null {
		return true
	}
	entry := s.entry(entity)
	return within(bridge.PoseOf(entry).ToWorld(physics.Vec2{X: 1}), bridge.MaxCoordinate) && (!entry.HasComponent(components.Soft) || s.softOf(entity) != nil)
}

// toLocal converts a point of the world to an entity's coordinates. On a soft body it takes the nearest
// point of the mesh, which it also returns. That body's nodes may not yet have followed a teleport.
func (s *world) toLocal(entity donburi.Entity, point physics.Vec2) (local, taken physics.Vec2) {
	if entity == donburi.Null {
		return point, point
	}
	pose := bridge.PoseOf(s.entry(entity))
	if b := s.softOf(entity); b != nil {
		at := b.Locate(b.pose().ToWorld(pose.ToLocal(point)), true)
		return at.Rest(), pose.ToWorld(b.pose().ToLocal(at.Position()))
	}
	return pose.ToLocal(point), point
}

// toWorld is the inverse of toLocal.
func (s *world) toWorld(entity donburi.Entity, local physics.Vec2) physics.Vec2 {
	if entity == donburi.Null {
		return local
	}
	if b := s.softOf(entity); b != nil {
		at := b.Locate(local, false)
		local = b.pose().ToLocal(at.Position())
	}
	return bridge.PoseOf(s.entry(entity)).ToWorld(local)
}

func (b *Body) pose() physics.Pose {
	return physics.Pose{Position: b.published.Position}.Turned(b.published.Angle)
}

// holds reports whether something can be held to an entity in this tick: it is the world, or the engine has it.
func (s *world) holds(entity donburi.Entity) bool {
	if b := s.byEntity[entity]; b != nil {
		return b.Frame != body.World && !b.IsCord()
	}
	object := s.bridge.Object(entity)
	return entity == donburi.Null || s.bridge.Entities.Alive(entity) && (object.Body != body.World || object.Collider != 0)
}

// readBonds lists the pins that hold, and gives each body its bonds.
func (s *world) readBonds() {
	for _, b := range s.present {
		b.bonds = b.bonds[:0]
	}
	s.pins = s.pins[:0]
	for _, row := range s.list(components.Pin) {
		if data := s.readPin(row.Entity); data != nil {
			b := s.byEntity[data.Soft]
			s.pins = append(s.pins, pin{entity: row.Entity, data: *data, soft: b})
			s.bind(b, bond{entity: data.To, collide: data.Collide, settings: [5]float64{data.Anchor.X, data.Anchor.Y, data.OnSoft.X, data.OnSoft.Y, data.BreakForce}})
		}
	}
	for _, b := range s.present {
		if !b.IsCord() {
			continue
		}
		data := components.Cord.Get(s.entry(b.Entity))
		for i, end := range endsOf(data) {
			b.ends[i] = *end
			b.Ends[i].Tied = !end.Loose && s.holds(end.To)
			if b.Ends[i].Tied {
				s.bind(b, bond{entity: end.To, collide: s.softOf(end.To) == nil, settings: [5]float64{end.Anchor.X, end.Anchor.Y, data.BreakForce}})
			} else if !end.Loose && s.bridge.Entities.Alive(end.To) && s.entry(end.To).HasComponent(components.Cord) && s.faults.isNew(b.Entity) {
				s.bridge.Note(bridge.Fault{Entity: b.Entity, Component: components.Cord.Name(), Value: "end", Reason: "it cannot be tied to a cord, and hangs loose"})
			}
		}
	}
}

// bind gives a body a bond, and a soft body at its other end one too.
func (s *world) bind(b *Body, to bond) {
	to.other = s.softOf(to.entity)
	b.bonds = append(b.bonds, to)
	if other := to.other; other != nil {
		to.entity, to.other = b.Entity, b
		other.bonds = append(other.bonds, to)
	}
}

// readPin checks a pin and converts its points. It returns nil unless the pin holds in this tick.
func (s *world) readPin(entity donburi.Entity) *components.PinData {
	entry := s.entry(entity)
	data := components.Pin.Get(entry)
	if data != nil && (data.Broken || entry.HasComponent(components.Disabled)) {
		return nil
	}
	gone := func(e donburi.Entity) bool { return e != donburi.Null && !s.bridge.Entities.Alive(e) }
	if data != nil && (gone(data.Soft) || gone(data.To)) {
		s.breakPin(entity, data, event.Event{})
		return nil
	}
	if reason := s.pinFault(data); reason != "" {
		if s.faults.isNew(entity) {
			s.bridge.Note(bridge.Fault{Entity: entity, Component: components.Pin.Name(), Value: fmt.Sprintf("%+v", data), Reason: reason})
		}
		return nil
	}
	if s.softOf(data.Soft) == nil || !s.holds(data.Soft) || !s.holds(data.To) {
		return nil
	}
	if data.InWorld {
		local, taken := s.toLocal(data.Soft, data.OnSoft)
		data.Anchor, _ = s.toLocal(data.To, data.Anchor.Add(taken.Sub(data.OnSoft)))
		data.OnSoft, data.InWorld = local, false
	}
	return data
}

// pinFault says why a pin whose entities are alive is not valid, or returns "".
func (s *world) pinFault(data *components.PinData) string {
	switch {
	case data == nil:
		return "give Set a pointer to a value, or use SetValue"
	case data.Soft == donburi.Null || !s.entry(data.Soft).HasComponent(components.Soft):
		return "its Soft must be a soft body"
	case data.To == data.Soft || data.To != donburi.Null && (s.entry(data.To).HasComponent(components.Cord) || !s.entry(data.To).HasComponent(components.Position)):
		return "its To must be another rigid or soft body, or donburi.Null"
	case !within(data.OnSoft, bridge.MaxCoordinate) || !within(data.Anchor, bridge.MaxCoordinate):
		return "each part of OnSoft and Anchor must be within ±1e9"
	case !(data.BreakForce >= 0):
		return "its BreakForce must be 0 or more"
	}
	return ""
}

func (s *world) breakPin(entity donburi.Entity, data *components.PinData, e event.Event) {
	data.Broken, data.Force = true, physics.Vec2{}
	e.Kind, e.A, e.Key = event.JointBroke, uint64(entity), event.Key{A: math.MaxUint64}
	s.engine.Events.Add(e)
}

// pointOn returns the solver's point for one in an entity's coordinates.
func (s *world) pointOn(entity donburi.Entity, local physics.Vec2) dynamics.Point {
	if b := s.softOf(entity); b != nil {
		return b.Locate(local, false)
	}
	object := s.bridge.Object(entity)
	frame := s.engine.Bodies.Frame(object.Body)
	if object.Collider != 0 {
		frame = s.engine.Colliders.Frame(object.Collider)
	}
	carrier := s.carrierOf(entity)
	return dynamics.Point{Rigid: s.standInFor(carrier), Local: s.centerFrame(carrier).ToLocal(frame.ToWorld(local))}
}

// carrierOf returns the body that moves an entity, which is body.World if nothing does.
func (s *world) carrierOf(entity donburi.Entity) body.ID {
	object := s.bridge.Object(entity)
	if object.Collider != 0 {
		return s.engine.Colliders.Carrier(object.Collider)
	}
	return object.Body
}

// attach gives the solver the pins or the ends of a body that has just been admitted.
func (s *world) attach(b *Body) {
	for i, end := range &b.ends {
		if b.Ends[i].Tied {
			b.Ends[i].Point = s.pointOn(end.To, end.Anchor)
		}
	}
	if b.IsCord() {
		b.Tie(s.engine.Bodies.Clock.Duration, followSpeed*s.engine.Lengths.Pixel)
	}
	for i := 0; i < len(s.pins) && len(b.bonds) > 0; i++ {
		if p := &s.pins[i]; p.soft == b {
			p.Pin = dynamics.Pin{Soft: b.Locate(p.data.OnSoft, false), To: s.pointOn(p.data.To, p.data.Anchor)}
			if within(p.data.Force, bridge.MaxAcceleration*b.Mass) {
				p.Force = p.data.Force
			}
			s.solver.Pins = append(s.solver.Pins, &p.Pin)
		}
	}
}

// publishForces writes the outputs of the pins and ends that the solver has had for some seconds, and breaks the overloaded pins.
func (s *world) publishForces(seconds float64) {
	for i := range s.pins {
		p := &s.pins[i]
		if !p.soft.Awake {
			continue
		}
		data := components.Pin.Get(s.entry(p.entity))
		data.Force = p.Impulse.Scale(1 / seconds)
		if data.BreakForce > 0 && data.Force.Length() > data.BreakForce {
			s.breakPin(p.entity, data, event.Event{Time: seconds, Point: p.To.Position(), Normal: p.Impulse.Unit(), Impulse: p.Impulse.Length()})
		}
	}
	for _, b := range s.present {
		if b.Awake && b.IsCord() {
			for i, end := range endsOf(components.Cord.Get(s.entry(b.Entity))) {
				end.Force = b.Ends[i].Impulse.Scale(float64(table.Bit(b.Ends[i].Tied)) / seconds)
			}
		}
	}
}
