package physics

// One copy of each geometry, so that equal shapes are equal pointers. The
// table holds its entries weakly, and no result depends on what is in it.

import (
	"maps"
	"runtime"
	"slices"
	"sync"
	"weak"
)

var table = struct {
	sync.RWMutex
	byKey  map[string]weak.Pointer[geometry]
	peak   int                                 // the greatest length of byKey
	byHash map[uint64][]weak.Pointer[geometry] // the large shapes, whose bytes would take too long to read
}{byKey: map[string]weak.Pointer[geometry]{}, byHash: map[uint64][]weak.Pointer[geometry]{}}

func interned(key []byte) (Shape, bool) {
	table.RLock()
	defer table.RUnlock()
	g := table.byKey[string(key)].Value()
	return Shape{g}, g != nil
}

func intern(key []byte, g *geometry) Shape {
	table.Lock()
	defer table.Unlock()
	if first := table.byKey[string(key)].Value(); first != nil {
		return Shape{first}
	}
	name := string(key)
	table.byKey[name] = weak.Make(g)
	table.peak = max(table.peak, len(table.byKey))
	runtime.AddCleanup(g, forget, name)
	return Shape{g}
}

func forget(key string) {
	table.Lock()
	defer table.Unlock()
	if table.byKey[key].Value() == nil {
		delete(table.byKey, key)
	}
	table.byKey, table.peak = shrunk(table.byKey, table.peak)
}

// shrunk returns a map and its greatest length, or a copy if it has lost most of its entries. Go's maps never give memory back.
func shrunk[K comparable, V any](m map[K]V, peak int) (map[K]V, int) {
	if peak < 1024 || len(m) > peak/4 {
		return m, peak
	}
	return maps.Collect(maps.All(m)), len(m)
}

// internLarge returns the shape of more than fewParts parts. The list of them may be nil.
func internLarge(set partSet, parts []Shape) Shape {
	table.Lock()
	defer table.Unlock()
	for _, entry := range table.byHash[set.hash] {
		if first := entry.Value(); first != nil && sameParts(&first.large.root, &set.root) {
			return Shape{first}
		}
	}
	g := &geometry{parts: parts, bounds: set.root.bounds, area: set.area.value(), large: &largeShape{partSet: set}}
	table.byHash[set.hash] = append(table.byHash[set.hash], weak.Make(g))
	runtime.AddCleanup(g, forgetLarge, set.hash)
	return Shape{g}
}

func forgetLarge(hash uint64) {
	table.Lock()
	defer table.Unlock()
	table.byHash[hash] = slices.DeleteFunc(table.byHash[hash], func(entry weak.Pointer[geometry]) bool { return entry.Value() == nil })
	if len(table.byHash[hash]) == 0 {
		delete(table.byHash, hash)
	}
}
