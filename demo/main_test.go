package main

// The command line and the trace, against closed forms.

import (
	"bytes"
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

type row struct {
	tick                            int
	body                            string
	time, x, y, vx, vy, angle, spin float64
}

func output(t *testing.T, arguments ...string) string {
	t.Helper()
	var out bytes.Buffer
	if err := run(arguments, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func traced(t *testing.T, name string, ticks int) (rows []row) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(output(t, "-scene", name, "-trace", "-ticks", strconv.Itoa(ticks)))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	if header := strings.Join(records[0], ","); header != "tick,time,body,x,y,vx,vy,angle,spin" {
		t.Fatalf("the header is %s", header)
	}
	for _, record := range records[1:] {
		number := func(column int) float64 {
			x, err := strconv.ParseFloat(record[column], 64)
			if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
				t.Fatalf("column %d of %v is not a finite number", column, record)
			}
			return x
		}
		rows = append(rows, row{int(number(0)), record[2], number(1), number(3), number(4), number(5), number(6), number(7), number(8)})
	}
	return rows
}

func TestTracesMatchTheClosedForms(t *testing.T) {
	for name, wanted := range map[string][]row{
		"drift": {
			{tick: 0, body: "box", x: 25, y: 25, vx: 30, vy: 108},
			{tick: 60, body: "box", x: 55, y: 133, vx: 30, vy: 108},
			{tick: 60, body: "circle", x: 280, y: 328, vx: -120, vy: -72},
		},
		"throw": {
			{tick: 10, body: "box", x: 175, y: 175, vx: 600, vy: -1200},
			{tick: 20, body: "box", x: 275, y: 75, vx: 600},
			{tick: 40, body: "box", x: 475, y: 475, vx: 600, vy: 2400},
		},
		"collide": {
			{tick: 30, body: "box", x: 164.035672, y: 453.465055, vx: -90.753342, vy: 1729.488861},
			{tick: 30, body: "circle", x: 743.857311, y: 756.139779, vx: 1563.013367, vy: 2622.044557},
		},
		"ground": {
			{tick: 60, body: "box", x: 95, y: 267.665486, vx: -120, vy: -1193.475176},
			{tick: 60, body: "circle", x: 1620, y: 191.040395, vx: 1680, vy: -136.314673},
		},
	} {
		rows := traced(t, name, 60)
		for _, want := range wanted {
			i := slices.IndexFunc(rows, func(r row) bool { return r.tick == want.tick && r.body == want.body })
			if i < 0 {
				t.Fatalf("%s has no row for %s at tick %d", name, want.body, want.tick)
			}
			got := rows[i]
			off := max(math.Abs(got.x-want.x), math.Abs(got.y-want.y), math.Abs(got.vx-want.vx), math.Abs(got.vy-want.vy))
			if off > 1e-4 || got.time != float64(want.tick)/60 {
				t.Errorf("%s: got %+v, want %+v", name, got, want)
			}
		}
	}
}

func TestThreeBoxesSpinAndKeepTheirMomentum(t *testing.T) {
	masses := map[string]float64{"left": 3600, "right": 1600, "bottom": 1600}
	rows := traced(t, "boxes", 300)
	var x, y, spin float64
	for _, r := range rows[len(rows)-3:] {
		x, y, spin = x+masses[r.body]*r.vx, y+masses[r.body]*r.vy, spin+math.Abs(r.spin)
	}
	if math.Hypot(x-120*(3600-1600), y+120*1600) > 1e-5*120*6800 || spin == 0 {
		t.Errorf("the momentum is (%g, %g) and the summed spin %g", x, y, spin)
	}
}

func TestTraceHasEveryMovableBodyOnEveryTick(t *testing.T) {
	const bodies, ticks = 210, 120
	rows := traced(t, "pyramid", ticks)
	if len(rows) != bodies*(ticks+1) {
		t.Fatalf("%d rows, want %d", len(rows), bodies*(ticks+1))
	}
	names := map[string]bool{}
	for i, r := range rows {
		names[r.body] = true
		if first := rows[i%bodies]; r.tick != i/bodies || r.body != first.body || math.Hypot(r.x-first.x, r.y-first.y) > 16 {
			t.Fatalf("row %d is %+v, and began as %+v", i, r, first)
		}
	}
	if len(names) != bodies {
		t.Errorf("%d names for %d bodies", len(names), bodies)
	}
}

func TestEveryListedSceneTracesTheSameTwice(t *testing.T) {
	for line := range strings.Lines(output(t, "-list")) {
		name := strings.Fields(line)[0]
		if first := traced(t, name, 30); len(first) == 0 || !slices.Equal(first, traced(t, name, 30)) {
			t.Errorf("the trace of %s is empty or does not repeat", name)
		}
	}
}

func TestTheFirstSceneHasAPlayer(t *testing.T) {
	if out := output(t, "-trace", "-ticks", "0"); !strings.Contains(out, "\n0,0,player,") || strings.Contains(out, "\n1,") {
		t.Errorf("got\n%s", out)
	}
}

func TestBadArgumentsAreNamedAndNothingIsPrinted(t *testing.T) {
	for arguments, want := range map[string]string{
		"-scene nothing":            "pyramid",
		"-trace -ticks -1":          "0 or more",
		"-trace -ticks many":        "many",
		"-ticks 5":                  "-trace",
		"throw":                     "-scene",
		"-sene throw":               "-sene",
		"-map a.tmx -scene throw":   "not both",
		"-map missing.tmx -trace":   "missing.tmx",
		"-record film.png":          ".gif",
		"-record f.gif -ticks 9999": "lower -ticks",
		"-replay main.go":           "not a recording",
		"-replay missing.replay":    "missing.replay",
		"-replay a -scene throw":    "does not go with",
		"-trace -save main.go":      "exists",
		"-scene throw -auto -trace": "cannot play itself",
	} {
		var out bytes.Buffer
		if err := run(strings.Fields(arguments), &out); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("%s: printed %q and returned %v, want an error with %q", arguments, &out, err, want)
		}
	}
}
