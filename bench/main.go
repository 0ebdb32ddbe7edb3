// Command bench times Tendon beside other engines and prints the figures as Markdown.
// It is a module of its own, so that they never enter a game's build. In this folder:
//
//	go run .                           the main table, beside cp
//	go run . -chart ../docs/speed.svg  the table and its chart
//	go run . -reports all              workers, growth, many worlds and more
//
// README.md says how to add Box2D and Rapier to the run.
//
// To tune one scene on a busy machine:
//
//	go run . -scenes pile -cp=false -quality=false -clock thread
//	go run . -scenes pile -rounds 10 -cpuprofile cpu.prof
//
// A tick is the whole of game.Update, or of the peer's step. A ratio
// counts only while the scene's quality figures hold.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

// plan is what the command line asks for.
type plan struct {
	method
	benchmarks             []benchmark
	reports                []report
	chartPath, profilePath string
}

func main() {
	p, err := parse(os.Args[1:])
	if err == nil {
		err = p.run(os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func parse(arguments []string) (p plan, err error) {
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	scenes := flags.String("scenes", "", "all (the default without -reports), or some of: "+names(benchmarks(), benchmarkName))
	further := flags.String("reports", "", "all, or some of: "+names(reports(), reportName))
	clockName := flags.String("clock", "wall", "wall, or thread for the CPU time of one thread, which leaves out background garbage collection")
	flags.IntVar(&p.rounds, "rounds", 3, "how many times each tick is measured")
	flags.IntVar(&p.workers, "workers", 1, "Tendon's Config.Workers")
	peers := builtPeers()
	wanted := make([]bool, len(peers))
	for i, other := range peers {
		flags.BoolVar(&wanted[i], strings.ToLower(other.name), true, "run "+other.name+" as well")
	}
	flags.BoolVar(&p.quality, "quality", true, "run on to the tick at which quality is read")
	flags.StringVar(&p.chartPath, "chart", "", "draw the ratios in this SVG `file`")
	flags.StringVar(&p.profilePath, "cpuprofile", "", "run only Tendon, and profile only its timed ticks into this `file`")
	_ = flags.Parse(arguments) // it exits on an error

	for i, other := range peers {
		if wanted[i] {
			p.peers = append(p.peers, other)
		}
	}
	if *scenes == "" && *further == "" {
		*scenes = "all"
	}
	if p.benchmarks, err = choose(*scenes, benchmarks(), benchmarkName); err != nil {
		return p, fmt.Errorf("-scenes: %w", err)
	}
	if p.reports, err = choose(*further, reports(), reportName); err != nil {
		return p, fmt.Errorf("-reports: %w", err)
	}
	switch {
	case flags.NArg() > 0:
		err = fmt.Errorf("%q is not a flag; name scenes with -scenes", flags.Arg(0))
	case p.rounds < 1 || p.workers < 0:
		err = errors.New("-rounds must be 1 or more, and -workers 0 or more")
	case p.chartPath != "" && (len(p.peers) == 0 || !p.quality || len(p.benchmarks) == 0):
		err = errors.New("-chart needs -scenes, -quality and a peer")
	case p.profilePath != "" && (p.chartPath != "" || len(p.reports) > 0):
		err = errors.New("-cpuprofile goes with neither -chart nor -reports")
	case *clockName == "wall":
		p.clock = wallClock()
	case *clockName != "thread":
		err = fmt.Errorf("-clock is wall or thread, not %q", *clockName)
	case p.workers != 1:
		err = errors.New("-clock thread sees only one thread, so it needs -workers 1")
	default:
		p.clock, err = threadClock()
	}
	return p, err
}

func (p plan) run(out io.Writer) error {
	fmt.Fprintf(out, "%v\n\n", p.method)
	if p.profilePath != "" {
		return p.profile(out, p.benchmarks, p.profilePath)
	}
	if len(p.benchmarks) > 0 {
		if err := loadPeers(p.peers); err != nil {
			return err
		}
		outcomes := p.table(out, p.benchmarks)
		fmt.Fprintln(out)
		if p.chartPath != "" {
			if err := os.WriteFile(p.chartPath, []byte(drawChart(outcomes, p.peers, p.workers)), 0o644); err != nil {
				return err
			}
		}
	}
	for _, r := range p.reports {
		fmt.Fprintf(out, "### %s\n\n", r.title)
		r.print(p.method, out)
		fmt.Fprintln(out)
	}
	return nil
}

func benchmarkName(b benchmark) string { return b.name }
func reportName(r report) string       { return r.name }

// choose returns the items in a comma-separated list of names, or all for "all".
func choose[T any](list string, all []T, name func(T) string) (chosen []T, err error) {
	if list == "all" {
		return all, nil
	}
	for wanted := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ' ' }) {
		i := slices.IndexFunc(all, func(item T) bool { return name(item) == wanted })
		if i < 0 {
			return nil, fmt.Errorf("%q is not one of %s", wanted, names(all, name))
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

func names[T any](all []T, name func(T) string) string {
	var list []string
	for _, item := range all {
		list = append(list, name(item))
	}
	return strings.Join(list, ",")
}
