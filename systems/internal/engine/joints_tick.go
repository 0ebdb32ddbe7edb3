package engine

// The joints' part in a tick. An awake body with a joint is always supported.

import (
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/joint"
)

// supportJointed has the solver move those of these awake bodies that have joints.
func (w *World) supportJointed(bodies []*Body) {
	if len(w.joints) == 0 {
		return
	}
	for _, b := range bodies {
		if b.jointed() {
			w.support(b)
			w.jointsWoke = true
		}
	}
}

func (b *Body) jointed() bool { return b.firstJoint != nil && b.kind == Dynamic }

// moves reports whether j has a body that it can move now.
func (j *Joint) moves() bool {
	a, b := j.bodies[0], j.bodies[1]
	return a.kind == Dynamic && a.awake || b.kind == Dynamic && b.awake
}

// admitJoints hands the awake joints to the solver as a sub-step begins, if any has woken.
func (w *World) admitJoints() {
	if !w.jointsWoke {
		return
	}
	w.jointsWoke = false
	if len(w.activeJoints) > 0 {
		w.jointSet.Finish(w.solver.Bodies, w.dt)
	}
	w.jointSet.Begin(w.h, w.Lengths.Pixel*100)
	w.activeJoints, w.jointLanes, w.jointContacts, w.lanesSeen = w.activeJoints[:0], w.jointLanes[:0], w.jointContacts[:0], 0
	var frames [2]joint.Frame
	for _, j := range w.Joints() {
		if j.moves() {
			w.load(j)
			w.activeJoints = append(w.activeJoints, j)
			for side, b := range j.bodies {
				if !w.jointSet.Has(b.slot) {
					w.slotOf(b)
					frames[side] = b.startFrame()
				}
			}
			w.jointSet.Add(&j.Joint, j.bodies[0].slot, j.bodies[1].slot, &frames[0], &frames[1])
		}
	}
	w.jointSet.Prepare(w.solver.Bodies)
}

func (b *Body) startFrame() joint.Frame {
	if !b.awake {
		return b.frame()
	}
	return joint.Frame{Center: b.origin.center, Centroid: b.path.Pivot, Angle: b.origin.angle}
}

// load starts j's outputs for this tick, unless that has been done.
func (w *World) load(j *Joint) {
	if j.tick != w.Tick {
		j.tick, j.Force, j.Torque = w.Tick, physics.Vec2{}, 0
		w.loadedJoints = append(w.loadedJoints, j)
	}
}

// jointRounds is how many more times joints and the contacts of their bodies
// answer each other in a sub-step. A contact feels only the mass of the plank
// that it touches, so with no more rounds a heavy crate on a bridge never settles.
const jointRounds = 2

// solveJoints comes between the contacts' warm start and their solve.
func (w *World) solveJoints() {
	if len(w.activeJoints) == 0 {
		return
	}
	if fresh := w.held[w.lanesSeen:w.placed]; len(fresh) > 0 {
		for _, c := range fresh {
			if c.a.jointed() || c.b.jointed() {
				w.jointSet.Touch(c.a.slot)
				w.jointSet.Touch(c.b.slot)
				if w.jointLanes = append(w.jointLanes, c.lane); !c.fixed() {
					w.jointContacts = append(w.jointContacts, c)
				}
			}
		}
		slices.Sort(w.jointLanes)
		w.lanesSeen = w.placed
	}
	w.jointSet.Solve(w.solver.Bodies)
	for round := 0; round < jointRounds && len(w.jointLanes) > 0; round++ {
		w.solver.SolveSome(w.jointLanes)
		w.jointSet.Tighten(w.solver.Bodies)
	}
	w.guardJointed()
}

func (w *World) relaxJoints() {
	if len(w.activeJoints) > 0 {
		w.jointSet.Relax(w.solver.Bodies)
	}
}

// finishJoints completes the joints' outputs, and breaks those that carried too much.
func (w *World) finishJoints() {
	if len(w.activeJoints) > 0 {
		w.jointSet.Finish(w.solver.Bodies, w.dt)
	}
	if len(w.activeJoints) < len(w.Joints()) {
		for _, j := range w.joints {
			if a, b := j.bodies[0], j.bodies[1]; !j.moves() && (a.awake || b.awake || a.stirred || b.stirred) {
				w.load(j)
				j.Travel = j.Measure(a.frame(), b.frame())
			}
		}
	}
	w.activeJoints, w.jointsWoke = w.activeJoints[:0], false
	w.breakJoints()
}

// LoadedJoints returns the joints whose outputs the last Resolve wrote. Those that are gone broke in it.
func (w *World) LoadedJoints() []*Joint { return w.loadedJoints }

// connectJoints makes one island of the bodies of each joint.
func (w *World) connectJoints() {
	for _, j := range w.loadedJoints {
		if j.gone {
			continue
		}
		loaded := j.Force != physics.Vec2{} || j.Torque != 0
		connect(j.bodies[0], j.bodies[1], loaded)
		for _, b := range j.bodies {
			if b.kind == Dynamic && b.awake {
				all := &b.root().island
				all.restless, all.anchored = all.restless || j.Driving, all.anchored || loaded && j.Kind == joint.Pulley
			}
		}
	}
}
