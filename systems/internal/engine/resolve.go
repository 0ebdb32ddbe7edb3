package engine

// The last stage: one clock for the impacts and the solver.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Resolve plays the tick out. Afterwards each State is that of the tick's end, and Events is complete.
func (w *World) Resolve() {
	clock := &w.Bodies.Clock
	w.overload.BeginTick()
	w.impacts.SolveUntil(0)
	for k := 1; k <= clock.SubSteps(); k++ {
		clock.BeginStep(k)
		w.admit()
		w.subStep()
	}
	w.finishBodies()
	w.groups.CorrectFlights()
	w.groups.Finish()

	w.Counts.Contacts = w.narrow.Finish()
	w.joints.Finish()
	w.overlap.Run()
	w.finishFeatures()
	w.Contacts.Announce()
	w.Islands.Wake()
	w.Counts.Awake = len(w.Bodies.Moving)
	w.Counts.Impacts, w.Counts.Parked = w.impacts.Impacts, w.impacts.Parked
	if !w.settings.NoSleep {
		w.Counts.Awake -= w.Islands.Sleep()
	}
	w.publishLast()
	w.Bodies.ClearChanged()
	w.check("Resolve", true)
}

// admit puts the newly supported bodies in the solver as a sub-step begins, and gives each resting contact to one of the solvers.
func (w *World) admit() {
	steps := &w.Bodies.Steps
	w.impacts.SearchForJoining()
	fresh, regroup := len(steps.Joining) > 0 || len(w.Contacts.Lists[contact.Resting]) > len(w.overload.Direct), false
	if fresh {
		w.Bodies.BeginSteps()
		w.Workers.Run(len(steps.Joining), tuning.Grain, w.enterJob)
		steps.Active = append(steps.Active, steps.Joining...)
		regroup = w.groups.Admit(steps.Joining, &w.Workers)
	}
	if len(steps.Active) == 0 {
		return
	}
	regroup = w.overload.Run(steps.Joining, w.groups) || regroup
	if regroup && !w.groups.Form(w.overload.Direct) {
		w.overload.Return()
	}
	if fresh || regroup {
		w.Contacts.Admit()
		w.Solver.IncludeKinematics()
		w.Solver.Prepare()
	}
	steps.Joining = steps.Joining[:0]
	w.narrow.StiffenUnsteady()
}

func (w *World) enter(from, to int) { w.Bodies.Enter(w.Bodies.Steps.Joining[from:to], &w.Lengths) }

// subStep moves the supported bodies, solves the impacts that fall in the sub-step, and relaxes the constraints.
func (w *World) subStep() {
	clock, solving := &w.Bodies.Clock, len(w.Bodies.Steps.Active) > 0
	w.impacts.BeginStep()
	if solving {
		w.Solver.WarmStart(w.undisturbed)
		w.groups.Solve()
		w.Solver.Solve()
		w.groups.SolveAgain()
		w.groups.Correct()
		w.strayed = w.Solver.Move(w.strayed[:0])
		for _, id := range w.strayed {
			w.narrow.Strayed(id)
		}
		w.impacts.ClassifyNew(clock.From)
		w.impacts.PredictSupported()
	}

	w.impacts.SolveUntil(clock.Until)
	w.narrow.Sense()
	if clock.Until < clock.Duration {
		w.narrow.Remeasure(w.watch)
	}

	if solving {
		deflected := w.Bodies.ReturnDeflected()
		w.undisturbed = !deflected && w.groups.Idle()
		w.groups.Relax()
		w.Solver.Relax()
		w.groups.SolveAgain()
		w.groups.EndStep()
	}
}

// finishBodies sets the State of each body that did not fly straight through.
func (w *World) finishBodies() {
	if w.advanceSkipped.Swap(false) {
		for _, id := range w.Bodies.Moving {
			if w.Bodies.Status[id].Flags&(body.WasSupported|body.InSolver) == body.WasSupported {
				w.Bodies.MarkChanged(id)
			}
		}
	}
	w.Bodies.Advance(w.Bodies.Changed)
	w.Workers.Run(len(w.Bodies.Steps.Active), tuning.Grain, w.leaveJob)
	w.Bodies.Steps.Clear()
}

func (w *World) leave(from, to int) {
	for ids := range slices.Chunk(w.Bodies.Steps.Active[from:to], tuning.Grain/2) {
		w.Bodies.Leave(ids)
		w.publishEarly(ids)
	}
}
