package main

// The main table, as Markdown.

import (
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
)

// outcome is a benchmark with its results.
type outcome struct {
	benchmark
	tendon, cp result
}

func (o outcome) ratio() float64 { return o.cp.mean() / o.tendon.mean() }

// table measures the chosen benchmarks and prints each row as it is ready.
func (m method) table(out io.Writer, chosen []benchmark) []outcome {
	columns := []struct {
		title string
		shown bool
		cell  func(outcome) string
	}{
		{"Scene", true, func(o outcome) string { return o.name }},
		{"Tendon, ms (worst)", true, func(o outcome) string { return meanAndWorst(o.tendon) }},
		{"cp, ms (worst)", m.withCP, func(o outcome) string { return meanAndWorst(o.cp) }},
		{"cp ÷ Tendon", m.withCP, ratioCell},
		{"cp ÷ Box2D v3 (reference)", m.withCP, referenceCell},
		{"Tendon's allocations", true, func(o outcome) string { return rounded(o.tendon.allocations) }},
		{"cp's allocations", m.withCP, func(o outcome) string { return rounded(o.cp.allocations) }},
		{"Tendon's quality", m.quality, func(o outcome) string { return describeFigures(o.tendon.figures) }},
		{"cp's quality", m.withCP && m.quality, func(o outcome) string { return describeFigures(o.cp.figures) }},
	}
	var titles []string
	for _, column := range columns {
		if column.shown {
			titles = append(titles, column.title)
		}
	}
	printHeader(out, titles...)

	var outcomes []outcome
	for _, b := range chosen {
		s, o := b.build(), outcome{benchmark: b}
		if m.withCP {
			results := m.compare(inTendon(s, m.workers), inCP(s))
			o.tendon, o.cp = results[0], results[1]
		} else {
			o.tendon = m.compare(inTendon(s, m.workers))[0]
		}
		var cells []string
		for _, column := range columns {
			if column.shown {
				cells = append(cells, column.cell(o))
			}
		}
		printRow(out, cells...)
		outcomes = append(outcomes, o)
	}
	if m.withCP {
		fmt.Fprintln(out, "\nThe Box2D v3 ratios were measured once, in C with AVX2 on one thread, and are not part of this run.")
	}
	return outcomes
}

func meanAndWorst(r result) string {
	return fmt.Sprintf("%s (%s)", rounded(r.mean()), rounded(r.worst()))
}

func ratioCell(o outcome) string {
	if !allHold(o.tendon.figures) {
		return times(o.ratio()) + " (quality missed)"
	}
	return times(o.ratio())
}

func referenceCell(o outcome) string {
	if o.box2D == 0 {
		return ""
	}
	return times(o.box2D)
}

// String says how and where the figures were measured.
func (m method) String() string {
	clock, workers := "wall-clock time", fmt.Sprint(m.workers)
	if m.clock.perThread {
		clock = "the thread's CPU time"
	}
	if m.workers == 0 {
		workers = "as many as help"
	}
	return fmt.Sprintf("Times and allocations are for one warm tick. Each tick counts with its least time over the rounds.\n"+
		"Rounds: %d. Clock: %s. Workers: %s. Machine: %s, %d cores, %s/%s, %s.",
		m.rounds, clock, workers, processor(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return "unknown processor"
}

func printHeader(out io.Writer, titles ...string) {
	printRow(out, titles...)
	printRow(out, slices.Repeat([]string{"---"}, len(titles))...)
}

func printRow(out io.Writer, cells ...string) {
	fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | "))
}

// rounded writes x to three digits, or whole if it has more.
func rounded(x float64) string {
	if math.Abs(x) >= 100 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.3g", x)
}

func times(ratio float64) string {
	return fmt.Sprintf("%.1f×", ratio)
}
