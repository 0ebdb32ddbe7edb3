package debugdraw

// The panel of figures.

import (
	"fmt"
	"strings"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// Sizes in pixels. The letters are those of ebitenutil's font.
const (
	statsMargin  = 4
	letterWidth  = 6
	letterHeight = 16
)

func statsText(s systems.TickStats) string {
	return fmt.Sprintf("tick %d  bodies %d  awake %d  joints %d\n"+
		"pairs %d  contacts %d  impacts %d  parked %d\n"+
		"energy %.5g  kinetic %.5g\n"+
		"momentum (%.4g, %.4g)  angular %.4g",
		s.Tick, s.Bodies, s.Awake, s.Joints,
		s.Pairs, s.Contacts, s.Impacts, s.Parked,
		s.Energy, s.KineticEnergy,
		s.Momentum.X, s.Momentum.Y, s.AngularMomentum)
}

// statsPanel darkens the corner of the screen behind text.
func (r *Renderer) statsPanel(text string) {
	width, height := 0, 0
	for line := range strings.SplitSeq(text, "\n") {
		width, height = max(width, len(line)*letterWidth), height+letterHeight
	}
	size := physics.Vec2{X: float64(width + 2*statsMargin), Y: float64(height + 2*statsMargin)}
	panel := corners(physics.Bounds{Max: size}.Offset(r.mesh.clip.Inflate(-clipMargin).Min))
	r.mesh.fan(panelInk, panel[:]...)
}
