package bridge

// The stages of a tick, and the order in which they must run.

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
)

// stage is one of the systems that must follow each other directly.
type stage uint8

const (
	beforeFirstTick stage = iota
	integrateStage
	broadphaseStage
	narrowphaseStage
	rewindStage
	resolveStage
)

func (s stage) String() string {
	return [...]string{"nothing", "Integrate", "Broadphase", "Narrowphase", "Rewind", "Resolve"}[s]
}

// tickState says how far the present tick has come.
type tickState struct {
	reached    stage        // the latest stage to have run
	last       stage        // the stage with which the tick before ended
	paused     bool         // this tick is skipped
	asking     bool         // the game's rule for contacts is running
	unobserved bool         // nothing of the game's runs between its stages
	gravity    physics.Vec2 // of this tick
	next       nextTick
}

// nextTick is what the systems before Integrate have asked for.
type nextTick struct {
	gravity                   physics.Vec2
	gravityRan, charactersRan bool
}

// underWay reports whether more of this tick's stages may be yet to run.
func (t *tickState) underWay() bool {
	return t.asking || t.reached != beforeFirstTick && t.reached != resolveStage && t.reached != t.last && !t.paused
}

// unresolved reports whether the contacts still describe the start of the tick.
func (t *tickState) unresolved() bool { return t.reached != resolveStage && !t.paused }

// allows reports whether a stage after Integrate may run next.
func (t *tickState) allows(s stage) bool { return t.reached == s-1 && !t.next.gravityRan }

// enter begins a stage after Integrate, and reports whether it is to run. It
// panics if the stage is out of order.
func (t *tickState) enter(s stage) bool {
	if !t.allows(s) {
		before := t.reached.String()
		if t.next.gravityRan {
			before = "Gravity"
		}
		panic(fmt.Sprintf("systems: %v ran after %s, but must follow %v; the order is Gravity, Integrate, Broadphase, Narrowphase, Rewind, Resolve",
			s, before, s-1))
	}
	t.reached = s
	return !t.paused
}

// Characters makes the coming tick control its characters.
func (w *World) Characters() {
	defer w.enter(CallCharacters).leave()
	w.tick.next.charactersRan = true
}

// Gravity makes the coming tick apply Config.Gravity.
func (w *World) Gravity() {
	defer w.enter(CallGravity).leave()
	w.tick.next.gravity, w.tick.next.gravityRan = w.Config.Gravity, true
}

// TickGravity returns the gravity of the tick that has begun.
func (w *World) TickGravity() physics.Vec2 { return w.tick.gravity }

// Tick runs all the stages, with nothing of the game's between them.
func (w *World) Tick(paused bool) {
	defer w.enter(noCall).leave()
	w.Characters()
	w.Gravity()
	w.integrate(paused, true)
	w.endStage()
	w.Broadphase()
	w.endStage()
	w.Narrowphase()
	w.endStage()
	w.Rewind()
	w.endStage()
	w.Resolve()
	w.endStage()
}

func (w *World) endStage() {
	if w.OnStageEnd != nil {
		w.OnStageEnd(w.tick.reached.String())
	}
}

// Integrate begins a tick: it reads the game's edits and moves every awake body along its path.
func (w *World) Integrate(paused bool) { w.integrate(paused, false) }

func (w *World) integrate(paused, unobserved bool) {
	call := CallIntegrate
	if paused {
		call = CallPausedIntegrate
	}
	defer w.enter(call).leave()
	next := w.tick.next
	w.tick.next, w.tick.asking = nextTick{}, false
	w.tick.gravity = next.gravity
	w.tick.paused = paused || w.timeScale == 0
	w.events = w.events[:0]
	if !w.tick.paused {
		if w.tick.reached == resolveStage && w.compaction.due(w.engine) {
			w.compact()
		}
		w.engine.NoteMoved()
		w.engine.Prepare()
		w.findExtensions()
		w.stepExtensions(Stepper.BeforeEdits)
		w.readEdits()
		w.stepExtensions(Stepper.BeforeIntegrate)
		w.engine.Islands.StartAsleep(next.gravity)
		rule := w.beginRule()
		unobserved = unobserved && len(w.faults) == 0 && rule == nil // OnError and the rule are the game's code
		w.tick.unobserved = unobserved
		w.locateOutputs(!unobserved)
		for _, f := range w.forces {
			w.engine.Forces.Push(w.engine.Bodies, w.objectOf(f.Entity).Body, f.Force, f.Torque)
		}
		w.engine.Integrate(engine.Settings{
			Duration: w.TickDuration(), Gravity: next.gravity, Workers: w.Config.Workers, NoSleep: w.Config.NoSleep, Steering: next.charactersRan,
			Unobserved: unobserved, Rule: rule,
		})
		w.bodies.markOutOfRange()
		if !unobserved {
			w.bodies.publishParts()
		}
	} else {
		w.bodies.clearImpulses()
	}
	w.forces = w.forces[:0]
	w.tick.last, w.tick.reached = w.tick.reached, integrateStage
	w.reportFaults()
}

// Broadphase finds the pairs of bodies that may meet.
func (w *World) Broadphase() {
	defer w.enter(CallBroadphase).leave()
	if w.tick.enter(broadphaseStage) {
		w.engine.Broadphase()
	}
}

// Narrowphase builds the manifolds of those pairs.
func (w *World) Narrowphase() {
	defer w.enter(CallNarrowphase).leave()
	if w.tick.enter(narrowphaseStage) {
		w.engine.Narrowphase()
	}
}

// DisableContact lets two bodies pass through each other for this tick. It
// panics unless the latest stage was Narrowphase.
func (w *World) DisableContact(a, b donburi.Entity) {
	if w.tick.asking {
		panic("systems: DisableContact was called from a contact rule; set the Collision's Skip instead")
	}
	if w.tick.reached != narrowphaseStage {
		panic("systems: DisableContact was called after " + w.tick.reached.String() + "; call it from a system listed between Narrowphase and Rewind")
	}
	if w.tick.paused {
		return
	}
	if w.tap.Tap != nil {
		w.tap.Disabled(a, b)
	}
	w.engine.Disable(w.objectOf(a), w.objectOf(b))
}

// Rewind moves bodies back to their first impacts.
func (w *World) Rewind() {
	defer w.enter(CallRewind).leave()
	if w.tick.enter(rewindStage) {
		w.engine.Rewind()
		w.bodies.markOutOfRange()
		if !w.tick.unobserved {
			w.bodies.publishParts()
		}
	}
}

// Resolve solves the tick, and publishes the outputs of joints and characters, and the events.
func (w *World) Resolve() {
	defer w.enter(CallResolve).leave()
	if w.tick.enter(resolveStage) {
		w.engine.Resolve()
		w.bodies.markOutOfRange()
		w.bodies.publishParts()
		w.joints.publish()
		w.publishCharacters()
		w.publishImpulses()
		w.publishEvents()
		w.stepExtensions(Stepper.AfterResolve)
		w.engine.Workers.Stop()
		w.reportFaults()
	}
}

// Refresh reads the game's edits now, unless a tick is under way.
func (w *World) Refresh() {
	if !w.tick.underWay() {
		defer w.enter(CallRefresh).leave()
		w.refreshDeformables(Deformables.BeforeEdits)
		w.readEdits()
		w.refreshDeformables(Deformables.AfterEdits)
		if liquids := w.Fluid(); liquids != nil {
			liquids.Refresh()
		}
		w.engine.Workers.Stop()
		w.reportFaults()
	}
}

// readEdits makes the engine agree with the components. Joints come second, because they refer to bodies.
func (w *World) readEdits() {
	w.bodies.update()
	w.joints.update()
}

// share spreads a loop over the engine's workers.
func (w *World) share(count int, job func(from, to int)) { w.engine.Workers.Split(count, 2, job) }
