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

// outcome is a row of the table: one scene in Tendon and in one peer, if any runs it.
type outcome struct {
	scene          string
	peer           peer
	tendon, theirs result
}

func (o outcome) hasPeer() bool  { return o.peer.name != "" }
func (o outcome) ratio() float64 { return o.theirs.mean() / o.tendon.mean() }

// outcomes measures a benchmark in Tendon and in every peer that can run it.
func (m method) outcomes(b benchmark) (outcomes []outcome) {
	s := b.build()
	contenders := []contender{inTendon(s, m.workers)}
	for _, p := range m.peers {
		if p.runs(s) {
			contenders, outcomes = append(contenders, p.contender(s)), append(outcomes, outcome{scene: b.name, peer: p})
		}
	}
	results := m.compare(contenders...)
	if len(outcomes) == 0 {
		return []outcome{{scene: b.name, tendon: results[0]}}
	}
	for i := range outcomes {
		o := &outcomes[i]
		o.tendon, o.theirs = results[0], results[i+1]
		if o.peer.setsLimits {
			limitBy(o.tendon.figures, o.theirs.figures)
		}
	}
	return outcomes
}

// table measures the chosen benchmarks and prints each row as it is ready.
func (m method) table(out io.Writer, chosen []benchmark) (outcomes []outcome) {
	columns := []struct {
		title         string
		ofPeer, shown bool
		cell          func(outcome) string
	}{
		{"Scene", false, true, func(o outcome) string { return o.scene }},
		{"Peer", true, true, func(o outcome) string { return o.peer.name }},
		{"Tendon, ms (worst)", false, true, func(o outcome) string { return meanAndWorst(o.tendon) }},
		{"Peer, ms (worst)", true, true, func(o outcome) string { return meanAndWorst(o.theirs) }},
		{"Peer ÷ Tendon", true, true, ratioCell},
		{"The same, worst ticks", true, true, func(o outcome) string { return times(o.theirs.worst() / o.tendon.worst()) }},
		{"Tendon's allocations", false, true, func(o outcome) string { return rounded(o.tendon.allocations) }},
		{"Tendon's quality", false, m.quality, func(o outcome) string { return describeFigures(o.tendon.figures) }},
		{"Peer's quality", true, m.quality, func(o outcome) string { return describeFigures(o.theirs.figures) }},
	}
	var shown []int
	var titles []string
	for i, column := range columns {
		if column.shown && (!column.ofPeer || len(m.peers) > 0) {
			shown, titles = append(shown, i), append(titles, column.title)
		}
	}
	printHeader(out, titles...)

	for _, b := range chosen {
		for _, o := range m.outcomes(b) {
			cells := make([]string, len(shown))
			for n, i := range shown {
				if o.hasPeer() || !columns[i].ofPeer {
					cells[n] = columns[i].cell(o)
				}
			}
			printRow(out, cells...)
			outcomes = append(outcomes, o)
		}
	}
	if len(m.peers) > 0 {
		fmt.Fprintf(out, "\nA ratio under 1 means that Tendon is slower. Peers: %s.\n", describePeers(m.peers))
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
	if ratio < 3 {
		return fmt.Sprintf("%.2f×", ratio)
	}
	return fmt.Sprintf("%.1f×", ratio)
}
