package play

// Energy and momentum against time.

import (
	"fmt"
	"slices"

	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const plotSeconds = 6

type sample struct {
	time float64
	systems.TickStats
}

type curve struct {
	name  string
	color paint.Color
	value func(sample) float64
}

// addSample adds the present, and drops what is too old or, after a rewind, yet to come.
func (s *Session) addSample() {
	now := s.Stage.Time
	s.samples = slices.DeleteFunc(s.samples, func(old sample) bool { return old.time >= now || old.time < now-plotSeconds })
	if s.Stage.Ticks > 0 {
		s.samples = append(s.samples, sample{now, systems.Stats(s.Stage.World)})
	}
}

func (s *Session) drawPlot(c *paint.Canvas) {
	s.drawChart(c, 0, "Energy",
		curve{"kinetic", paint.Coral, func(s sample) float64 { return s.KineticEnergy }},
		curve{"potential", paint.Sky, func(s sample) float64 { return s.PotentialEnergy }},
		curve{"total", paint.Cream, func(s sample) float64 { return s.Energy }})
	s.drawChart(c, 1, "Momentum",
		curve{"x", paint.Gold, func(s sample) float64 { return s.Momentum.X }},
		curve{"y", paint.Mint, func(s sample) float64 { return s.Momentum.Y }})
	s.drawChart(c, 2, "Angular momentum",
		curve{"about 0, 0", paint.Violet, func(s sample) float64 { return s.AngularMomentum }})
}

// drawChart paints the place-th panel from the top. Its curves share a scale that includes zero.
func (s *Session) drawChart(c *paint.Canvas, place float64, title string, curves ...curve) {
	panel := scene.Area(paint.Width-296, 46, paint.Width-16, 136).Offset(scene.XY(0, 96*place))
	chart := scene.Area(panel.Min.X+140, panel.Min.Y+10, panel.Max.X-10, panel.Max.Y-10)
	c.Rect(panel, 8, paint.Dusk.Fade(0.92))
	c.Text(title, panel.Min.Add(scene.XY(10, 16)), 13, paint.Left, paint.Cream)
	if len(s.samples) == 0 {
		return
	}
	low, high := -1.0, 1.0 // so that rounding noise stays flat
	for _, line := range curves {
		for _, point := range s.samples {
			low, high = min(low, line.value(point)), max(high, line.value(point))
		}
	}
	span, start := float64(plotSeconds), s.samples[0].time
	if loop := s.Stage.Scene.Loop; loop > 0 {
		span = min(span, max(loop, s.Stage.Time))
	}
	at := func(time, value float64) physics.Vec2 {
		return scene.XY(chart.Min.X+chart.Size().X*(time-start)/span, chart.Max.Y-chart.Size().Y*(value-low)/(high-low))
	}
	c.Line(at(start, 0), at(start+span, 0), 1, paint.Slate)
	for i, line := range curves {
		y, last := panel.Min.Y+38+17*float64(i), s.samples[0]
		for _, point := range s.samples[1:] {
			c.Line(at(last.time, line.value(last)), at(point.time, line.value(point)), 1.5, line.color)
			last = point
		}
		c.Text(line.name, scene.XY(panel.Min.X+10, y), 11, paint.Left, line.color)
		c.Text(fmt.Sprintf("%.4g", line.value(last)), scene.XY(chart.Min.X-8, y), 11, paint.Right, line.color)
	}
}
