// Package contact stores the contacts: one for each two convex child shapes whose
// bounds overlap. A contact is in exactly one [Set], and [Store.Move] is the
// only way from one to another. Its manifold and forces have one copy: in the
// solver's lane while it is a constraint there, and otherwise in a slot of the store.
// [Store.Load] and [Store.Save] reach that copy, wherever it is.
package contact

// What a contact is.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
)

// ID is a contact's row in the [Store]. 0 means none.
type ID = int32

// Set says what looks after a contact.
type Set uint8

// The sets.
const (
	// Swept contacts are tested for a time of impact. New ones and sensors are here too.
	Swept Set = iota
	// Separated contacts stay more than a margin apart, unless a body leaves its path.
	Separated
	// Resting contacts are solved by the contact solver. One becomes a constraint
	// there when the next sub-step begins, and waits in the set's list until then. A Direct one stays in the list.
	Resting
	// Sleeping contacts have no body that moves, and are not looked at.
	Sleeping
	sets
)

// Ruling is what the surface rules made of a contact's last manifold.
type Ruling uint8

// The rulings.
const (
	Nearest  Ruling = iota // the normal is that of the nearest points
	Adjusted               // they chose another normal
	Ghost                  // they let the shapes through each other for now
)

// Sensing says which side of a contact, if either, only detects the other.
type Sensing uint8

// The kinds of sensing.
const (
	Solid Sensing = iota
	SensorA
	SensorB
	SensorBoth // each detects the other
)

// Contact is two convex child shapes, of the colliders A and B. Arrays of two are for A and B.
type Contact struct {
	Bodies    [2]body.ID // that carry the colliders
	Colliders [2]collider.ID
	next      [2]ID // in each collider's list
	previous  [2]ID
	sibling   ID    // the next contact of the same two colliders, in order of key
	slot      int32 // of its manifold in the store, or 0 while it is a constraint

	Set     Set
	Sensing Sensing
	Ruling  Ruling
	Touch   Touch
	// WasResting says that a sleeping contact goes back to Resting when it wakes.
	WasResting bool
	// Measured says that the manifold is one of these shapes, and of bodies that have not been put elsewhere since.
	Measured bool
	// Disabled says that the game has switched it off for this tick, or that it is skipped.
	Disabled bool
	marks    marks
	Surface
	// Allowance is the overlap that it was born with, which gives no force.
	Allowance float64
	// Children has the Number of A's child shape in its upper half, and B's in its lower.
	Children uint64
	tick     Tick
}

// marks are facts that few contacts have.
type marks uint8

const (
	special marks = 1 << iota // it has a surface speed, or resists rolling
	fragile                   // a shape is breakable
	watched                   // it is fragile or a collider is tallied, so it is in Store.Watched
	decided                   // it has a Decision
	tiled                     // A is a tile map, so it has a row in Store.cells
	skipped                   // the game's rule or a break has switched it off until its shapes part
)

func (c *Contact) is(m marks) bool { return c.marks&m != 0 }

// Fragile reports whether either shape is breakable.
func (c *Contact) Fragile() bool { return c.is(fragile) }

// Decided reports whether the game's rule has been asked about the present touch, and has not skipped it.
func (c *Contact) Decided() bool { return c.is(decided) }

// Skipped reports whether the contact is switched off until its shapes part.
func (c *Contact) Skipped() bool { return c.is(skipped) }

// Surface is what follows from a contact's two shapes and their bodies.
type Surface struct {
	Friction, Restitution float64
	// Thickness is that of the thinner dynamic body.
	Thickness float32
	Fixed     bool // one body is immovable
	Circles   bool // two dynamic circles about their centres of mass, and neither is one-way
	OneWay    bool // a shape is one-way
	Curved    bool // a shape has a radius
}

// Touch says whether a contact's shapes touch, and whether the events have said so yet.
type Touch uint8

// The bits of a Touch. Between ticks they agree.
const (
	Touching Touch = 1 << iota
	Announced
)

// Tick is the part of a contact that lasts one tick. [Store.Tick] returns it.
type Tick struct {
	stamp uint32
	// Version counts its predictions, so that the queue can tell an outdated one.
	Version uint32
	// Due is when it came, or should come, into touch. For a sensor it is how far the paths have been tested.
	Due       float64
	changedAt float64 // when it last began or ended
	// Unsteady says that it rests, but moves too much for one manifold to last the tick.
	Unsteady bool
	// Reclassify says that it is to be classified again when the sub-step ends.
	Reclassify bool
	// Sensed says that it is a sensor's, and is being tested along the paths.
	Sensed bool
	// Parted says that EndTouching has ended its touch, which cannot then begin again in this tick.
	Parted bool
	// Bounced says that it rests, and that its decision is from a touch which has ended in a bounce.
	Bounced bool
	// InCluster says that the impact which is being solved has reached it.
	InCluster bool
	// Direct says that it rests, and that the direct solver has it in place of the contact solver.
	Direct bool
	// Spent says that it has no further impact in this sub-step, as the budget has run out.
	Spent bool
}

// Touches reports whether the shapes touch.
func (c *Contact) Touches() bool { return c.Touch&Touching != 0 }

// Sensor reports whether one side only detects the other.
func (c *Contact) Sensor() bool { return c.Sensing != Solid }

// Blocks reports whether the contact can push its bodies.
func (c *Contact) Blocks() bool { return !c.Sensor() && !c.Disabled && c.Ruling != Ghost }

// MaySeparate reports whether the contact can be in the set Separated, once its manifold shows that it stays apart.
func (c *Contact) MaySeparate() bool {
	return c.Measured && c.Blocks() && !c.Touches() && c.Allowance == 0
}

// Rests reports whether the contact is resting, or was when it fell asleep.
func (c *Contact) Rests() bool { return c.Set == Resting || c.Set == Sleeping && c.WasResting }

// Side returns which of its two colliders the given one is.
func (c *Contact) Side(of collider.ID) int {
	if c.Colliders[0] == of {
		return 0
	}
	return 1
}

// Other returns the body that is not the given one.
func (c *Contact) Other(than body.ID) body.ID { return c.Bodies[0] + c.Bodies[1] - than }

// Child returns the Number of one side's child shape.
func (c *Contact) Child(side int) uint32 { return uint32(c.Children >> (32 - 32*side)) }

// Match is two child shapes that should have a contact.
type Match [2]*collider.Child

func (m *Match) children() uint64 { return uint64(m[0].Number)<<32 | uint64(m[1].Number) }

func (m *Match) sensing() Sensing {
	switch {
	case m[0].SeesSensors && m[1].SeesSensors:
		return SensorBoth
	case m[1].Sensor && !m[0].SeesSensors:
		return SensorB
	case m[0].Sensor:
		return SensorA
	}
	return Solid
}

// Shapes are a contact's two convex shapes.
type Shapes = [2]physics.Shape
