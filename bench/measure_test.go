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
	cp := cpPeer()
	svg := drawChart([]outcome{
		{"held", cp, taking(1), taking(8)},
		{"missed", cp, taking(5, figure{name: "sink", value: 2, limit: 1}), taking(10)},
		{"lost", cp, taking(8), taking(2)},
		{scene: "alone", tendon: taking(1)},
	}, []peer{cp}, 1)
	var drawn struct {
		Boxes []struct {
			Class string  `xml:"class,attr"`
			X     float64 `xml:"x,attr"`
			Width float64 `xml:"width,attr"`
		} `xml:"rect"`
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(svg), &drawn); err != nil {
		t.Fatal(err)
	}
	// The axis runs from 1/4 to 8, which is five doublings.
	const doubling, even = barsWidth / 5, barsLeft + 2*barsWidth/5
	var spans [][2]float64
	for _, box := range drawn.Boxes {
		if box.Class == "bar" {
			spans = append(spans, [2]float64{box.X, box.X + box.Width})
		}
	}
	if want := [][2]float64{{even, even + 3*doubling}, {even, even + doubling}, {even - 2*doubling, even}}; !slices.Equal(spans, want) {
		t.Errorf("the bars span %v, want %v", spans, want)
	}
	for _, label := range []string{"8.0×", "2.00× (quality missed)", "0.25×"} {
		if !slices.Contains(drawn.Texts, label) {
			t.Errorf("%q is not among %q", label, drawn.Texts)
		}
	}
}

func TestABadCommandLineIsRefusedWithItsCause(t *testing.T) {
	noPeers := "-chart a.svg"
	for _, p := range builtPeers() {
		noPeers += " -" + strings.ToLower(p.name) + "=false"
	}
	for arguments, cause := range map[string]string{
		"-scenes pile,heap":            `"heap" is not one of pyramid`,
		"-reports speed":               `"speed" is not one of workers`,
		"pile":                         "-scenes",
		"-rounds 0":                    "-rounds",
		"-clock sun":                   "wall or thread",
		"-clock thread -workers 2":     "-workers 1",
		"-chart a.svg -quality=false":  "-chart needs",
		noPeers:                        "-chart needs",
		"-cpuprofile a -reports crowd": "-cpuprofile",
	} {
		if _, err := parse(strings.Fields(arguments)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want a mention of %s", arguments, err, cause)
		}
	}
}
