package bridge

// How a feature that stands on top of the engine is stepped, saved and restored.

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
)

// Feature names a feature, and is the order in which features are stepped. Its value is part of the stored form.
type Feature uint8

// The features.
const (
	Carving Feature = iota
	Navigation
	Liquids // before SoftBodies, so that its push on one arrives in the same tick
	SoftBodies
	FeatureCount
)

// FeatureComponents is the most components that one feature may have.
const FeatureComponents = 8

// FeatureDef describes a feature to the bridge.
type FeatureDef struct {
	// Components are saved like Tendon's others, so they must be plain data. Their order is part of the stored form.
	Components []donburi.IComponentType
	// New makes a world's Extension. It is nil if the feature has no state but its components.
	New func(*World) Extension
	// Automatic has New called as soon as an entity has one of the Components. Otherwise [World.Extension] calls it.
	Automatic bool
}

var features [FeatureCount]FeatureDef

// Register describes a feature. Its package calls it while the program is initialised.
func Register(f Feature, def FeatureDef) { features[f] = def }

// Components returns those that the feature has registered.
func (f Feature) Components() []donburi.IComponentType { return features[f].Components }

// Extension is what one feature keeps for one world.
type Extension interface {
	// Save appends all that bears on the ticks to come, to a state that is empty. It changes nothing, and appends
	// nothing if the extension is as good as new. Hash covers the state, so it must be the same on every peer.
	Save(state *ExtensionState)
	// Check says why Restore cannot take a state, which may be forged. It changes nothing. Of the state's
	// entities, only their number is known yet. Restore must survive any entities, and any values of the components.
	Check(state *ExtensionState) error
	// Restore replaces what the extension holds, once the components and the engine are restored.
	// An empty state makes it as good as new. It must copy what it keeps.
	Restore(state *ExtensionState)
}

// Stepper is an Extension that takes part in each tick that is not paused.
type Stepper interface {
	// BeforeEdits may write components, which the engine reads next.
	BeforeEdits()
	// BeforeIntegrate sees an engine that agrees with the components, and may push its bodies.
	BeforeIntegrate()
	// AfterResolve sees the tick's results and events. What it writes to a body's components is an edit for the next tick.
	AfterResolve()
}

// ExtensionState is an Extension's state as plain data. Entities and shapes differ
// between worlds, so Data never holds them: it holds their places in the two lists, or relies on their order.
type ExtensionState struct {
	Data     []byte
	Entities []donburi.Entity
	Shapes   []physics.Shape
}

// Empty reports whether the state holds nothing.
func (s *ExtensionState) Empty() bool { return len(s.Data)+len(s.Entities)+len(s.Shapes) == 0 }

// Reset empties the state, and keeps its memory.
func (s *ExtensionState) Reset() {
	*s = ExtensionState{s.Data[:0], s.Entities[:0], Resize(s.Shapes, 0)}
}

// extensions are those that a world has needed so far.
type extensions struct {
	made       [FeatureCount]Extension
	followed   ExtensionState // kept only to be used again
	archetypes int            // how many of donburi's have been searched for the features' components
}

// Extension returns a feature's Extension for this world, and makes it if need be. It is nil if the feature has none.
func (w *World) Extension(f Feature) Extension {
	if w.extensions.made[f] == nil && features[f].New != nil {
		w.extensions.made[f] = features[f].New(w)
	}
	return w.extensions.made[f]
}

// Extended returns a feature's Extension if this world has needed it, and otherwise nil.
func (w *World) Extended(f Feature) Extension { return w.extensions.made[f] }

// Engine returns the simulation. Keep it no longer than a tick, and keep none of its ids: a restore or a compaction replaces them.
func (w *World) Engine() *engine.World { return w.engine }

// ExtensionStates has the state of each feature.
type ExtensionStates [FeatureCount]ExtensionState

// Save sets the states to those of a world.
func (s *ExtensionStates) Save(w *World) {
	for f, e := range w.extensions.made {
		s[f].Reset()
		if e != nil {
			e.Save(&s[f])
		}
	}
}

// Restore gives the states to a world, with each entity replaced by what follow returns for it.
func (s *ExtensionStates) Restore(w *World, follow func(donburi.Entity) donburi.Entity) {
	state := &w.extensions.followed
	for f := range FeatureCount {
		*state = ExtensionState{s[f].Data, state.Entities[:0], s[f].Shapes}
		for _, entity := range s[f].Entities {
			state.Entities = append(state.Entities, follow(entity))
		}
		w.RestoreExtension(f, state)
	}
}

// RestoreExtension gives a feature a state that it has saved or checked.
func (w *World) RestoreExtension(f Feature, state *ExtensionState) {
	if !state.Empty() || w.Extended(f) != nil {
		w.Extension(f).Restore(state)
	}
}

// findExtensions makes the automatic extensions whose components have come into use.
func (w *World) findExtensions() {
	all := w.Donburi.Archetypes()
	for _, archetype := range all[w.extensions.archetypes:] {
		for f, def := range features {
			if def.Automatic && slices.ContainsFunc(def.Components, archetype.Layout().HasComponent) {
				w.Extension(Feature(f))
			}
		}
	}
	w.extensions.archetypes = len(all)
}

// stepExtensions calls one of Stepper's methods on each extension that has it.
func (w *World) stepExtensions(step func(Stepper)) {
	for _, e := range w.extensions.made {
		if stepper, ok := e.(Stepper); ok {
			step(stepper)
		}
	}
}
