package gallery

import "testing"

func TestTheHordeReachesTheHeroAndTheSwordCutsItDown(t *testing.T) {
	a := startWith(t, arenaScene(), newArena)
	for range 900 {
		a.Step(a.Autoplay())
	}
	if d := duel.Get(a.hero); d.Slain < 30 || d.Slain+count(a.Stage, ghoul) != d.Raised {
		t.Errorf("%d ghouls are left, with %+v", count(a.Stage, ghoul), *d)
	}
}
