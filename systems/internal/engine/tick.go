package engine

// The stages before Resolve.

import (
	"iter"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/narrow"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Settings are those of one tick.
type Settings struct {
	Duration float64
	Gravity  physics.Vec2
	Workers  int // the most goroutines to use; 0 means one for each core
	NoSleep  bool
	Steering bool // characters are controlled
	// Unobserved says that nothing reads a State before Resolve has run, so the earlier stages need not set it,
	// and each is published once, as the tick ends.
	Unobserved bool
	// Rule, if set, decides each new touch.
	Rule func(*narrow.Meeting)
}

// Prepare comes before the edits and pushes of a tick. It starts the workers, if the last tick had any.
func (w *World) Prepare() {
	w.Workers.Start()
	w.Forces.DropPushes()
	w.Islands.Ties = w.Islands.Ties[:0]
	w.Joints.Loaded = w.Joints.Loaded[:0]
}

// Integrate begins a tick. Afterwards each body that moves has its path, its
// colliders' Bounds hold all of that, and its State is at the end of it.
func (w *World) Integrate(settings Settings) {
	w.settings, w.narrow.Rule = settings, settings.Rule
	w.Bodies.Clock.BeginTick(settings.Duration)
	w.Joints.ChangeStep(w.Solver.H())
	w.Joints.TuneAll()
	w.Forces.SetGravity(w.Bodies, settings.Gravity)
	if settings.NoSleep {
		w.Islands.WakeAll()
	}
	w.Characters.BeginTick(settings.Steering)
	w.Areas.WakeUnderMoving()
	w.Islands.Wake()
	w.Areas.BeginTick()
	w.Characters.Steer()
	w.Floor.BeginTick()
	if w.BeforeFlight != nil {
		w.BeforeFlight()
	}

	w.Colliders.BeginTick()
	w.Bodies.Steps.Refining = w.Colliders.Slick > 0
	w.Bodies.ListMoving(func(id body.ID, moves bool) {
		w.Contacts.ReopenBody(id)
		if !moves {
			w.Bodies.Place(id)
		}
		w.Pairs.SetMoving(id, moves)
	})

	w.Workers.SetSize(1)
	if len(w.Bodies.Moving) >= tuning.ParallelBodies {
		w.Workers.SetSize(settings.Workers)
	}
	w.Workers.Run(len(w.Bodies.Moving), tuning.Grain, w.flyJob)
	w.restraints.BeginTick()
	w.Counts = Counts{Awake: len(w.Bodies.Moving)}
	w.Events.Reserve(2*w.Colliders.Spare(16) + len(w.Bodies.Moving)/16)
	w.check("Integrate", false)
}

// fly is Integrate for some of the moving bodies, a few at a time so that they stay in the cache.
func (w *World) fly(from, to int) {
	for ids := range slices.Chunk(w.Bodies.Moving[from:to], tuning.Grain/2) {
		w.Bodies.Launch(ids, 0)
		w.Forces.Apply(w.Bodies, ids)
		w.Pairs.Sweep(ids)
		w.Solver.SetStances(ids)
		if w.settings.Unobserved && !slices.ContainsFunc(ids, w.wasFlying) {
			w.advanceSkipped.Store(true) // the solver will most likely move them all, and finishBodies advances any that it does not
			continue
		}
		w.Bodies.Advance(ids)
		w.publishEarly(ids)
	}
}

func (w *World) wasFlying(id body.ID) bool { return !w.Bodies.Status[id].Is(body.WasSupported) }

// Broadphase finds the pairs of colliders whose Bounds overlap.
func (w *World) Broadphase() {
	w.Pairs.Run()
	w.Counts.Pairs = w.Pairs.Count
	w.check("Broadphase", true)
}

// Narrowphase gives those pairs their contacts, and puts each contact in its set.
func (w *World) Narrowphase() {
	w.narrow.Run()
	w.Counts.Awake = len(w.Bodies.Moving)
	w.Counts.Contacts = w.Solver.Len() + len(w.Contacts.Lists[contact.Resting])
	w.check("Narrowphase", true)
}

// Disable switches off the contacts of two objects, and of the parts on their bodies, for the rest of this tick. It belongs between Narrowphase and Rewind.
func (w *World) Disable(a, b edit.Object) {
	for first := range w.collidersOf(a) {
		for second := range w.collidersOf(b) {
			if first != second {
				w.narrow.Disable(first, second)
			}
		}
	}
}

func (w *World) collidersOf(o edit.Object) iter.Seq[collider.ID] {
	return func(yield func(collider.ID) bool) {
		if o.Body != body.World {
			w.Colliders.OfBody(o.Body)(yield)
		} else if o.Collider != 0 {
			yield(o.Collider)
		}
	}
}

// Rewind predicts the first impacts. Afterwards the State of each dynamic body is at its first touch.
func (w *World) Rewind() {
	if w.Contacts.AnyPairDisabled() {
		w.narrow.ChooseSupported()
	}
	w.impacts.Start()
	if !w.settings.Unobserved {
		w.impacts.PullBack()
		w.Publish(w.Bodies.Changed)
		w.Workers.Run(len(w.Bodies.Steps.Joining), tuning.Grain, w.holdBackJob)
	}
	w.check("Rewind", true)
}

// holdBack moves the State of some supported bodies to where the tick began, as they touch already.
func (w *World) holdBack(from, to int) {
	for ids := range slices.Chunk(w.Bodies.Steps.Joining[from:to], tuning.Grain/2) {
		for _, id := range ids {
			m := &w.Bodies.Motion[id]
			w.Bodies.SetState(id, m.Origin, m.Path.Velocity, m.Path.AngularVelocity)
		}
		w.Publish(ids)
	}
}
