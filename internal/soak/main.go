// Soak plays a seeded random game for a long time, and checks the engine's
// promises after every tick.
//
//	go run ./internal/soak -ticks 1000000 -seed 1
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/tendon2d/tendon/systems"
)

func main() {
	ticks := flag.Int("ticks", 1_000_000, "how many ticks to run")
	seed := flag.Uint64("seed", 1, "which game to play")
	if flag.Parse(); *ticks < 1 || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "soak: -ticks must be at least 1, and there are no other arguments")
		os.Exit(2)
	}
	if err := soak(os.Stdout, *seed, *ticks); err != nil {
		fmt.Fprintf(os.Stderr, "soak: seed %d: %v\n", *seed, err)
		os.Exit(1)
	}
}

// heapSlack is how far the heap may grow, once warm, as buffers meet their busiest tick, and route graphs their largest level.
const heapSlack = 4 << 20

// kindSize is the most that donburi and Tendon keep for each set of components that they have seen.
const kindSize = 8 << 10

func soak(out io.Writer, seed uint64, ticks int) error {
	g := newGame(seed)
	g.build()
	watch, twin := newWatcher(g), newTwin(g)
	roller, recording := newRoller(g), &recording{game: g}
	var warm, warmKinds uint64
	nextReport := ticks / 10
	for tick := 1; tick <= ticks; tick++ {
		if err := step(g, watch, tick, twin.follow, roller.follow, recording.follow); err != nil {
			return fmt.Errorf("tick %d: %w", tick, err)
		}
		if tick < nextReport || roller.game != nil || recording.file != nil { // those two hold memory only for a while
			continue
		}
		nextReport = tick + ticks/10
		heap := heapSize()
		kinds := uint64(len(g.World.Archetypes()) + len(twin.second.World.Archetypes()))
		if _, err := fmt.Fprintf(out, "tick %d: %d begins, %d restores, heap %d KiB\n", tick, watch.begins, twin.restores, heap>>10); err != nil {
			return err
		}
		if tick <= max(ticks/5, 2*spell) {
			warm, warmKinds = heap, kinds
		} else if warm != 0 && heap > warm+heapSlack+kindSize*(kinds-min(kinds, warmKinds)) {
			return fmt.Errorf("tick %d: the heap has grown from %d to %d bytes", tick, warm, heap)
		}
	}
	return watch.finish()
}

// move is one phase of one tick, and the hash that the first world had after it.
type move struct {
	play func(*game, int)
	tick int
	hash uint64
}

// step plays a tick, and has each follower check every phase of it.
func step(g *game, watch *watcher, tick int, followers ...func(move) error) error {
	play := func(phase func(*game, int)) error {
		phase(g, tick)
		played := move{phase, tick, systems.Hash(g.World)}
		for _, follow := range followers {
			if err := follow(played); err != nil {
				return err
			}
		}
		return nil
	}
	for _, edits := range []func(*game, int){(*game).edit, (*game).editAgain} {
		if err := play(edits); err != nil {
			return err
		}
	}
	watch.noteSolids()
	if err := play((*game).update); err != nil {
		return err
	}
	return errors.Join(g.broken, watch.check())
}

func heapSize() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only queues the cleanups of shapes
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
