package main

// The method, the chart and the command line.

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"
	"time"
)

// scripted is a simulation whose ticks take given milliseconds of a made-up clock.
type scripted struct {
	now     *time.Duration
	costs   []time.Duration
	garbage []byte
}

func (s *scripted) prepare(int) { *s.now += time.Hour }

func (s *scripted) step() {
	*s.now += s.costs[0] * time.Millisecond
	s.costs, s.garbage = s.costs[1:], make([]byte, 64)
}

func TestEachTickCountsWithItsLeastTimeOverAlternatingRounds(t *testing.T) {
	var now time.Duration
	var order string
	script := func(name string, rounds ...[]time.Duration) contender {
		return contender{newScene(1, 2, 0), func() simulation {
			next := &scripted{now: &now, costs: rounds[0]}
			rounds, order = rounds[1:], order+name
			return next
		}}
	}
	m := method{rounds: 2, clock: clock{now: func() time.Duration { return now }}}
	r := m.compare(
		script("a", []time.Duration{99, 2, 9}, []time.Duration{99, 8, 4}),
		script("b", []time.Duration{99, 7, 7}, []time.Duration{99, 5, 9}),
	)
	if order != "abab" {
		t.Errorf("the rounds ran as %s", order)
	}
	near(t, "a's mean", r[0].mean(), 3, 1e-12)
	near(t, "a's worst", r[0].worst(), 4, 1e-12)
	near(t, "b's mean", r[1].mean(), 6, 1e-12)
	near(t, "a's allocations", r[0].allocations, 1, 0)
}

func TestChartDrawsBarsToScaleAndMarksMissedQuality(t *testing.T) {
	taking := func(tick time.Duration, figures ...figure) result {
		return result{least: []time.Duration{tick}, figures: figures}
	}
	svg := drawChart([]outcome{
		{benchmark{name: "held", box2D: 5}, taking(1), taking(10)},
		{benchmark{name: "missed"}, taking(5, figure{"sink", 2, 1}), taking(10)},
	}, 1)
	var drawn struct {
		Boxes []struct {
			X     float64 `xml:"x,attr"`
			Width float64 `xml:"width,attr"`
		} `xml:"rect"`
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(svg), &drawn); err != nil {
		t.Fatal(err)
	}
	var widths []float64
	for _, box := range drawn.Boxes {
		if box.X == barsLeft {
			widths = append(widths, box.Width)
		}
	}
	if want := []float64{barsWidth, barsWidth / 2, barsWidth / 5}; !slices.Equal(widths, want) {
		t.Errorf("the bars are %v wide, want %v", widths, want)
	}
	for _, label := range []string{"10.0×", "5.0×", "2.0× (quality missed)"} {
		if !slices.Contains(drawn.Texts, label) {
			t.Errorf("%q is not among %q", label, drawn.Texts)
		}
	}
}

func TestABadCommandLineIsRefusedWithItsCause(t *testing.T) {
	for arguments, cause := range map[string]string{
		"-scenes pile,heap":            `"heap" is not one of pyramid`,
		"-reports speed":               `"speed" is not one of workers`,
		"pile":                         "-scenes",
		"-rounds 0":                    "-rounds",
		"-clock sun":                   "wall or thread",
		"-clock thread -workers 2":     "-workers 1",
		"-chart a.svg -cp=false":       "-chart needs",
		"-cpuprofile a -reports crowd": "-cpuprofile",
	} {
		if _, err := parse(strings.Fields(arguments)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want a mention of %s", arguments, err, cause)
		}
	}
}
