package group

// Forming the groups: the layout's sets of joints, joined by the Direct contacts between them.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// group is some joints and contacts that are solved together.
type group struct {
	direct.Group
	sets, touches span // of forming's setList and touches
	rigidity      direct.Rigidity
	heaviest      float64 // the greatest mass of its bodies
	// iterated says that a body of it has no joint, or is in the mesh.
	iterated bool
	// heaped says that a body of it is in a heap.
	heaped bool
	// kick is the share of this sub-step's forces that acts before its bodies move.
	kick float64
	// touching says that it has a loaded contact, other than with itself in the contact solver.
	touching bool
	// shared says that the contact solver or the mesh may move its bodies too.
	shared bool
	// carried says that it has a kinematic body, and work is what those have done on it in this sub-step.
	carried bool
	work    float64
}

func (g *group) jointed() bool { return g.sets.first != g.sets.end }

type forming struct {
	groups    []group
	matrices  direct.Matrices
	touches   []touch
	setList   []int32
	immovable []int32 // the members that are
	list      []*direct.Constraint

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
	p.contacts.Sort(chosen)
	for _, id := range chosen {
		for _, of := range p.contacts.Rows[id].Bodies {
			p.number(of)
		}
	}
	p.growColumns()
	p.listParts(chosen)
	p.matrices.Clear()
	p.groups, p.setList, p.list = p.groups[:0], p.setList[:0], p.list[:0]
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
	return all
}

// listParts lists the sets and contacts, with those of each group together, in an order that depends only on serials.
func (p *Phase) listParts(chosen []contact.ID) {
	sets := p.sets
	if len(p.moving) == 0 {
		sets = nil
	}
	p.parents, p.parts, p.immovable = p.parents[:0], p.parts[:0], p.immovable[:0]
	for n := range int32(len(p.ids)) {
		p.parents = append(p.parents, n)
		p.members[n].group = 0
		if p.bodies.Of(p.ids[n]).InvMass == 0 {
			p.setMass(n)
			p.immovable = append(p.immovable, n)
		}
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
		ends := p.contacts.Rows[id].Bodies
		a, b := p.memberOf[ends[0]]-1, p.memberOf[ends[1]]-1
		p.setMass(a)
		p.setMass(b)
		root := p.root(p.movableEnd(a, b))
		p.parents[p.root(p.movableEnd(b, a))] = root
		p.parts = append(p.parts, part{root, int32(len(sets) + i), id})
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
	g := group{sets: span{first: int32(len(p.setList))}, touches: span{first: int32(len(p.touches))}}
	first, strained := len(p.list), false
	for _, part := range parts {
		if part.contact != 0 {
			p.touches = p.touches[:len(p.touches)+1]
			t, ends := &p.touches[len(p.touches)-1], p.contacts.Rows[part.contact].Bodies
			t.id = part.contact
			t.A, t.B = p.memberOf[ends[0]]-1, p.memberOf[ends[1]]-1
			p.list = append(p.list, &t.Constraint)
			continue
		}
		p.setList = append(p.setList, part.rank)
		strained = strained || p.strained[part.rank]
		for i := p.sets[part.rank].first; i < p.sets[part.rank].end; i++ {
			p.list = append(p.list, &p.constraints[i].Constraint)
		}
	}
	g.sets.end, g.touches.end = int32(len(p.setList)), int32(len(p.touches))
	var ok bool
	g.Group, ok = p.matrices.Add(p.solved, p.list[first:], strained)
	if !ok {
		p.setList, p.touches, p.list = p.setList[:g.sets.first], p.touches[:g.touches.first], p.list[:first]
		return false
	}
	p.measure(&g)
	p.groups = append(p.groups, g)
	return true
}

// measure numbers a group's members as its own, and sets what follows from them.
func (p *Phase) measure(g *group) {
	mass, inertia, reach := 0.0, 0.0, 0.0
	middle := p.bodies.Motion[p.ids[g.Body(0)]].Origin.Center
	for i := range g.Size() {
		n := g.Body(i)
		id := p.ids[n]
		own := p.bodies.Of(id)
		mass += own.Mass
		g.heaviest = max(g.heaviest, own.Mass)
		if own.InvInertia != 0 {
			inertia += 1 / own.InvInertia
		}
		reach = max(reach, p.bodies.Motion[id].Origin.Center.DistanceSquared(middle), own.Radius*own.Radius)
		p.members[n].group = int32(len(p.groups) + 1)
		g.heaped = g.heaped || p.bodies.Status[id].Is(body.Jointed) && p.inHeap[n]
		g.iterated = g.iterated || !p.InGroup(id) || p.inMesh[n]
	}
	for c := range p.jointsOf(g) {
		reach = max(reach, c.ArmA.LengthSquared()*float64(table.Bit(p.solved[c.A].Movable())), c.ArmB.LengthSquared()*float64(table.Bit(p.solved[c.B].Movable())))
	}
	for _, c := range g.Constraints {
		g.carried = g.carried || p.bodies.Status[p.ids[c.A]].Kind == body.Kinematic || p.bodies.Status[p.ids[c.B]].Kind == body.Kinematic
	}
	g.rigidity = direct.RigidityOf(mass, inertia+float64(mass*reach))
}
