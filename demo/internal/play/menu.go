package play

// The list of scenes.

import (
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
)

func (s *Session) menuRow(i int) physics.Bounds {
	height := min(28, 420/float64(len(s.Scenes)))
	top := paint.Height/2 + height*(float64(i)-float64(len(s.Scenes))/2)
	return scene.Area(170, top, paint.Width-170, top+height)
}

func (s *Session) browse(controls Controls) error {
	pressed, count := controls.Buttons&^s.last.Buttons, len(s.Scenes)
	chosen := controls.Commands&Choose != 0 || pressed&scene.Space != 0
	if pressed&scene.Up != 0 {
		s.highlighted = (s.highlighted + count - 1) % count
	}
	if pressed&scene.Down != 0 {
		s.highlighted = (s.highlighted + 1) % count
	}
	clicked := pressed&scene.Click != 0
	for i := range count {
		if (clicked || controls.Pointer != s.last.Pointer) && s.menuRow(i).Contains(controls.Pointer) {
			s.highlighted, chosen = i, chosen || clicked
		}
	}
	if !chosen {
		return nil
	}
	s.menu, s.paused, s.ignored = false, false, controls.Buttons
	return s.Open(s.highlighted)
}

func (s *Session) drawMenu(c *paint.Canvas) {
	c.Rect(paint.Screen().View(), 0, paint.Night.Fade(0.75))
	c.Rect(s.menuRow(0).Union(s.menuRow(len(s.Scenes)-1)).Inflate(12), 12, paint.Dusk)
	for i, entry := range s.Scenes {
		row, name, about := s.menuRow(i), paint.Cream, paint.Mist
		if i == s.highlighted {
			c.Rect(row, 6, paint.Gold)
			name, about = paint.Night, paint.Dusk
		}
		c.Text(entry.Name, scene.XY(row.Min.X+14, row.Center().Y), 15, paint.Left, name)
		c.Text(entry.About, scene.XY(row.Min.X+130, row.Center().Y), 13, paint.Left, about)
	}
	drawKeys(c, paint.Height-20, paint.Cream, []scene.Key{{Name: "↑ ↓", Does: "choose"}, {Name: "Enter", Does: "open"}, {Name: "M", Does: "back"}})
}
