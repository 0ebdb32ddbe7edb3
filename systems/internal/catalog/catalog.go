package catalog

// The slots of one world's saved components.

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"sync"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Catalog lists the components in use, each in its slot: Tendon's, then the game's.
type Catalog struct {
	World *bridge.World
	// Slots has an item for each slot. One of Tendon's that is not in use has no Component.
	Slots []Slot
	// Offered are the game's components, in its order.
	Offered []Kept

	getters   []bridge.Getter // by component id
	slotOf    []int16         // by component id: the slot plus one
	layerTags map[int]donburi.IComponentType
}

// Slot is a saved component in one world.
type Slot struct {
	Kept
	Get bridge.Getter
}

const (
	// FirstKept is the slot of the game's first component.
	FirstKept = firstFeatureSlot + int(bridge.FeatureCount)*bridge.FeatureComponents
	// MaxSlots is the most slots that a catalog can have.
	MaxSlots = FirstKept + MaxKept + hierarchyComponents
	// firstFeatureSlot is where those of the features begin, each with room for as many as it may have.
	firstFeatureSlot = 48
)

// own returns Tendon's components by slot. Their order is part of the stored forms.
var own = sync.OnceValue(func() []Kept {
	types := []donburi.IComponentType{
		components.Position, components.Rotation, components.Velocity, components.AngularVelocity, components.Mass, components.Shape,
		components.Static, components.Sensor, components.Material, components.Acceleration, components.Force, components.Torque,
		components.GravityScale, components.Damping, components.Layers, components.OneWay, components.SurfaceSpeed,
		components.RollingResistance, components.TileMap, components.Joint, components.Character, components.StartAsleep,
		components.NeverSleep, components.OneSided, components.Attached, components.CenterOfMass, components.Inertia, components.Density,
		components.Lock, components.SpeedLimit, components.Disabled, components.Water, components.Field, components.Attractor,
		components.SeesSensors, components.Breakable, components.ImpulseTaken, components.Ladder, components.Walker,
		components.FloorFriction, components.SideFriction, components.MovingFloor,
	}
	for f := range bridge.FeatureCount {
		types = append(bridge.Resize(types, firstFeatureSlot+int(f)*bridge.FeatureComponents), f.Components()...)
	}
	slots := make([]Kept, FirstKept)
	for i, component := range types {
		if component != nil {
			slots[i] = keep("", component)
		}
	}
	return slots
})

// New returns a catalog that has only Tendon's components.
func New(w *bridge.World) *Catalog {
	c := &Catalog{World: w}
	for _, k := range own() {
		c.Add(k)
	}
	return c
}

// Slot returns a component's slot, or -1.
func (c *Catalog) Slot(component donburi.IComponentType) int {
	id := int(component.Id())
	if id < len(c.slotOf) {
		return int(c.slotOf[id]) - 1
	}
	return -1
}

// Words returns how many 64-bit words hold a bit for each slot.
func (c *Catalog) Words() int { return (len(c.Slots) + 63) / 64 }

// Add gives a component the next slot.
func (c *Catalog) Add(k Kept) {
	if k.Component == nil {
		c.Slots = append(c.Slots, Slot{})
		return
	}
	id := int(k.Component.Id())
	if id >= len(c.slotOf) {
		c.slotOf = bridge.Resize(c.slotOf, id+1)
		c.getters = bridge.Resize(c.getters, id+1)
	}
	if c.getters[id] == nil {
		c.getters[id] = bridge.NewGetter(c.World.Donburi, k.Component)
	}
	c.Slots = append(c.Slots, Slot{k, c.getters[id]})
	c.slotOf[id] = int16(len(c.Slots))
}

// DropKept leaves only Tendon's components with slots.
func (c *Catalog) DropKept() {
	for _, k := range c.Slots[FirstKept:] {
		c.slotOf[k.Component.Id()] = 0
	}
	c.Slots = c.Slots[:FirstKept]
}

// Offer checks the game's components, and gives them slots in their order.
func (c *Catalog) Offer(kept []Kept) error {
	c.DropKept()
	if len(kept) > MaxKept {
		return fmt.Errorf("%d components are kept, and the limit is %d", len(kept), MaxKept)
	}
	c.Offered = append(c.Offered[:0], kept...)
	for i := range kept {
		if kept[i].implied != nil {
			c.Offered = append(c.Offered, kept[i].implied[:]...)
		}
	}
	for i, k := range c.Offered {
		switch {
		case k.err != nil:
			return k.err
		case k.Component == nil:
			return errors.New("a Kept is the zero value; make it with systems.Keep")
		case slices.ContainsFunc(c.Offered[:i], func(earlier Kept) bool { return earlier.Name == k.Name }):
			return fmt.Errorf("two kept components are named %q", k.Name)
		case c.Slot(k.Component) >= 0:
			return fmt.Errorf("the component %q is kept twice, or is one of Tendon's, which are always saved", k.Name)
		}
		c.Add(k)
	}
	return nil
}

// Combination is what is saved of an archetype.
type Combination struct {
	Slots [(MaxSlots + 63) / 64]uint64
	Layer int // the render layer plus one, or 0
}

// MaxCombinations is the most that stored data may have, so that it cannot have donburi make archetypes without end.
const MaxCombinations = 1024

// Has reports whether the combination has a slot.
func (c *Combination) Has(slot int) bool { return c.Slots[slot/64]>>(slot%64)&1 != 0 }

// Add gives the combination a slot.
func (c *Combination) Add(slot int) { c.Slots[slot/64] |= 1 << (slot % 64) }

// Empty reports whether the combination has no slot.
func (c *Combination) Empty() bool { return c.Slots == Combination{}.Slots }

// OnlyPose reports whether there is nothing but a Position and a Rotation, which do not make a body.
func (c *Combination) OnlyPose() bool {
	const poseSlots = 1<<0 | 1<<1
	rest := *c
	rest.Slots[0] &^= poseSlots
	return rest.Empty()
}

// Each yields the slots in order.
func (c *Combination) Each(yield func(slot int) bool) {
	for i, word := range &c.Slots {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// Combine returns what is saved of an archetype with these components.
func (c *Catalog) Combine(types []donburi.IComponentType) (saved Combination) {
	for _, component := range types {
		if slot := c.Slot(component); slot >= 0 {
			saved.Add(slot)
		} else if saved.Layer == 0 {
			saved.Layer = c.layerOf(component)
		}
	}
	return saved
}
