package tiled

// Applying properties to the settings of a body.

import (
	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/physics"
)

// apply returns s with what the properties say, also those inside a class called physics or body.
func (r *reader) apply(s setting.Settings, properties Properties) setting.Settings {
	if !r.spend(&r.Lookups, int64(len(properties)), Error{File: r.file, Place: r.place}) {
		return s
	}
	for _, p := range properties {
		if p.key == "physics" || p.key == "body" {
			s = r.apply(s, p.Members)
		}
	}
	list := setting.Over(s)
	for _, p := range properties {
		fault := list.Take(p.key, p.Value)
		switch {
		case fault.Wanted == "":
		case fault.Reserved && !r.gamesOwn && p.Class == "":
			r.refuse(r.placeOf(p), "%s", fault.Describe(p.Name, p.Value))
		case len(r.passedOver) < maxPassedOver:
			r.passedOver = append(r.passedOver, passedOver{p, fault})
		}
	}
	return list.Settings()
}

func (r *reader) placeOf(p Property) Error { return Error{File: p.file, Line: p.line, Place: r.place} }

// maxPassedOver bounds the warnings about one object or tile.
const maxPassedOver = 16

// passedOver is a property with the name of a setting, whose value shows that it is the game's.
type passedOver struct {
	Property
	fault setting.Fault
}

// leaveToGame says whether the thing that is read next has a class or a name from the game,
// so that its properties may mean something else. Call finish with whether it became solid:
// there, such a property may also be a typing error, so it is reported.
func (r *reader) leaveToGame(own bool) (finish func(solid bool)) {
	r.gamesOwn = own
	return func(solid bool) {
		for _, p := range r.passedOver {
			if solid {
				r.skip(r.placeOf(p.Property), "%s", p.fault.LeftToGame(p.Name, p.Value))
			}
		}
		r.gamesOwn, r.passedOver = false, r.passedOver[:0]
	}
}

// saidBy returns what the properties say by themselves.
func (r *reader) saidBy(properties Properties) setting.Settings {
	return r.apply(setting.Standard(), properties)
}

// applyFlipped is apply for the properties of a tile, whose solid side is mirrored with it.
func (r *reader) applyFlipped(s setting.Settings, properties Properties, flip Flip) setting.Settings {
	s = r.apply(s, properties)
	if up := (physics.Vec2{Y: -1}); flip.apply(up) != up && r.saidBy(properties).OneWay {
		s.Side = flip.apply(up)
	}
	return s
}

// tileSettings returns the settings of a tile in a layer, before those of its shapes.
func (r *reader) tileSettings(l *Layer, shown look, properties Properties) setting.Settings {
	return r.applyFlipped(r.applyFlipped(l.settings, shown.tile.set.properties, shown.flip), properties, shown.flip)
}
