package engine

import (
	"testing"
	"unsafe"

	"github.com/tendon2d/tendon/systems/internal/fetch"
)

func TestFieldsLieInTheCacheLinesThatAreFetchedForThem(t *testing.T) {
	if unsafe.Sizeof(uintptr(0)) != 8 {
		t.Skip("the layout is tuned for 64-bit machines")
	}
	var b Body
	var d details
	var c contact
	for name, field := range map[string]struct{ offset, lines uintptr }{
		"Character": {unsafe.Offsetof(b.Character), flagLines},
		"path":      {unsafe.Offsetof(b.path), pathLines},
		"origin":    {unsafe.Offsetof(b.origin) + 16, pathLines},
		"State":     {unsafe.Offsetof(b.State), stateLines},
		"Row":       {unsafe.Offsetof(b.Row), stateLines},
		"convex":    {unsafe.Offsetof(b.convex), driveLines},
		"local":     {unsafe.Offsetof(b.local), boxLines},
		"links":     {unsafe.Offsetof(b.links), linkLines},
		"still":     {unsafe.Offsetof(d.still), sleepLines},
		"Owner":     {unsafe.Offsetof(b.Owner), driveLines},
		"pulledTo":  {unsafe.Offsetof(d.pulledTo), pushLines},
		"Def":       {unsafe.Offsetof(d.Def), surfaceLines},
		"allowance": {unsafe.Offsetof(c.allowance), forceLines},
		"forces":    {unsafe.Offsetof(c.forces), forceLines},
		"key":       {unsafe.Offsetof(c.key), contactLines},
	} {
		if line := field.offset / fetch.Line; field.lines>>line&1 == 0 {
			t.Errorf("%s is in line %d", name, line)
		}
	}
	if unsafe.Sizeof(b)%fetch.Line != 0 || unsafe.Sizeof(d)%fetch.Line != 0 || unsafe.Sizeof(c)%fetch.Line != 0 {
		t.Errorf("a body takes %d + %d bytes and a contact %d; fill them to whole lines", unsafe.Sizeof(b), unsafe.Sizeof(d), unsafe.Sizeof(c))
	}
}
