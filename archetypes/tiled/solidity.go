package tiled

// The rule for what is solid.

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tendon2d/tendon/physics"
)

// solidity is what a layer says about the things in it. A layer where all is
// solid is ordinary, and has that in its settings.
type solidity uint8

const (
	ordinary     solidity = iota
	scenery               // by its name or parallax; an object's properties can still make it solid
	nothingSolid          // by a property or an option
)

// Words that give a layer or an object its role, each also in the plural.
const (
	solidWords   = "collision collider collide solid"
	groundWords  = solidWords + " ground floor wall ceiling platform slope ramp terrain obstacle"
	sceneryWords = "background decoration decor deco"
	zoneWords    = "trigger sensor zone spawn path route"
	denyingWords = "no non not"
)

// called reports whether one of the names has one of the words in it.
func called(words string, names ...string) bool {
	list := strings.Fields(words)
	return slices.ContainsFunc(splitWords(strings.Join(names, " ")), func(word string) bool {
		return slices.Contains(list, word) || slices.Contains(list, strings.TrimSuffix(word, "s"))
	})
}

// splitWords returns the words of a name in lower case. "LeftWall_2" has left and wall.
func splitWords(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, letter := range name {
		if unicode.IsUpper(letter) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(letter))
		previous = letter
	}
	return strings.FieldsFunc(spaced.String(), func(letter rune) bool { return !unicode.IsLetter(letter) })
}

// decideSolidity settles a layer or group. An option outranks every property,
// and a property every name; among equals the innermost wins.
func (r *reader) decideSolidity(l, group *Layer, own Properties) {
	l.solidity, l.decidedBy = group.solidity, group.decidedBy
	l.ground = group.ground || called(groundWords, l.Name, l.Class) && !called(zoneWords, l.Name, l.Class)
	l.zones = group.zones || called(zoneWords, l.Name, l.Class)
	decide := func(by authority, solid answer, kind solidity) {
		if by >= l.decidedBy {
			l.decidedBy, l.settings.solid, l.solidity = by, solid, kind
		} else {
			l.settings.solid = group.settings.solid
		}
	}
	obey := func(by authority, solid bool) {
		if solid {
			decide(by, yes, ordinary)
		} else {
			decide(by, no, nothingSolid)
		}
	}
	key, overridden := keyFor(r.options.Solid, l.Name)
	switch said := r.saidBy(own).solid; {
	case overridden:
		r.overrides[key] = true
		obey(byOption, r.options.Solid[key])
	case said != unsaid:
		obey(byProperty, said == yes)
	case called(solidWords, l.Name, l.Class) && !called(denyingWords, l.Name, l.Class):
		decide(byName, yes, ordinary)
	case called(solidWords+" "+sceneryWords, l.Name, l.Class), l.Parallax != physics.Vec2{X: 1, Y: 1}:
		decide(byName, unsaid, scenery)
	}
}

// authority ranks the ways of deciding a layer's solidity.
type authority uint8

const (
	byName authority = iota
	byProperty
	byOption
)

func (r *reader) reportScenery(l *Layer) {
	r.skip(l.place, "its name or parallax makes the layer decoration, so its shapes do not collide; set its property solid to say which is meant")
}

// tileSettings returns the settings of a tile in a layer, before those of its shapes.
func (r *reader) tileSettings(l *Layer, shown look, properties Properties) settings {
	return r.applyFlipped(r.applyFlipped(l.settings, shown.tile.set.properties, shown.flip), properties, shown.flip)
}

// drawnSettings returns the settings of an object that is not a tile, and whether it collides.
func (r *reader) drawnSettings(o *Object, open bool) (s settings, collides bool) {
	l := o.Layer
	s, own := r.apply(l.settings, o.Properties), r.saidBy(o.Properties)
	anonymous, zone := o.Name == "" && o.Class == "", called(zoneWords, o.Name, o.Class)
	switch {
	case l.solidity == nothingSolid || s.solid == no:
		return s, false
	case s.solid == yes || own.mentioned:
		return s, true
	case l.solidity == scenery:
		r.reportScenery(l)
		return s, false
	case !zone && called(groundWords, o.Name, o.Class), !zone && !l.zones && (anonymous || l.ground):
		return s, true
	}
	s.sensor = true
	return s, !open
}
