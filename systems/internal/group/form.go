package group

// Forming the groups: the layout's sets of joints, joined by the Direct contacts between them.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
)

// group is some joints and contacts that are solved together.
type group struct {
	direct.Group
	joints   []*jointsolver.Constraint
	members  []int32 // those that it moves
	touches  span    // of forming's
	rigidity direct.Rigidity
	heaviest float64 // the greatest mass of its bodies
	// iterated says that a body of it has no joint, or is in the mesh.
	iterated bool
	// anchored says that a joint holds it to an immovable body.
	anchored bool
	// heaped says that a body of it is in a heap.
	heaped bool
	// kick is the share of this sub-step's forces that acts before its bodies move.
	kick float64
	// touching says that it has a loaded contact, other than with itself in the contact solver.
	touching bool
	// shared says that the contact solver or the mesh may move its bodies too.
	shared bool
	// corrected says that its members have a correction in this sub-step.
	corrected bool
	// unsolved says that its laws have been set, and SolveAgain is yet to solve them.
	unsolved bool
	// unrelaxed says that it leaves out the second solve of this sub-step.
	unrelaxed bool
	// carried says that it has a kinematic body, and work is what those have done on it in this sub-step.
	carried bool
	work    float64
}

func (g *group) jointed() bool { return len(g.joints) > 0 }

type forming struct {
	groups     []group
	matrices   direct.Matrices
	touches    []touch
	jointList  []*jointsolver.Constraint
	memberList []int32
	immovable  []int32 // the members that are
	list       []*direct.Constraint

	// The groups are kept from tick to tick, while the layout and the ends of the chosen contacts stay the same.
	formedFrom, ends []edge
	formed           int // how many groups those gave, or -1 if they must be formed anew

	parents []int32 // by member, for union-find
	parts   []part
}

// part is a set of joints or a contact, and the member that stands for its group.
type part struct {
	root, rank int32
	contact    contact.ID // or 0, for the set whose number is rank
}

// Form makes the groups anew, with some contacts. It reports whether it took them all. Those
// that would make a group too dense lose their mark Direct.
func (p *Phase) Form(chosen []contact.ID) (all bool) {
	if len(chosen) == 0 && (len(p.moving) == 0 || len(p.sets) == 0) {
		p.groups, p.touches, p.formed = p.groups[:0], p.touches[:0], -1
		return true
	}
	p.makeRoom()
	p.contacts.Sort(chosen)
	p.listEnds(chosen)
	if p.formed >= 0 && len(p.moving) > 0 && slices.Equal(p.ends, p.formedFrom) {
		p.groups, p.touches = p.groups[:p.formed], p.touches[:len(chosen)]
		for i := range p.touches {
			p.touches[i].id = chosen[p.touches[i].rank]
		}
		for i := range p.groups {
			p.measure(i)
		}
		return true
	}
	p.listParts(chosen)
	p.matrices.Clear()
	p.groups, p.jointList, p.memberList, p.list = p.groups[:0], p.jointList[:0], p.memberList[:0], p.list[:0]
	p.touches = slices.Grow(p.touches[:0], len(chosen)) // so that pointers to them stay good
	all = true
	for left := p.parts; len(left) > 0; {
		count := 1
		for count < len(left) && left[count].root == left[0].root {
			count++
		}
		if !p.addGroup(left[:count]) {
			all = false
			for i, part := range left[:count] {
				if part.contact != 0 {
					p.contacts.Tick(part.contact).Direct = false
				} else {
					p.addGroup(left[i : i+1])
				}
			}
		}
		left = left[count:]
	}
	p.formedFrom, p.formed = append(p.formedFrom[:0], p.ends...), len(p.groups)
	if !all || len(p.moving) == 0 {
		p.formed = -1
	}
	return all
}

// listEnds makes members of the bodies of the chosen contacts, and lists those members that are immovable.
func (p *Phase) listEnds(chosen []contact.ID) {
	p.ends, p.immovable = p.ends[:0], p.immovable[:0]
	for _, id := range chosen {
		of := p.contacts.Rows[id].Bodies
		p.ends = append(p.ends, edge{a: p.number(of[0]), b: p.number(of[1]), movesA: p.bodies.Of(of[0]).InvMass != 0, movesB: p.bodies.Of(of[1]).InvMass != 0})
	}
	p.growColumns()
	for _, e := range p.ends {
		p.setMass(e.a)
		p.setMass(e.b)
	}
	for n, id := range p.ids {
		p.members[n].group = 0
		if p.bodies.Status[id].Kind != body.Dynamic {
			p.setMass(int32(n))
			p.immovable = append(p.immovable, int32(n))
		}
	}
}

// listParts lists the sets and contacts, with those of each group together, in an order that depends only on serials.
func (p *Phase) listParts(chosen []contact.ID) {
	sets := p.sets
	if len(p.moving) == 0 {
		sets = nil
	}
	p.parents, p.parts = p.parents[:0], p.parts[:0]
	for n := range int32(len(p.ids)) {
		p.parents = append(p.parents, n)
	}
	for number, set := range sets {
		root := p.movableEnd(p.constraints[set.first].A, p.constraints[set.first].B)
		for i := set.first; i < set.end; i++ {
			c := &p.constraints[i]
			p.parents[p.movableEnd(c.A, c.B)] = root
			p.parents[p.movableEnd(c.B, c.A)] = root
		}
		p.parts = append(p.parts, part{root: root, rank: int32(number)})
	}
	if len(chosen) == 0 {
		return
	}
	for i, id := range chosen {
		a, b := p.ends[i].a, p.ends[i].b
		root := p.root(p.movableEnd(a, b))
		p.parents[p.root(p.movableEnd(b, a))] = root
		p.parts = append(p.parts, part{root, int32(len(p.sets) + i), id})
	}
	for i := range p.parts {
		p.parts[i].root = p.root(p.parts[i].root)
	}
	slices.SortFunc(p.parts, func(a, b part) int { return cmp.Or(cmp.Compare(a.root, b.root), cmp.Compare(a.rank, b.rank)) })
}

// movableEnd returns the first of two members that is movable.
func (p *Phase) movableEnd(a, b int32) int32 {
	if p.solved[a].Movable() {
		return a
	}
	return b
}

func (f *forming) root(n int32) int32 {
	for f.parents[n] != n {
		f.parents[n] = f.parents[f.parents[n]]
		n = f.parents[n]
	}
	return n
}

// addGroup makes a group of some parts, and reports whether it is sparse enough.
func (p *Phase) addGroup(parts []part) bool {
	g := group{touches: span{first: int32(len(p.touches))}}
	first, firstJoint, strained := len(p.list), len(p.jointList), false
	for _, part := range parts {
		if part.contact != 0 {
			p.touches = p.touches[:len(p.touches)+1]
			t := &p.touches[len(p.touches)-1]
			t.id, t.rank = part.contact, part.rank-int32(len(p.sets))
			t.A, t.B = p.ends[t.rank].a, p.ends[t.rank].b
			p.list = append(p.list, &t.Constraint)
			continue
		}
		strained = strained || p.strained[part.rank]
		for i := p.sets[part.rank].first; i < p.sets[part.rank].end; i++ {
			p.list = append(p.list, &p.constraints[i].Constraint)
			p.jointList = append(p.jointList, &p.constraints[i])
		}
	}
	g.joints, g.touches.end = p.jointList[firstJoint:], int32(len(p.touches))
	var ok bool
	g.Group, ok = p.matrices.Add(p.solved, p.list[first:], strained)
	if !ok {
		p.jointList, p.touches, p.list = p.jointList[:firstJoint], p.touches[:g.touches.first], p.list[:first]
		return false
	}
	first = len(p.memberList)
	for i := range g.Size() {
		p.memberList = append(p.memberList, g.Body(i))
	}
	g.members = p.memberList[first:]
	p.groups = append(p.groups, g)
	p.measure(len(p.groups) - 1)
	return true
}

// measure numbers a group's members as its own, and sets what follows from them.
func (p *Phase) measure(number int) {
	g := &p.groups[number]
	g.Restart()
	g.heaviest, g.heaped, g.iterated, g.carried = 0, false, false, false
	g.anchored, g.corrected = false, false
	mass, inertia, reach := 0.0, 0.0, 0.0
	middle := p.bodies.Motion[p.ids[g.Body(0)]].Origin.Center
	for _, n := range g.members {
		id := p.ids[n]
		own := p.bodies.Of(id)
		mass += own.Mass
		g.heaviest = raise(g.heaviest, own.Mass)
		inertia += p.members[n].inertia
		reach = raise(raise(reach, p.bodies.Motion[id].Origin.Center.DistanceSquared(middle)), own.Radius*own.Radius)
		p.members[n].group = int32(number + 1)
		g.heaped = g.heaped || p.bodies.Status[id].Is(body.Jointed) && p.inHeap[n]
		g.iterated = g.iterated || !p.InGroup(id) || p.inMesh[n]
	}
	for _, c := range g.joints {
		movesA, movesB := p.solved[c.A].Movable(), p.solved[c.B].Movable()
		g.anchored = g.anchored || !movesA || !movesB
		if movesA {
			reach = raise(reach, c.ArmA.LengthSquared())
		}
		if movesB {
			reach = raise(reach, c.ArmB.LengthSquared())
		}
	}
	for _, c := range g.Constraints {
		g.carried = g.carried || p.bodies.Status[p.ids[c.A]].Kind == body.Kinematic || p.bodies.Status[p.ids[c.B]].Kind == body.Kinematic
	}
	g.rigidity = direct.RigidityOf(mass, inertia+float64(mass*reach))
}
