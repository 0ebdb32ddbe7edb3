// Package engine is the order of a tick, apart from any ECS. It owns one of each
// store and phase, and calls them in turn: [World.Integrate], [World.Broadphase],
// [World.Narrowphase], [World.Rewind] and [World.Resolve]. It has no rule of its own.
package engine

// The parts of a world, and how they are joined.

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/broad"
	"github.com/tendon2d/tendon/systems/internal/ccd"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/floor"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/group"
	"github.com/tendon2d/tendon/systems/internal/island"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/load"
	"github.com/tendon2d/tendon/systems/internal/narrow"
	"github.com/tendon2d/tendon/systems/internal/overlap"
	"github.com/tendon2d/tendon/systems/internal/overload"
	"github.com/tendon2d/tendon/systems/internal/parallel"
	"github.com/tendon2d/tendon/systems/internal/query"
	"github.com/tendon2d/tendon/systems/internal/report"
	"github.com/tendon2d/tendon/systems/internal/restraint"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// World is one simulation.
type World struct {
	// Editor changes it between ticks, and has most of its stores.
	edit.Editor
	Solver *solver.Solver
	Forces force.Forces
	// Events are those of the tick so far. The caller takes them after Resolve.
	Events  event.Queue
	Query   *query.Searcher
	Report  *report.Reporter
	Loads   *load.Phase
	Lengths tuning.Lengths
	Workers parallel.Pool
	Counts  Counts

	// Publish is told of the bodies whose State a stage has set. Workers may call it at once, for different bodies.
	Publish func([]body.ID)
	// BeforeFlight, if set, is called once the tick's forces are known and characters are steered, and before
	// any body moves. It may wake bodies, add to their accelerations and change their velocities.
	BeforeFlight func()
	// OnFault, if set, has the invariants checked after every stage, and is told of any that fails.
	OnFault func(error)

	narrow     *narrow.Phase
	impacts    *ccd.Phase
	joints     *joint.Phase
	groups     *group.Phase
	overload   *overload.Phase
	overlap    *overlap.Phase
	restraints *restraint.Phase

	settings       Settings
	advanceSkipped atomic.Bool // Integrate has left the State of some bodies as it was
	strayed        []body.ID
	undisturbed    bool // only the contact solver changed its bodies' velocities in the last sub-step
	changes        changes
	// These are bound once, so that calling one allocates nothing.
	flyJob, holdBackJob, enterJob, leaveJob, publishJob parallel.Job
	watch                                               func(contact.ID)
}

// Counts says how much there was to do in the last tick.
type Counts struct{ Awake, Pairs, Contacts, Impacts, Parked int }

// New returns an empty world with the given units to a metre.
func New(unitsPerMeter float64) *World {
	w := &World{Lengths: tuning.For(unitsPerMeter)}
	l, rules := &w.Lengths, surface.NewRules(w.Lengths)
	w.Bodies = body.NewStore()
	w.Colliders = collider.NewStore(w.Bodies, l)
	w.Solver = solver.New(w.Bodies, l, &w.Workers)
	w.Pairs = broad.New(w.Bodies, w.Colliders, l, &w.Workers)
	w.Contacts = contact.NewStore(w.Bodies, w.Colliders, w.Solver, &w.Events, l)
	w.Joints = joint.NewStore(w.Bodies, w.Colliders, w.Contacts, w.Pairs)
	w.joints = joint.NewPhase(w.Joints, &w.Events)
	w.groups = group.New(w.Bodies, w.Contacts, w.Joints, w.Solver, l)
	w.overload = overload.New(w.Bodies, w.Contacts, w.Solver, l)
	w.Islands = island.New(w.Bodies, w.Contacts, w.Solver, w.Joints, &w.Forces, l)
	w.Areas = area.NewStore(w.Bodies, w.Colliders, &w.Forces, l.Cell)
	w.narrow = narrow.New(narrow.Stores{
		Bodies: w.Bodies, Colliders: w.Colliders, Contacts: w.Contacts, Solver: w.Solver, Pairs: w.Pairs,
		Islands: w.Islands, Forces: &w.Forces, Rules: &rules, Lengths: l, Workers: &w.Workers,
	})
	w.overlap = overlap.New(w.Bodies, w.Contacts, w.Solver, w.Pairs, w.narrow, l)
	w.restraints = restraint.New(w.Bodies, w.Joints, w.Pairs)
	w.impacts = ccd.New(ccd.Stores{
		Bodies: w.Bodies, Colliders: w.Colliders, Contacts: w.Contacts, Joints: w.Joints, Narrow: w.narrow, Lengths: l, Workers: &w.Workers,
	})
	w.Characters = character.NewStore(w.Bodies, w.Colliders, w.Contacts, w.Pairs, &w.Forces, w.Areas, w.impacts, &w.Events, &rules, l)
	w.Floor = floor.NewStore(w.Bodies, &w.Forces)
	w.impacts.Listener = w.Characters
	w.Loads = load.New(w.Bodies, w.Colliders, w.Contacts, w.Solver, l)
	w.Query = query.New(w.Bodies, w.Colliders, w.Pairs, &rules, l)
	w.Report = report.New(w.Bodies, w.Colliders, w.Contacts, w.Pairs, l)

	w.flyJob, w.holdBackJob, w.enterJob, w.leaveJob = w.fly, w.holdBack, w.enter, w.leave
	w.publishJob = w.publishMoving
	w.watch = func(id contact.ID) { w.impacts.Watch(id, w.Bodies.Clock.Until) }
	return w
}

// check tests the invariants of every store after a stage, if that was asked for.
func (w *World) check(stage string, indexed bool) {
	if w.OnFault == nil {
		return
	}
	err := errors.Join(w.Bodies.Check(), w.Colliders.Check(), w.Solver.Check(), w.Contacts.Check(), w.Joints.Check())
	if indexed {
		err = errors.Join(err, w.Pairs.Check())
	}
	if err != nil {
		w.OnFault(fmt.Errorf("after %s of tick %d: %w", stage, w.Bodies.Clock.Tick, err))
	}
}
