package bridge

// The order of the stages.

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
)

func TestAStageOutOfOrderPanicsAndNamesTheOneBefore(t *testing.T) {
	for want, play := range map[string]func(w *World){
		"Broadphase ran after nothing": func(w *World) { w.Broadphase() },
		"Rewind ran after Broadphase":  func(w *World) { w.Integrate(false); w.Broadphase(); w.Rewind() },
		"Broadphase ran after Gravity": func(w *World) { w.Integrate(true); w.Gravity(); w.Broadphase() },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("the panic is %q", got)
				}
			}()
			w, _ := configure(donburi.NewWorld())
			play(w)
		})
	}
}

func TestAShortListOfStagesEndsItsTickFromTheSecondOn(t *testing.T) {
	w, _ := configure(donburi.NewWorld())
	for tick := range 3 {
		w.Gravity()
		if !w.InTick() {
			t.Errorf("tick %d: Gravity did not begin it", tick)
		}
		w.Integrate(false)
		if ended := !w.InTick(); ended != (tick > 0) {
			t.Errorf("tick %d: the tick has ended: %t", tick, ended)
		}
	}
}
