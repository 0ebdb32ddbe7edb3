package systems_test

// All that a game can see of a world, as text, so that a restored world can be
// compared with one that an earlier release saved.

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// inventoryData has one field of each kind that can be kept.
type inventoryData struct {
	Open     bool
	Coins    int
	Level    uint8
	Debt     int16
	Charge   float32
	Phase    complex128
	Slots    [3]int32
	Notes    []string
	Owner    donburi.Entity
	Lost     donburi.Entity
	Outline  physics.Shape
	Map      *components.TileGrid
	Waypoint []struct{ At physics.Vec2 }
	secret   uint64
}

var (
	inventory = donburi.NewComponentType[inventoryData]().SetName("Inventory")
	boss      = donburi.NewTag().SetName("Boss")

	keptInVersion1 = []systems.Kept{keptProfile, systems.Keep("inventory", inventory), systems.Keep("boss", boss)}

	componentsOfVersion1 = []donburi.IComponentType{
		components.Position, components.Rotation, components.Velocity, components.AngularVelocity, components.Mass,
		components.Shape, components.Static, components.Sensor, components.Material, components.Acceleration,
		components.Force, components.Torque, components.GravityScale, components.Damping, components.Layers,
		components.OneWay, components.SurfaceSpeed, components.RollingResistance, components.TileMap,
		components.Joint, components.Character, inventory, boss,
	}
)

// derived is a number that is computed from the stored ones when a game asks,
// so another release may round it differently. It is printed after a "~".
type derived float64

// describe returns one line for each fact. Events keep their order. The other
// lines are sorted, because each release may list contacts in its own order.
func (p *scriptedWorld) describe() []string {
	var lines []string
	add := func(values ...any) { lines = append(lines, p.line(values...)) }

	config, stats := systems.Settings(p.World), systems.Stats(p.World)
	add("settings gravity", config.Gravity, "rate", config.TickRate, "units", config.UnitsPerMeter, "no-sleep", config.NoSleep,
		"duration", systems.TickDuration(p.World))
	add("stats tick", stats.Tick, "bodies", stats.Bodies, "awake", stats.Awake, "pairs", stats.Pairs, "contacts", stats.Contacts,
		"joints", stats.Joints, "impacts", stats.Impacts, "parked", stats.Parked)
	add("stats kinetic", derived(stats.KineticEnergy), "potential", derived(stats.PotentialEnergy), "energy", derived(stats.Energy),
		"momentum", derived(stats.Momentum.X), derived(stats.Momentum.Y), "angular", derived(stats.AngularMomentum))
	for _, contact := range systems.Contacts(p.World, nil) {
		add(contactFacts("contact", contact)...)
	}
	for _, archetype := range p.World.Archetypes() {
		for _, entity := range archetype.Entities() {
			if entry := p.World.Entry(entity); entry.HasComponent(profile) || entry.HasComponent(components.Position) || entry.HasComponent(components.Joint) {
				lines = append(lines, p.describeEntity(entry)...)
			}
		}
	}
	slices.Sort(lines)
	for _, event := range systems.Events(p.World) {
		add("event", event.Kind.String(), event)
	}
	return lines
}

func (p *scriptedWorld) describeEntity(entry *donburi.Entry) (lines []string) {
	entity := entry.Entity()
	add := func(values ...any) { lines = append(lines, p.line("entity", entity)+" "+p.line(values...)) }
	for _, component := range componentsOfVersion1 {
		switch {
		case !entry.HasComponent(component):
		case component.Typ() == reflect.TypeFor[donburi.Tag]():
			add(component.Name())
		default:
			add(component.Name(), reflect.NewAt(component.Typ(), entry.Component(component)).Elem().Interface())
		}
	}
	if entry.HasComponent(profile) {
		add("Profile", profile.GetValue(entry))
	}
	if systems.Asleep(p.World, entity) {
		add("is asleep")
	}
	if entry.HasComponent(components.Velocity) {
		halfway := systems.DrawPose(entry, 0.5)
		add("is drawn at", derived(halfway.Position.X), derived(halfway.Position.Y), derived(halfway.Rotation.Angle()))
	}
	for _, contact := range systems.Touching(p.World, entity, nil) {
		lines = append(lines, p.line(contactFacts("touching", contact)...))
	}
	return lines
}

func contactFacts(label string, c systems.Contact) []any {
	facts := []any{label, c.A, c.B, "cell", c.Cell, "kind", c.TileKind, "sensor", c.Sensor, "force", c.Force,
		"normal", derived(c.Normal.X), derived(c.Normal.Y), "depth", derived(c.Depth)}
	for _, point := range c.Points[:c.Count] {
		facts = append(facts, "point", derived(point.Position.X), derived(point.Position.Y), derived(point.Depth))
	}
	return facts
}

func (p *scriptedWorld) line(values ...any) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = p.format(reflect.ValueOf(value))
	}
	return strings.Join(words, " ")
}

// format prints every bit of a number. It leaves out a struct's zero fields, so
// that the text stays the same when a later release adds a field.
func (p *scriptedWorld) format(v reflect.Value) string {
	if v.CanInterface() {
		switch value := v.Interface().(type) {
		case derived:
			return fmt.Sprint("~", float64(value))
		case donburi.Entity:
			return p.formatEntity(value)
		case physics.Vec2:
			return fmt.Sprintf("(%v,%v)", value.X, value.Y)
		case physics.Shape:
			return p.formatShape(value)
		case *components.TileGrid:
			return p.formatGrid(value)
		}
	}
	var words []string
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if !v.Field(i).IsZero() {
				words = append(words, v.Type().Field(i).Name+":"+p.format(v.Field(i)))
			}
		}
		return "{" + strings.Join(words, " ") + "}"
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			words = append(words, p.format(v.Index(i)))
		}
		return "[" + strings.Join(words, " ") + "]"
	case reflect.Uint8: // an enum, which may gain a String method
		return fmt.Sprint(v.Uint())
	}
	return fmt.Sprint(v)
}

func (p *scriptedWorld) formatEntity(entity donburi.Entity) string {
	switch {
	case entity == donburi.Null:
		return "<null>"
	case !p.World.Valid(entity):
		return "<removed>"
	}
	return "<" + p.nameOf(entity) + ">"
}

func (p *scriptedWorld) formatShape(shape physics.Shape) string {
	if shape.Err() != nil {
		return "invalid"
	}
	var parts []any
	for i := range shape.NumParts() {
		part := shape.Part(i)
		vertices := make([]physics.Vec2, part.NumVertices())
		for j := range vertices {
			vertices[j] = part.Vertex(j)
		}
		parts = append(parts, vertices, "radius", part.Radius())
	}
	return p.line(parts...)
}

func (p *scriptedWorld) formatGrid(grid *components.TileGrid) string {
	columns, rows := grid.Size()
	facts := []any{columns, "by", rows, "of", grid.CellSize()}
	for i := range columns * rows {
		cell := components.Cell{Column: i % columns, Row: i / columns}
		if tile := grid.At(cell); tile != (components.Tile{}) {
			facts = append(facts, fmt.Sprintf("%d,%d", cell.Column, cell.Row), tile)
		}
	}
	return p.line(facts...)
}

// sameLine reports whether two lines are equal, but for the rounding of derived numbers.
func sameLine(a, b string) bool {
	return slices.EqualFunc(strings.Fields(a), strings.Fields(b), func(a, b string) bool {
		if a == b || a[0] != '~' || b[0] != '~' {
			return a == b
		}
		x, y := must(strconv.ParseFloat(a[1:], 64)), must(strconv.ParseFloat(b[1:], 64))
		return math.Abs(x-y) <= 1e-9*max(1, math.Abs(y))
	})
}
