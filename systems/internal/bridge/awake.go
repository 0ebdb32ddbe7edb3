package bridge

// Why an entity is awake.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/island"
)

// WhyAwake returns the reason, with the value of an island.Reason, the entity that it is about, and the size of the island.
func (w *World) WhyAwake(entity donburi.Entity) (reason uint8, cause donburi.Entity, members int) {
	why := w.engine.Islands.WhyAwake(w.objectOf(w.Owner(entity)).Body)
	if w.Config.NoSleep && why.Reason != island.NotAwake {
		why.Reason, why.Owner = island.SleepOff, uint64(donburi.Null)
	}
	return uint8(why.Reason), donburi.Entity(why.Owner), why.Members
}
