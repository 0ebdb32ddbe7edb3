package kernel

// A dense list of contact constraints, and the passes over it.

import (
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Batch is a list of constraints with no unused lane before the last. A
// constraint is known by its index, which is 8k + i for lane i of the k-th wide
// constraint. The zero value is empty.
type Batch struct {
	// Marks has an item for each wide constraint. It is for reading.
	Marks  []Marks
	wides  []wide
	caches []cache
	size   int
}

// Len returns how many constraints there are.
func (b *Batch) Len() int { return b.size }

func (b *Batch) lane(index int) (c *wide, l *cache, m *Marks, i uint) {
	k := uint(index) / Lanes
	return &b.wides[k], &b.caches[k], &b.Marks[k], uint(index) % Lanes
}

// Append adds a constraint for a contact between two bodies, and returns its index. The caller must Write it.
func (b *Batch) Append(contact, bodyA, bodyB int32) (index int) {
	if b.size%Lanes == 0 {
		table.Extend(&b.wides, len(b.wides)+1)
		table.Extend(&b.caches, len(b.wides))
		table.Extend(&b.Marks, len(b.wides))
	}
	c, l, m, i := b.lane(b.size)
	c.a[i], c.b[i] = uint32(bodyA)*bodySize, uint32(bodyB)*bodySize
	l.contact[i], l.a[i], l.b[i] = contact, bodyA, bodyB
	m.Used |= 1 << i
	c.count++
	b.size++
	return b.size - 1
}

// Remove fills a constraint's place with the last one, so that the batch stays dense.
func (b *Batch) Remove(index int) {
	b.size--
	b.Take(index, b, b.size)
	b.wides[b.size/Lanes].count--
	count := Blocks(b.size)
	b.wides, b.caches, b.Marks = b.wides[:count], b.caches[:count], b.Marks[:count]
}

// Take moves a constraint of some batch to an index of this one, and leaves its old lane empty.
func (b *Batch) Take(index int, from *Batch, source int) {
	c, l, m, i := b.lane(index)
	fromC, fromL, fromM, j := from.lane(source)
	moveColumns(c.columns(), i, fromC.columns(), j)
	moveColumns(l.columns(), i, fromL.columns(), j)
	moveBit(&c.paired, i, &fromC.paired, j)
	for k := range m.masks() {
		moveBit(&m.masks()[k], i, &fromM.masks()[k], j)
	}
	m.staleMasses = m.staleMasses || fromM.staleMasses
	l.setReference(i, fromL.lineX[j], fromL.lineY[j], fromL.backA[j], fromL.angleB[j])
	fromL.setReference(j, 0, 0, 0, 0)
}

// Clear removes every constraint.
func (b *Batch) Clear() { *b = Batch{b.Marks[:0], b.wides[:0], b.caches[:0], 0} }

// Reserve makes the room just enough for count constraints, or for those that there are.
func (b *Batch) Reserve(count int) {
	if room := max(count/Lanes, len(b.wides)); room != cap(b.wides) {
		b.wides = table.WithRoom(b.wides, room)
		b.caches = table.WithRoom(b.caches, room)
		b.Marks = table.WithRoom(b.Marks, room)
	}
}

// Room returns how many constraints the batch can hold without allocating.
func (b *Batch) Room() int { return cap(b.wides) * Lanes }

// Contact returns the id of a constraint's contact.
func (b *Batch) Contact(index int) int32 {
	return b.caches[uint(index)/Lanes].contact[uint(index)%Lanes]
}

// Bodies returns the ids of a constraint's bodies.
func (b *Batch) Bodies(index int) (bodyA, bodyB int32) {
	l, i := &b.caches[uint(index)/Lanes], uint(index)%Lanes
	return l.a[i], l.b[i]
}

// SetTouching says whether a constraint's shapes touch, which [Batch.Conclude] compares with what it finds.
func (b *Batch) SetTouching(index int, touching bool) {
	table.SetBits(&b.Marks[index/Lanes].Touching, 1<<(index%Lanes), touching)
}

// UpdateMasses brings the effective masses up to date, for the wide constraints from one up to another.
func (b *Batch) UpdateMasses(from, to int, bodies []Body) {
	for k := from; k < to; k++ {
		if b.Marks[k].staleMasses {
			effectiveMasses(b.wides[k:k+1], bodies)
			b.Marks[k].staleMasses = false
		}
	}
}

// WarmStart applies the impulses of the last sub-step again. With shared, constraints may have bodies in common.
func (b *Batch) WarmStart(bodies []Body, shared bool) {
	if shared {
		warmStartPlain(b.wides, bodies)
	} else {
		warmStart(b.wides, bodies)
	}
}

// Solve makes one pass. With shared, constraints may have bodies in common, and are solved in order.
func (b *Batch) Solve(bodies []Body, p *Pass, shared bool) {
	switch {
	case shared && p.soft:
		solveSoftInOrder(b.wides, bodies, p)
	case shared:
		solveRigidInOrder(b.wides, bodies, p)
	case p.soft:
		solveSoft(b.wides, bodies, p)
	default:
		solveRigid(b.wides, bodies, p)
	}
}

// WarmStartRolling is WarmStart for one constraint's resistance to rolling.
func (b *Batch) WarmStartRolling(index int, bodies []Body) {
	c, l, _, i := b.lane(index)
	c.twist(i, bodies, l.rollingImpulse[i])
}

// SolveRolling gives a constraint a torque against rolling, of up to its rolling resistance times its load.
func (b *Batch) SolveRolling(index int, bodies []Body) {
	c, l, _, i := b.lane(index)
	bodyA, bodyB := c.ends(i, bodies)
	if response := bodyA.InvInertia + bodyB.InvInertia; response > 0 {
		impulse := clamp(l.rollingImpulse[i]-(bodyB.W-bodyA.W)/response, l.rolling[i]*(c.impulse1[i]+c.impulse2[i]))
		c.twist(i, bodies, impulse-l.rollingImpulse[i])
		l.rollingImpulse[i] = impulse
	}
}

func (c *wide) twist(i uint, bodies []Body, impulse float32) {
	a, b := c.ends(i, bodies)
	a.W -= float32(a.InvInertia * impulse)
	b.W += float32(b.InvInertia * impulse)
}
