package liquid

// Making the store agree with the components.

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/collider"
)

type reading struct {
	rows     []bridge.Row
	reported map[donburi.Entity]string // the component for which an entity has been reported
	// smallest and largest are the particle sizes of the active liquids.
	smallest, largest float64
}

// flaw is a bad value. It is put into words only when it is first reported.
type flaw struct {
	component, reason string
	value             float64
	low, high         float64 // the limits on the value, if they differ
}

func outside(component, name string, value, low, high float64) flaw {
	if value >= low && value <= high {
		return flaw{}
	}
	return flaw{component, name, value, low, high}
}

func (f *flaw) found() bool { return f.component != "" }

func (f *flaw) fault(entity donburi.Entity) bridge.Fault {
	fault := bridge.Fault{Entity: entity, Component: f.component, Value: "value", Reason: f.reason}
	if f.low != f.high {
		fault.Value, fault.Reason = fmt.Sprint(f.value), fmt.Sprintf("%s must be from %g to %g", f.reason, f.low, f.high)
	}
	return fault
}

// entryOf returns that of an entity with a Liquid, or nil.
func entryOf(w *bridge.World, entity donburi.Entity) *donburi.Entry {
	if !w.Entities.Alive(entity) {
		return nil
	}
	if entry := w.Donburi.Entry(entity); entry.HasComponent(components.Liquid) {
		return entry
	}
	return nil
}

// readSettings reads the components of an entry with a Liquid.
func readSettings(w *bridge.World, entry *donburi.Entry) (settings, flaw) {
	if components.Liquid.Get(entry) == nil {
		return settings{}, flaw{component: "Liquid", reason: "it is nil; give Set a pointer to a value, or use SetValue"}
	}
	if entry.HasComponent(components.Shape) {
		return settings{}, flaw{component: "Shape", reason: "a Liquid must have none; the shape that it fills is its LiquidShape"}
	}
	data, layers, meter := components.Liquid.GetValue(entry), bridge.ValueOf(entry, components.Layers), w.Config.UnitsPerMeter
	own := settings{
		filter:       collider.Filter{In: max(layers.In, 1), Ignore: layers.Ignore, Group: layers.Group},
		gravityScale: 1, neverSleeps: entry.HasComponent(components.NeverSleep),
	}
	if entry.HasComponent(components.GravityScale) {
		own.gravityScale = bridge.ValueOf(entry, components.GravityScale)
	}
	own.Size = cmp.Or(data.ParticleSize, defaultSize*meter)
	own.Density = cmp.Or(data.Density, bridge.ValueOf(entry, components.Density), defaultDensity)
	own.Viscosity = cmp.Or(data.Viscosity, own.WaterViscosity(earthGravity*meter))
	return own, cmp.Or(
		outside("Liquid", "its ParticleSize", own.Size, leastSize*meter, mostSize*meter),
		outside("Liquid", "its Density", own.Density, leastDensity, mostDensity),
		outside("Liquid", "for this ParticleSize, its Viscosity", own.Viscosity, 0, own.MostViscosity(mostStepRate)),
		outside("GravityScale", "it", own.gravityScale, -mostGravityScale, mostGravityScale),
	)
}

// checkStart says why an entry's LiquidShape cannot be filled, with so many drops in the world.
func checkStart(entry *donburi.Entry, size float64, total int) flaw {
	shape := bridge.ValueOf(entry, components.LiquidShape)
	if shape == (physics.Shape{}) {
		return flaw{}
	}
	longest := func(v physics.Vec2) float64 { return max(math.Abs(v.X), math.Abs(v.Y)) }
	return cmp.Or(
		checkFill("LiquidShape", shape, size, total),
		outside("Position", "the size of each part", longest(bridge.ValueOf(entry, components.Position)), 0, bridge.MaxCoordinate),
		outside("Velocity", "the size of each part", longest(bridge.ValueOf(entry, components.Velocity)), 0, bridge.MaxSpeed),
		outside("Rotation", "it", bridge.ValueOf(entry, components.Rotation), -bridge.MaxAngle, bridge.MaxAngle),
	)
}

// checkFill says why a shape cannot be filled with particles of some size, with so many drops in the world.
func checkFill(component string, shape physics.Shape, size float64, total int) flaw {
	switch {
	case shape.Err() != nil:
		return flaw{component: component, reason: shape.Err().Error()}
	case shape.Area() == 0:
		return flaw{component: component, reason: "the shape has no area to fill"}
	}
	return cmp.Or(
		outside(component, "the number of particles in the world", float64(total)+math.Round(shape.Area()/float64(size*size)), 0, MaxDrops),
		outside(component, "the shape's height in particles", shape.Bounds(physics.Pose{}).Size().Y/size, 0, MaxDrops),
	)
}

// Refresh implements [bridge.Fluid].
func (s *store) Refresh() { s.readEdits() }

// readEdits drops the liquids whose entities have gone, reads the settings of the rest, and fills the new ones.
func (s *store) readEdits() {
	s.removeDead()
	s.smallest, s.largest = math.Inf(1), 0
	for i := range s.liquids {
		l := &s.liquids[i]
		l.settings, l.active = s.admit(s.world.Donburi.Entry(l.entity), false)
		if !l.active {
			l.settings = settings{}
		}
	}

	s.rows = s.rows[:0]
	for _, archetype := range s.world.Donburi.Archetypes() {
		if archetype.Count() == 0 || !archetype.Layout().HasComponent(components.Liquid) {
			continue
		}
		for _, entity := range archetype.Entities() {
			if s.find(entity) == nil {
				s.rows = append(s.rows, bridge.Row{Serial: s.world.Entities.Serial(entity), Entity: entity})
			}
		}
	}
	bridge.SortByCreation(s.rows)
	for _, row := range s.rows {
		entry := s.world.Donburi.Entry(row.Entity)
		if own, ok := s.admit(entry, true); ok {
			l := liquid{entity: row.Entity, settings: own, active: true, drops: s.firstDrops(entry, own.Size, MaxDrops-s.total, nil)}
			s.index[l.entity] = int32(len(s.liquids))
			s.liquids = append(s.liquids, l)
			s.total += len(l.drops)
		}
	}
}

// readSettingsQuietly gives restored liquids their settings, for queries. The next readEdits reports any bad value.
func (s *store) readSettingsQuietly() {
	for i := range s.liquids {
		l := &s.liquids[i]
		if entry := entryOf(s.world, l.entity); entry != nil && !entry.HasComponent(components.Disabled) {
			own, bad := readSettings(s.world, entry)
			l.settings, l.active = own, !bad.found()
		}
	}
}

// admit returns an entry's settings and whether it takes part. It reports a bad value once.
func (s *store) admit(entry *donburi.Entry, isNew bool) (settings, bool) {
	if entry.HasComponent(components.Disabled) {
		return settings{}, false
	}
	own, bad := readSettings(s.world, entry)
	if !bad.found() && s.largest > 0 {
		bad = outside("Liquid", "beside the world's other liquids, its ParticleSize", own.Size, s.largest/mostSizeRatio, s.smallest*mostSizeRatio)
	}
	if !bad.found() && isNew {
		bad = checkStart(entry, own.Size, s.total)
	}
	entity := entry.Entity()
	if !bad.found() {
		delete(s.reported, entity)
		s.smallest, s.largest = min(s.smallest, own.Size), max(s.largest, own.Size)
	} else if s.reported[entity] != bad.component {
		s.reported[entity] = bad.component
		s.world.Particles().Note(bad.fault(entity))
	}
	return own, !bad.found()
}

func (s *store) removeDead() {
	maps.DeleteFunc(s.reported, func(entity donburi.Entity, _ string) bool { return entryOf(s.world, entity) == nil })
	dead := func(l liquid) bool { return entryOf(s.world, l.entity) == nil }
	if !slices.ContainsFunc(s.liquids, dead) {
		return
	}
	s.renumbered = s.renumbered[:0]
	living := int32(0)
	for i := range s.liquids {
		s.renumbered = append(s.renumbered, living)
		if dead(s.liquids[i]) {
			s.remove(&s.liquids[i], func(*drop) bool { return true })
		} else {
			living++
		}
	}
	for i := range s.zones {
		z := &s.zones[i]
		s.pools[z.pool].disturbed = s.pools[z.pool].disturbed || dead(s.liquids[z.liquid])
		z.liquid = s.renumbered[z.liquid]
	}
	s.liquids = slices.DeleteFunc(s.liquids, dead)
	s.reindex()
	s.wakeDisturbed()
}
