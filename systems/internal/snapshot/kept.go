package snapshot

// Which components a snapshot holds.

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// MaxKept is the most components that a game may keep in one snapshot.
const MaxKept = 224

// Kept is a component, its name in a snapshot, and how its data is written.
type Kept struct {
	name      string
	component donburi.IComponentType
	codec     *wire.Codec
	err       error
}

// Keep describes a component. If its type cannot be saved, Save and Restore return the error.
func Keep[T any](name string, component *donburi.ComponentType[T]) Kept {
	if component == nil {
		return Kept{err: fmt.Errorf("the kept component %q is nil", name)}
	}
	return keep(name, component)
}

func keep(name string, component donburi.IComponentType) Kept {
	kept := Kept{name: name, component: component, codec: &wire.Codec{}}
	t := component.Typ()
	if t != reflect.TypeFor[donburi.Tag]() {
		var err error
		kept.codec, err = wire.Compile(t, referenceTypes())
		if err != nil {
			kept.err = fmt.Errorf("the component %q cannot be kept: %w", name, err)
		}
	}
	return kept
}

// The kinds of reference, as in referenceTypes.
const (
	entityReference = iota
	shapeReference
	gridReference
)

func referenceTypes() []reflect.Type {
	return []reflect.Type{reflect.TypeFor[donburi.Entity](), reflect.TypeFor[physics.Shape](), reflect.TypeFor[*components.TileGrid]()}
}

// catalogue lists the components in use, each in its slot: Tendon's, then the game's.
type catalogue struct {
	world   donburi.World
	slots   []slot
	getters []bridge.Getter // by component id
	offered []Kept          // by the game, in its order
	// storedOwn is how many slots the snapshot at hand has for Tendon's components.
	storedOwn int
	slotOf    []int16 // by component id: the slot plus one
}

type slot struct {
	Kept
	get bridge.Getter
	// stored reads its values in the snapshot at hand. It is nil if they have fields that this release lacks.
	stored *wire.Codec
}

// Tendon's components have the slots below firstKept. The first two do not make a body.
const (
	firstKept = firstFeatureSlot + int(bridge.FeatureCount)*bridge.FeatureComponents
	// firstFeatureSlot is where those of the features begin, each with room for as many as it may have.
	firstFeatureSlot = 48
	// firstSlots is how many of those every snapshot has. It says how many more it has, and its kept components follow those.
	firstSlots = 32
	poseSlots  = 1<<0 | 1<<1
)

func newCatalogue(world donburi.World) catalogue {
	own := []Kept{ // their order is part of the byte form
		Keep("", components.Position), Keep("", components.Rotation), Keep("", components.Velocity), Keep("", components.AngularVelocity),
		Keep("", components.Mass), Keep("", components.Shape), Keep("", components.Static), Keep("", components.Sensor),
		Keep("", components.Material), Keep("", components.Acceleration), Keep("", components.Force), Keep("", components.Torque),
		Keep("", components.GravityScale), Keep("", components.Damping), Keep("", components.Layers), Keep("", components.OneWay),
		Keep("", components.SurfaceSpeed), Keep("", components.RollingResistance), Keep("", components.TileMap),
		Keep("", components.Joint), Keep("", components.Character), Keep("", components.StartAsleep), Keep("", components.NeverSleep),
		Keep("", components.OneSided), Keep("", components.Attached), Keep("", components.CenterOfMass), Keep("", components.Inertia),
		Keep("", components.Density), Keep("", components.Lock), Keep("", components.SpeedLimit), Keep("", components.Disabled),
		Keep("", components.Water), Keep("", components.Field), Keep("", components.Attractor),
		Keep("", components.SeesSensors), Keep("", components.Breakable), Keep("", components.ImpulseTaken),
		Keep("", components.Ladder),
		Keep("", components.Walker), Keep("", components.FloorFriction), Keep("", components.SideFriction), Keep("", components.MovingFloor),
	}
	c := catalogue{world: world}
	for _, k := range own {
		c.add(k)
	}
	for f := range bridge.FeatureCount {
		c.slots = bridge.Resize(c.slots, firstFeatureSlot+int(f)*bridge.FeatureComponents)
		for _, component := range f.Components() {
			c.add(keep("", component))
		}
	}
	c.slots = bridge.Resize(c.slots, firstKept)
	return c
}

// slot returns a component's slot, or -1.
func (c *catalogue) slot(component donburi.IComponentType) int {
	id := int(component.Id())
	if id < len(c.slotOf) {
		return int(c.slotOf[id]) - 1
	}
	return -1
}

// slotWords returns how many 64-bit words hold a bit for each slot.
func (c *catalogue) slotWords() int { return (len(c.slots) + 63) / 64 }

func (c *catalogue) add(k Kept) {
	id := int(k.component.Id())
	if id >= len(c.slotOf) {
		c.slotOf = bridge.Resize(c.slotOf, id+1)
		c.getters = bridge.Resize(c.getters, id+1)
	}
	if c.getters[id] == nil {
		c.getters[id] = bridge.NewGetter(c.world, k.component)
	}
	c.slots = append(c.slots, slot{k, c.getters[id], k.codec})
	c.slotOf[id] = int16(len(c.slots))
}

func (c *catalogue) dropKept() {
	for _, k := range c.slots[firstKept:] {
		c.slotOf[k.component.Id()] = 0
	}
	c.slots = c.slots[:firstKept]
}

// offer checks the game's components, and gives them slots in their order.
func (c *catalogue) offer(kept []Kept) error {
	c.dropKept()
	c.offered = append(c.offered[:0], kept...)
	if len(kept) > MaxKept {
		return fmt.Errorf("%d components are kept, and the limit is %d", len(kept), MaxKept)
	}
	for i, k := range kept {
		switch {
		case k.err != nil:
			return k.err
		case k.component == nil:
			return errors.New("a Kept is the zero value; make it with systems.Keep")
		case slices.ContainsFunc(kept[:i], func(earlier Kept) bool { return earlier.name == k.name }):
			return fmt.Errorf("two kept components are named %q", k.name)
		case c.slot(k.component) >= 0:
			return fmt.Errorf("the component %q is kept twice, or is one of Tendon's, which are always saved", k.name)
		}
		c.add(k)
	}
	return nil
}

func (c *catalogue) appendTo(dst []byte) []byte {
	dst = wire.AppendCount(c.appendFieldCounts(dst, 0, firstSlots), len(c.slots)-firstKept)
	for _, k := range c.slots[firstKept:] {
		dst = wire.AppendString(wire.AppendString(dst, k.name), k.codec.Form)
	}
	return c.appendFieldCounts(wire.AppendCount(dst, firstKept-firstSlots), firstSlots, firstKept)
}

// read gives slots to the offered components that the snapshot holds.
// It returns an error if the snapshot is sound but does not suit them.
func (c *catalogue) read(r *wire.Reader, version uint32) error {
	c.dropKept()
	c.readFieldCounts(r, version)
	for range r.Index(MaxKept + 1) {
		name, form := r.Text(), r.Text()
		i := slices.IndexFunc(c.offered, func(k Kept) bool { return k.name == string(name) })
		switch {
		case r.Err() != nil:
		case i < 0:
			return fmt.Errorf("the snapshot holds the component %.80q, which is not among the kept ones", name)
		case c.offered[i].codec.Form != string(form):
			return fmt.Errorf("the component %q was saved as %.200q, but its type is now %q", name, form, c.offered[i].codec.Form)
		case c.slot(c.offered[i].component) >= 0:
			r.Fail("%q is listed twice", name)
		default:
			c.add(c.offered[i])
		}
	}
	c.readFurtherFieldCounts(r, version)
	return nil
}
