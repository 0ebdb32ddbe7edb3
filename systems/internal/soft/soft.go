// Package soft joins soft bodies, cords and pins to a world. Package dynamics has their mathematics, and mesh fills their shapes.
//
// To the engine, each soft body or cord is a body with no shape, which is called its frame. Forces, impulses, joints
// and sleep act on that as on any other. A tick goes like this:
//
//	BeforeEdits   makes the nodes of new entities                                             entities.go
//	AfterEdits    passes on to the nodes what the game has done to the frames                 entities.go, pins.go
//	beforeFlight  wakes what is disturbed, and steps the nodes among stand-ins for the        sleep.go, step.go, standins.go
//	              rigid bodies. It gives the real bodies and the frames the same push         touches.go
//	AfterResolve  follows where the engine has really put them, and publishes the frames      step.go
package soft

// The state of one world.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/query"
	"github.com/tendon2d/tendon/systems/internal/soft/dynamics"
)

func init() {
	bridge.Register(bridge.SoftBodies, bridge.FeatureDef{
		Components: []donburi.IComponentType{components.Soft, components.Cord, components.Pin},
		New:        func(w *bridge.World) bridge.Extension { return newWorld(w) },
		Automatic:  true,
	})
}

// Body is a soft body or a cord.
type Body struct {
	dynamics.Body
	Entity donburi.Entity
	// Frame is its body in the engine. It is body.World while the entity is disabled or has a bad value.
	Frame  body.ID
	Filter collider.Filter

	recipe    recipe
	published body.State // of the frame, as the nodes have it
	signature uint64     // of the settings whose change wakes it
	ground    uint64     // the signature of the terrain round it, when it was last stepped
	touches   []touch
	tiedTo    []donburi.Entity // those of its bonds in the last tick

	// The rest is worked out again in each tick, or after a restore.
	probe        dynamics.Probe
	drop         physics.Shape // what water acts on at each node
	listed       bool          // its entity still has the component
	bonds        []bond
	ends         [2]components.CordEnd // as the tick began
	wettings     []Wetting
	slept        bool         // as the liquids took their steps
	pull         physics.Vec2 // the acceleration that joints are expected to give it
	afloat       bool
	startsAsleep bool // this is its first tick, in which all round it counts as edited
	start        dynamics.Motion
	angle        float64 // as the tick began
	world        *world
}

// recipe is what a Body was built from.
type recipe struct {
	shape physics.Shape // zero for a cord
	size  float64       // the Spacing of a soft body, or the Thickness of a cord
}

// world is the extension.
type world struct {
	bridge *bridge.World
	engine *engine.World // of the present tick
	// all is in order of the entities' creation. present has those with a frame, in order of that, and solids those of them that are no cords.
	all, present, solids []*Body
	byEntity             map[donburi.Entity]*Body
	// current says that AfterEdits has run since BeforeEdits.
	current bool
	pins    []pin
	rows    []bridge.Row
	faults  faults

	solver   dynamics.Solver
	standIns standIns
	footings []character.Footing
	stepped  bool // the solver has run in this tick

	// These are kept so that a tick or a query allocates nothing.
	checked  Body
	flight   func()
	subject  area.Subject
	touches  []touch
	frames   []body.ID
	hits     []query.Hit
	contacts []bridge.Contact
}

func newWorld(w *bridge.World) *world {
	s := &world{bridge: w, byEntity: map[donburi.Entity]*Body{}}
	s.solver.Surroundings = s
	s.flight = s.beforeFlight
	return s
}

// of returns a world's extension, or nil if it has never had a soft body or a cord.
func of(w *bridge.World) *world {
	if w == nil {
		return nil
	}
	s, _ := w.Extended(bridge.SoftBodies).(*world)
	return s
}

// Solids returns the soft bodies that are being simulated, in order of creation. It is for the stages of a tick from BeforeIntegrate on.
func Solids(w *bridge.World) []*Body {
	s := of(w)
	if s == nil {
		return nil
	}
	s.AfterEdits()
	return s.solids
}

// Find returns an entity's soft body or cord, or nil if it is not being simulated.
func Find(w *bridge.World, entity donburi.Entity) *Body {
	if s := of(w); s != nil && s.byEntity[entity] != nil && w.Entities.Alive(entity) && w.Object(entity).Body != body.World {
		return s.byEntity[entity]
	}
	return nil
}

// Asleep reports whether the body sleeps.
func (b *Body) Asleep() bool { return b.world.bridge.Asleep(b.Entity) }
