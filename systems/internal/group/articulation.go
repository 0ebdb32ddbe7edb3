package group

// Choosing which articulations are iterated. An articulation is a tree of passive hinges between bodies of like mass, which
// is attached to nothing: a rag doll, or a loose chain. Its joints carry little more than its own weight, so iteration holds it
// about as well as it holds a pile. It is solved directly where that is cheap: while there are few, and it touches little.

import (
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

type articulation struct {
	joints, members span // of articulated and looseMembers
	// heaped and strained say that one of its joints is.
	heaped, strained bool
	set              int32 // 1 + its set, or 0 if it is iterated
}

func (a *articulation) short() bool { return a.joints.end-a.joints.first <= tuning.ShortArticulation }

// converges reports whether iteration is quick at a hinge between two dynamic bodies. It is slow
// where one far outweighs the other, or has far too little inertia for its arm.
func (p *Phase) converges(j *jointsolver.Joint, bodies [2]body.ID) bool {
	a, b := p.bodies.Of(bodies[0]), p.bodies.Of(bodies[1])
	compact := func(of *body.Properties, anchor physics.Vec2) bool {
		return anchor.DistanceSquared(of.Pivot)*of.InvInertia <= tuning.ArticulationLeverage*of.InvMass
	}
	return a.InvMass <= tuning.ArticulationMassRatio*b.InvMass && b.InvMass <= tuning.ArticulationMassRatio*a.InvMass &&
		compact(a, j.AnchorA) && compact(b, j.AnchorB)
}

// addArticulation takes the joints in y.found if they are an articulation, which it reports. It follows addLoose.
func (y *layout) addArticulation() bool {
	if len(y.found) >= len(y.reached) || slices.ContainsFunc(y.reached, func(n int32) bool { return y.degree[n] > tuning.ArticulationDegree }) {
		return false
	}
	var a articulation
	for _, j := range y.found {
		e := &y.builtFrom[j]
		if !e.converges {
			return false
		}
		a.heaped, a.strained = a.heaped || e.heaped, a.strained || e.strained
	}
	a.joints = span{int32(len(y.articulated)), int32(len(y.articulated) + len(y.found))}
	a.members = y.loose[len(y.loose)-1]
	y.articulated = append(y.articulated, y.found...)
	y.articulations = append(y.articulations, a)
	return true
}

// addDirectArticulations makes a set of each articulation that is not to be iterated.
func (y *layout) addDirectArticulations() {
	short := 0
	for _, a := range y.articulations {
		if a.short() {
			short += int(a.joints.end - a.joints.first)
		}
	}
	for i := range y.articulations {
		a := &y.articulations[i]
		iterated := !a.strained && (a.heaped || a.short() && short >= tuning.ManyArticulatedJoints)
		for _, n := range y.looseMembers[a.members.first:a.members.end] {
			y.inHeap[n] = iterated || a.heaped
		}
		if !iterated {
			y.addSet(y.articulated[a.joints.first:a.joints.end], y.looseMembers[a.members.first:a.members.end], false)
			a.set = int32(len(y.sets))
		}
	}
}

// addIteratedArticulations puts the others in blocks.
func (y *layout) addIteratedArticulations() {
	y.rest = y.rest[:0]
	for i, a := range y.articulations {
		if a.set == 0 {
			y.rest = append(y.rest, y.articulated[a.joints.first:a.joints.end]...)
		}
		if len(y.rest) >= tuning.BlockJoints || i == len(y.articulations)-1 && len(y.rest) > 0 {
			for _, j := range y.rest {
				y.tolerances[j] = tuning.ArticulationStrain
			}
			y.color(y.rest)
			y.addBlock(y.rest, false)
			y.rest = y.rest[:0]
		}
	}
}

// countContacts returns how many resting contacts the bodies of an articulation have between them.
func (p *Phase) countContacts(a *articulation) (count int32) {
	for _, n := range p.looseMembers[a.members.first:a.members.end] {
		count += p.bodies.Status[p.ids[n]].Resting
	}
	return count
}

// markTouching says of the members of each iterated articulation whether it touches anything.
func (p *Phase) markTouching() {
	for i := range p.articulations {
		if a := &p.articulations[i]; a.set == 0 {
			touching := p.countContacts(a) > 0
			for _, n := range p.looseMembers[a.members.first:a.members.end] {
				p.starts[n].touching = touching
			}
		}
	}
}

// reviewArticulations ends a tick, and marks their joints for the next:
//
//	Heaped alone     it is iterated
//	Strained alone   it is solved directly, with its contacts with the ground
//	both             its joints are solved directly, and its contacts are iterated
//
// A mark is cleared only once it lies free, since a change of solver would disturb one that is coming to rest.
func (p *Phase) reviewArticulations() {
	for i := range p.articulations {
		a := &p.articulations[i]
		contacts := p.countContacts(a)
		free := contacts < tuning.FreeContacts
		heaped, strained := a.heaped && !free, a.strained && (!free || p.heavilyLoaded(a))
		switch {
		case !free && p.crushed(a):
			heaped, strained = false, true
		case contacts >= tuning.HeapContacts && !a.heaped && !a.strained: // but not in the middle of a blow
			heaped = a.set == 0 || !p.heavilyLoaded(a)
		}
		if heaped == a.heaped && strained == a.strained {
			continue
		}
		p.joints.Rearranged = true
		for _, at := range p.articulated[a.joints.first:a.joints.end] {
			// One that iteration has just failed to hold keeps the marks that finishBlock gave it.
			if j := &p.joints.Rows[p.moving[at]]; strained || a.strained || !j.Strained {
				j.Heaped, j.Strained = heaped, strained
			}
		}
	}
}

// crushed reports whether a body of an articulation passes on the load of a far heavier one.
func (p *Phase) crushed(a *articulation) bool {
	return len(p.groups) > 0 && slices.ContainsFunc(p.looseMembers[a.members.first:a.members.end], func(n int32) bool {
		id, number := p.ids[n], p.members[n].group
		return p.bodies.Status[id].Is(body.Overloaded) && number != 0 && p.groups[number-1].heaviest > tuning.ArticulationMassRatio*p.bodies.Of(id).Mass
	})
}

// heavilyLoaded reports whether iteration would come near to straining an articulation that is solved directly.
func (p *Phase) heavilyLoaded(a *articulation) bool {
	for i := p.sets[a.set-1].first; i < p.sets[a.set-1].end; i++ {
		c := &p.constraints[i]
		if c.WouldStrain(tuning.ArticulationRelief, &p.poses[c.A], &p.poses[c.B]) {
			return true
		}
	}
	return false
}
