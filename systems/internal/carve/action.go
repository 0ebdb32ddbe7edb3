package carve

// The course of one action. All its geometry is worked out first, from the world as it was. Then the entities are changed.

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// action is one call of a public function.
type action struct {
	bridge  *bridge.World
	world   donburi.World
	access  bridge.Cutting
	lengths *tuning.Lengths

	planned  []*target // in order of creation
	failures []failure
}

// failure is an entity that could not be cut, and has been left as it was.
type failure struct {
	entity donburi.Entity
	value  string
	err    error
}

func begin(w *bridge.World, function string) *action {
	return &action{bridge: w, world: w.Donburi, access: w.Cutting(function), lengths: &w.Engine().Lengths}
}

// plan notes the pieces that are left of a target with a Shape.
func (a *action) plan(t *target, pieces []physics.Shape, err error) {
	if err != nil {
		a.failures = append(a.failures, failure{t.entity, t.shape.String(), err})
		return
	}
	t.pieces = pieces
	if !t.lossless {
		t.cut.Area = t.shape.Area() - areaOf(pieces)
	}
	a.planned = append(a.planned, t)
}

// finish carries out what has been planned, and returns the report.
func (a *action) finish() (cuts []Cut) {
	// A parent comes before its parts, which are then attached to its pieces.
	ordered := slices.Clone(a.planned)
	slices.SortStableFunc(ordered, func(p, q *target) int { return a.depth(p.entity) - a.depth(q.entity) })
	for _, t := range ordered {
		if a.bridge.Entities.Alive(t.entity) { // donburi's OnCreate may run the game's code
			a.divide(t)
			a.handOverJoints(t)
			a.handOverParts(t)
		}
	}
	for _, t := range slices.Backward(ordered) {
		if t.cut.Gone && a.bridge.Entities.Alive(t.entity) {
			a.removeMaterial(t.entity)
		}
	}
	for _, t := range a.planned {
		a.setVelocity(t.Root, &t.motion)
		for _, piece := range t.cut.Pieces {
			a.setVelocity(piece, &t.motion)
		}
		cuts = append(cuts, t.cut)
	}
	for _, f := range a.failures {
		a.access.Report(f.entity, f.value, f.err)
	}
	return cuts
}

// depth returns how many parents an entity has.
func (a *action) depth(entity donburi.Entity) (count int) {
	for ; a.world.Entry(entity).HasComponent(components.Attached); count++ {
		entity = components.Attached.Get(a.world.Entry(entity)).To
	}
	return count
}

// removeMaterial removes an entity of which nothing is left, with its parts. If one of those is solid, the entity stays to carry it.
func (a *action) removeMaterial(entity donburi.Entity) {
	isSolid := func(part donburi.Entity) bool {
		entry := a.world.Entry(part)
		return entry.HasComponent(components.Shape) && !entry.HasComponent(components.Sensor)
	}
	if !slices.ContainsFunc(a.bridge.Parts(entity, nil), isSolid) {
		a.bridge.RemoveWithParts(entity)
		return
	}
	entry := a.world.Entry(entity)
	catalog.MendStorage(a.world, entry.Archetype().ComponentTypes()...)
	entry.RemoveComponent(components.Shape)
	catalog.MendStorage(a.world)
	setIfPresent(entry, components.Mass, 0)
}

// setVelocity gives a dynamic body the velocity that the material at its centre of mass had.
func (a *action) setVelocity(entity donburi.Entity, before *physics.Body) {
	if !a.bridge.Entities.Alive(entity) {
		return
	}
	entry := a.world.Entry(entity)
	if now := bridge.BodyOf(entry); now.Mass != 0 && !entry.HasComponent(components.Attached) {
		components.Velocity.SetValue(entry, before.VelocityAt(now.Center))
	}
}

// setIfPresent writes a component if the entity has it, with data.
func setIfPresent[T any](entry *donburi.Entry, component *donburi.ComponentType[T], value T) {
	if entry.HasComponent(component) && component.Get(entry) != nil {
		component.SetValue(entry, value)
	}
}
