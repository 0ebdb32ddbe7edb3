package main

// A second world, into which the first is restored now and then. It must then
// play the same game, bit for bit. The first is never restored.

import (
	"fmt"
	"math/rand/v2"

	"github.com/tendon2d/tendon/systems"
)

type twin struct {
	first, second *game
	dice          *rand.Rand
	phasesLeft    int
	snapshot      []byte
	savedAt       int
	restores      int
}

func newTwin(first *game) *twin {
	return &twin{first: first, second: newGame(first.seed), dice: rand.New(rand.NewPCG(first.seed, 0))}
}

// follow comes after the first world has played a phase of a tick.
func (t *twin) follow(m move) error {
	switch {
	case t.phasesLeft > 0:
		t.phasesLeft--
		m.play(t.second, m.tick)
	case t.dice.IntN(20) == 0:
		if err := t.restore(m.tick); err != nil {
			return err
		}
	default:
		return nil
	}
	if second := systems.Hash(t.second.World); second != m.hash {
		return fmt.Errorf("the world that was restored in tick %d has the hash %#x, not %#x: %v", t.savedAt, second, m.hash, difference(t.second, t.first))
	}
	return t.second.broken
}

func difference(a, b *game) *systems.Difference {
	return must(systems.Compare(must(systems.Save(a.World, nil, kept)), must(systems.Save(b.World, nil, kept)), kept))
}

func (t *twin) restore(tick int) (err error) {
	if t.snapshot, err = systems.Save(t.first.World, t.snapshot[:0], kept); err != nil {
		return err
	}
	if t.restores++; t.restores%20 == 0 {
		t.second = newGame(t.first.seed)
	}
	t.phasesLeft, t.savedAt = t.dice.IntN(40), tick
	_, err = systems.Restore(t.second.World, t.snapshot, kept)
	return err
}
