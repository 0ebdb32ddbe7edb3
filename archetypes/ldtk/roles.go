package ldtk

// What layers and IntGrid values mean, by their names and the options.

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tendon2d/tendon/archetypes/internal/naming"
	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/archetypes/ldtk/internal/schema"
	"github.com/tendon2d/tendon/components"
)

// Words that give a value its role, each also in the plural.
const (
	ladderWords = "ladder vine climbable"
	waterWords  = "water sea ocean lake river pool"
	hazardWords = "lava acid poison spike hazard damage hurt kill death deadly checkpoint exit goal"
	oneWayWords = "oneway semisolid jumpthrough jumpthru passthrough"
	emptyWords  = "empty air sky none walkable shadow biome"
)

// role is what a name says that something is.
type role uint8

const (
	unnamed role = iota
	decoration
	ground
	ice
	oneWay
	sensor
	ladder
	water
)

// roleOf returns the first role that fits, so "water trigger" is water and "ice wall" is ice.
func roleOf(name string) role {
	words := naming.Of(name)
	isGround := naming.Head(name).Has(naming.Ground) // as a "sky platform" and a "sea wall" are
	switch {
	case saysOneWay(name):
		return oneWay
	case saysScenery(words):
		return decoration
	case words.Has(naming.Denial): // "not walkable" does not say what it is
		return unnamed
	case words.Has(emptyWords) && !isGround:
		return decoration
	case words.SaySolid() && !words.Has(naming.Trigger) && !words.Has("ice"):
		return ground
	case words.Has(ladderWords):
		return ladder
	case words.Has(hazardWords):
		return sensor
	case words.Has(waterWords) && !isGround:
		return water
	case words.Has(naming.Zone):
		return sensor
	case words.Has("ice"):
		return ice
	case words.Has(naming.Ground):
		return ground
	}
	return unnamed
}

// saysOneWay looks past the breaks between words, as there are many ways to write "one way".
func saysOneWay(name string) bool {
	key := naming.Key(name)
	return slices.ContainsFunc(strings.Fields(oneWayWords), func(word string) bool { return strings.Contains(key, word) })
}

func saysScenery(words naming.Words) bool {
	return words.SayScenery() || words.Has("bg") && !words.SaySolid()
}

// tile returns the tile for a value with the role.
func (r role) tile() components.Tile {
	tile := components.Tile{Form: components.TileSolid}
	switch r {
	case decoration:
		return components.Tile{}
	case ice:
		tile.HasMaterial = true // with no friction
	case oneWay:
		tile.OneWay = true
	case sensor, ladder, water:
		tile.Sensor = true
	}
	return tile
}

// layerDef is a layer's definition, with what follows from it.
type layerDef struct {
	schema.LayerDef
	words   naming.Words
	role    role
	solid   setting.Answer // as Options.Solid says
	scenery bool           // by its name or parallax
	names   map[int32]string
	roles   map[int32]role
}

func (r *reader) readLayerDef(saved schema.LayerDef) *layerDef {
	def := &layerDef{LayerDef: saved, words: naming.Of(saved.Name), role: roleOf(saved.Name), names: map[int32]string{}, roles: map[int32]role{}}
	if max(math.Abs(def.ParallaxX), math.Abs(def.ParallaxY), math.Abs(def.TilePivotX), math.Abs(def.TilePivotY)) > 1 {
		r.refuse(r.within(Error{File: r.file}, "layer", def.Name, ""), "its parallax factors and tile pivot must be within ±1")
	}
	def.scenery = def.role == decoration || def.ParallaxX != 0 || def.ParallaxY != 0
	if key, found := naming.Find(r.options.Solid, def.Name); found {
		def.solid = setting.AnswerOf(r.options.Solid[key])
	}
	if def.role == decoration {
		def.role = unnamed // for when an option makes it collide
	}
	groups := map[int]role{}
	for _, group := range saved.Groups {
		groups[group.UID] = roleOf(group.Name)
	}
	for _, value := range saved.Values {
		def.names[value.Value] = value.Name
		def.roles[value.Value] = cmp.Or(roleOf(value.Name), groups[value.Group])
	}
	return def
}

// collides reports whether the things in the layer collide by default.
func (d *layerDef) collides() bool {
	return d.solid == setting.Yes || d.solid == setting.Unsaid && !d.scenery
}

// keys returns the keys of Options.Values that stand for a value, the most exact first.
func (d *layerDef) keys(value int32) []string {
	name, number := d.names[value], strconv.Itoa(int(value))
	return []string{d.Name + "." + cmp.Or(name, number), d.Name + "." + number, name, number}
}

// reportUnusedOptions finds the keys that name nothing in the project, which are probably misspelt.
func (r *reader) reportUnusedOptions() {
	layers, values := map[string]bool{}, map[string]bool{}
	for _, def := range r.layerDefs {
		layers[strings.ToLower(def.Name)] = true
		for value := range def.names {
			for _, key := range def.keys(value) {
				values[strings.ToLower(key)] = true
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(r.options.Solid)) {
		if !layers[strings.ToLower(key)] {
			r.skip(Error{File: r.file}, "Options.Solid names %q, and the project has no such layer", key)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(r.options.Values)) {
		if !values[strings.ToLower(key)] {
			r.skip(Error{File: r.file}, "Options.Values names %q, and the project has no such value", key)
		}
	}
}
