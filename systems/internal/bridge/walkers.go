package bridge

// Reading a Walker's input, with its defaults filled in, and a body's friction with the floor.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/floor"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// readWalker is readControlled for a row that has a Walker.
func (s *bodySet) readWalker(in *reader, t *bodyTable, def *edit.Def, motion *body.State, parts []donburi.Entity) (character.Walker, bool) {
	size, solid := s.world.outlineSize(def.Shape, t.shape != nil, 0, parts)
	if !solid {
		return character.Walker{}, false
	}
	def.Material, def.Turns, motion.Spin = physics.Material{}, false, 0
	if t.character != nil && in.fails("Walker") {
		in.explain("beside a Character", "an entity can have only one of the two")
	}
	data, pixel := value(in, t.walker, components.WalkerData{}), s.world.engine.Lengths.Pixel
	in.controller = "Walker"
	in.fillWalker(&data, size, pixel)
	w := character.Walker{
		Move: stick(data.Move), Speed: data.Speed, RunUp: runUp(data.Speed, data.RunUpTime),
		Force: float64(on(data.Strength) * tuning.NominalGravity * pixel), Corner: on(data.CornerCorrection), WindDrift: on(data.WindDrift),
	}
	return w, true
}

// fillWalker is fillCharacter for a walker.
func (r *reader) fillWalker(d *components.WalkerData, size physics.Vec2, pixel float64) {
	r.input("Move.X", d.Move.X)
	r.input("Move.Y", d.Move.Y)
	width := min(size.X, size.Y)
	r.setting("Speed", &d.Speed, 180*pixel, MaxSpeed)
	r.optional("RunUpTime", &d.RunUpTime, 0.1, maxDuration)
	r.optional("Strength", &d.Strength, 1, maxFactor)
	r.optional("CornerCorrection", &d.CornerCorrection, width/3, MaxCoordinate)
	r.optional("WindDrift", &d.WindDrift, 0.25, maxDuration)
	d.CornerCorrection = min(d.CornerCorrection, 4*width)
}

// stick cuts a finite vector to a length of at most 1.
func stick(move physics.Vec2) physics.Vec2 {
	if move.LengthSquared() > 1 {
		return move.Unit()
	}
	return move.Add(physics.Vec2{}) // adding 0 turns -0 into 0
}

// takeMove tells the engine of a change to a walker's Move alone, and reports whether that was all. A game
// changes that of a whole crowd in every tick, and reading their rows would cost more than moving them.
func (s *bodySet) takeMove(t *bodyTable, row int, seen, live *components.WalkerData) bool {
	rest := *live
	rest.Move = seen.Move
	if t.marked[row] || rest != *seen || !within(live.Move, math.MaxFloat64) {
		return false
	}
	id := s.world.objectOf(t.entities[row]).Body
	old := s.world.engine.Characters.Walker(id)
	if old == nil {
		return false
	}
	next := *old
	next.Move = stick(live.Move)
	s.world.engine.Characters.ControlWalker(id, &next)
	return true
}

// WalkerTuning returns an entity's Walker with the defaults filled in.
func WalkerTuning(entry *donburi.Entry) components.WalkerData {
	if LookUp(entry, components.Walker) == nil {
		return components.WalkerData{}
	}
	w, data := Of(entry.World), components.Walker.GetValue(entry)
	size, _ := w.outlineSize(ValueOf(entry, components.Shape), entry.HasComponent(components.Shape), 0, w.partsThatCount(entry))
	(&reader{}).fillWalker(&data, size, w.engine.Lengths.Pixel)
	return data
}

func (r *reader) readFloorFriction(t *bodyTable) floor.Friction {
	// Adding 0 turns -0 into 0.
	return floor.Friction{Sliding: r.number(t.floorFriction, 0, 0, MaxAcceleration) + 0, Across: r.number(t.sideFriction, 0, 0, MaxAcceleration) + 0}
}
