package physics

// One copy of each geometry, so that equal shapes are equal pointers. The
// table holds its entries weakly, and no result depends on what is in it.

import (
	"runtime"
	"sync"
	"weak"
)

var table = struct {
	sync.RWMutex
	byKey map[string]weak.Pointer[geometry]
}{byKey: map[string]weak.Pointer[geometry]{}}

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
	runtime.AddCleanup(g, forget, name)
	return Shape{g}
}

func forget(key string) {
	table.Lock()
	defer table.Unlock()
	if table.byKey[key].Value() == nil {
		delete(table.byKey, key)
	}
}
