package catalog

// Recognising the tags of donburi's render layers, which it does not export.

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// MaxLayer is the first render layer that is not saved.
const MaxLayer = 1 << 16

// layerOf returns the render layer whose tag this is, plus one, or else 0.
func (c *Catalog) layerOf(component donburi.IComponentType) int {
	if layer := layerInName(component); layer != 0 && c.layerTag(layer) == component {
		return layer
	}
	return 0
}

// layerInName returns the layer, plus one, that a tag is named after, or else 0. A game's own tag may have such a name too.
func layerInName(component donburi.IComponentType) int {
	digits, ok := strings.CutPrefix(component.Name(), "Layer")
	if !ok || digits == "" || len(digits) > 5 || strings.Trim(digits, "0123456789") != "" || component.Typ() != reflect.TypeFor[donburi.Tag]() {
		return 0
	}
	layer, err := strconv.Atoi(digits)
	if err == nil && layer < MaxLayer {
		return layer + 1
	}
	return 0
}

// usedLayerTag is layerTag, but returns nil for a layer that the program has never used.
func (c *Catalog) usedLayerTag(layer int) donburi.IComponentType {
	named := func(component donburi.IComponentType) bool { return layerInName(component) == layer }
	if c.layerTags[layer] == nil && !slices.ContainsFunc(donburi.AllComponentTypes(), named) {
		return nil
	}
	return c.layerTag(layer)
}

// askingForTag guards donburi's list of layers, which grows if a game's own tag has made us ask for a new one.
var askingForTag sync.Mutex

// layerTag returns the tag of a layer, which is given plus one. It has donburi create no entities on that layer, and sees what tag it asks for.
func (c *Catalog) layerTag(layer int) donburi.IComponentType {
	if tag, known := c.layerTags[layer]; known {
		return tag
	}
	askingForTag.Lock()
	defer askingForTag.Unlock()
	var world tagCatcher
	ecs.NewECS(&world).CreateMany(ecs.LayerID(layer-1), 0)
	if c.layerTags == nil {
		c.layerTags = map[int]donburi.IComponentType{}
	}
	c.layerTags[layer] = world.tag
	return world.tag
}

// tagCatcher is a world that only notes the component that it is asked to create entities with.
type tagCatcher struct {
	donburi.World
	tag donburi.IComponentType
}

func (w *tagCatcher) CreateMany(_ int, types ...donburi.IComponentType) []donburi.Entity {
	w.tag = types[0]
	return nil
}
