package snapshot

// Snapshots from releases whose components have fewer or more fields.

import (
	"strings"
	"testing"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

func TestFieldsThatAnEarlierReleaseLackedAreRestoredAsZero(t *testing.T) {
	earlier, w := newWorld(), newWorld()
	slots := storeOf(earlier).catalog
	slots.Slots[slots.Slot(components.Damping)].Codec, _ = wire.CompileFirst(components.Damping.Typ(), 1, nil)
	components.Damping.SetValue(spawn(earlier, components.Damping), components.DampingData{Linear: 1, Angular: 2})
	entry := spawn(w, components.Damping)
	components.Damping.SetValue(entry, components.DampingData{Linear: 3, Angular: 4})
	own := save(t, w)

	restore(t, w, save(t, earlier))
	if got := components.Damping.GetValue(entry); got != (components.DampingData{Linear: 1}) {
		t.Errorf("the earlier snapshot gives %+v", got)
	}
	restore(t, w, own)
	if got := components.Damping.GetValue(entry); got != (components.DampingData{Linear: 3, Angular: 4}) {
		t.Errorf("its own snapshot then gives %+v", got)
	}
}

func TestFieldsOfALaterReleaseAreRefusedOnlyIfAnEntityHasThem(t *testing.T) {
	later, w := newWorld(), newWorld()
	slots := storeOf(later).catalog
	damping := &slots.Slots[slots.Slot(components.Damping)]
	grown := *damping.Codec // all worlds share the codec
	grown.Fields++
	damping.Codec = &grown
	spawn(later)
	restore(t, w, save(t, later))
	spawn(later, components.Damping)
	if _, err := Restore(w.Donburi, save(t, later), nil); err == nil || !strings.Contains(err.Error(), "Damping with fields that this Tendon lacks") {
		t.Errorf("the error is %v", err)
	}
}
