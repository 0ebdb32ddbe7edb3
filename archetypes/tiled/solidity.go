package tiled

// The rule for what is solid.

import (
	"github.com/tendon2d/tendon/archetypes/internal/naming"
	"github.com/tendon2d/tendon/archetypes/internal/setting"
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

// authority ranks the ways of deciding a layer's solidity.
type authority uint8

const (
	byName authority = iota
	byProperty
	byOption
)

// decideSolidity settles a layer or group. An option outranks every property,
// and a property every name; among equals the innermost wins.
func (r *reader) decideSolidity(l, group *Layer, own Properties) {
	words := naming.Of(l.Name, l.Class)
	l.solidity, l.decidedBy = group.solidity, group.decidedBy
	l.ground = group.ground || words.Has(naming.Ground)
	// "Collision zones" are walls, but "collision triggers" are not.
	l.zones = words.Has(naming.Trigger) || !words.SaySolid() && (group.zones || words.Has(naming.Zone))
	l.triggers = words.Has(naming.Trigger) && (words.SaySolid() || group.settings.Collides == setting.Yes) || group.triggers
	decide := func(by authority, collides setting.Answer, kind solidity) {
		if by >= l.decidedBy {
			l.decidedBy, l.settings.Collides, l.solidity = by, collides, kind
		} else {
			l.settings.Collides = group.settings.Collides
		}
	}
	obey := func(by authority, solid bool) {
		if solid {
			decide(by, setting.Yes, ordinary)
		} else {
			decide(by, setting.No, nothingSolid)
		}
	}
	key, overridden := naming.Find(r.options.Solid, l.Name)
	switch said := r.saidBy(own).Collides; {
	case overridden:
		r.overrides[key] = true
		obey(byOption, r.options.Solid[key])
		l.settings.Blocks = r.options.Solid[key]
	case said != setting.Unsaid:
		obey(byProperty, said == setting.Yes)
	case words.SaySolid():
		decide(byName, setting.Yes, ordinary)
	case words.SayScenery(), l.Parallax != physics.Vec2{X: 1, Y: 1}:
		decide(byName, setting.Unsaid, scenery)
	}
}

func (r *reader) reportScenery(l *Layer) {
	r.skip(l.place, "its name or parallax makes the layer decoration, so its shapes do not collide; set its property solid to say which is meant")
}

// drawnSettings returns the settings of an object that is not a tile, and whether it collides.
func (r *reader) drawnSettings(o *Object, open bool) (s setting.Settings, collides bool) {
	l := o.Layer
	s, own := r.apply(l.settings, o.Properties), r.saidBy(o.Properties)
	switch {
	case l.solidity == nothingSolid || s.Collides == setting.No:
		return s, false
	case l.solidity == scenery && s.Collides != setting.Yes && !own.Mentioned:
		r.reportScenery(l)
		return s, false
	}
	words := naming.Of(o.Name, o.Class)
	anonymous := o.Name == "" && o.Class == ""
	named := s.Named(l.zones || words.Has(naming.Zone), anonymous || own.Firm || l.ground || words.Has(naming.Ground))
	isPath := open && named.Sensor && !s.Sensor
	return named, !isPath
}
