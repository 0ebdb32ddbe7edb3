package netplay

// The right peer's view, and each peer's score, rollbacks and hash.

import (
	"fmt"

	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/systems"
)

func (s *session) status() string {
	milliseconds := 1000 * float64(s.delay+1) * systems.TickDuration(s.peers[0].World)
	return fmt.Sprintf("delay %.0f ms  ·  loss %.0f%%", milliseconds, 100*s.loss)
}

func (s *session) draw(c *paint.Canvas) {
	s.peers[1].Fraction = s.peers[0].Fraction
	s.peers[1].Draw(c)
	c.Camera = paint.Screen()
	tick, verdict := s.settled(), paint.Mint
	if s.peers[0].frame(tick).hash != s.peers[1].frame(tick).hash {
		verdict = paint.Coral
	}
	for team, p := range s.peers {
		middle, score := 240+480*float64(team), matchState.Get(p.state).Score
		c.Text([2]string{"Your machine", "The other player's machine"}[team], scene.XY(middle, 62), 15, paint.Middle, teamColors[team])
		c.Text(fmt.Sprintf("%d : %d", score[0], score[1]), scene.XY(middle, 125), 26, paint.Middle, paint.Mist)
		c.Text(fmt.Sprintf("%d rollbacks; each bar is the ticks played again", p.rollbacks), scene.XY(middle-halfWidth, 360), 13, paint.Left, paint.Mist)
		p.drawRollbacks(c, middle)
		c.Text(fmt.Sprintf("hash at tick %d", tick), scene.XY(middle-halfWidth, 462), 13, paint.Left, paint.Mist)
		c.Text(fmt.Sprintf("%016x", p.frame(tick).hash), scene.XY(middle+halfWidth, 462), 15, paint.Right, verdict)
	}
}

// drawRollbacks paints a bar for each recent tick, with the newest on the right.
func (p *peer) drawRollbacks(c *paint.Canvas, middle float64) {
	const top, bottom, width = 374, 444, 2.0 * halfWidth / window
	c.Rect(scene.Area(middle-halfWidth, top, middle+halfWidth, bottom), 4, paint.Dusk)
	for age := range min(window, p.Ticks) {
		if ticks := p.frame(p.Ticks - 1 - age).wentBack; ticks > 0 {
			right := middle + halfWidth - width*float64(age)
			c.Rect(scene.Area(right-width+1, max(top, bottom-4*float64(ticks)), right, bottom), 0, paint.Gold)
		}
	}
}
