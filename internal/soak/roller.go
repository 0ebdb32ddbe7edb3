package main

// A world that joins the game for short stretches, and keeps checkpoints. Now and then it plays
// on with wrong inputs, rolls back, and must reach the first world's hashes again.

import (
	"fmt"
	"math/rand/v2"

	"github.com/tendon2d/tendon/systems"
)

const (
	ringSize = 12
	// Of each so many moves, it plays a number.
	rollerCycle, rollerMoves = 601, 120
)

type roller struct {
	*game
	first  *game
	seen   int
	dice   *rand.Rand
	before [ringSize]systems.Checkpoint // each of the last moves
	moves  [ringSize]move
	count  int
}

func newRoller(first *game) *roller {
	return &roller{first: first, dice: rand.New(rand.NewPCG(first.seed, 1))}
}

func (r *roller) follow(m move) error {
	r.seen++
	switch at := r.seen % rollerCycle; {
	case at == 1:
		r.game, r.count = newGame(r.first.seed), 0
		_, err := systems.Restore(r.World, must(systems.Save(r.first.World, nil, kept)), kept)
		return err
	case at > 1 && at <= rollerMoves:
		return r.playAndRollBack(m)
	}
	r.game, r.before = nil, [ringSize]systems.Checkpoint{}
	return nil
}

func (r *roller) playAndRollBack(m move) error {
	r.moves[r.count%ringSize] = m
	r.count++
	if err := r.play(r.count - 1); err != nil || r.dice.IntN(12) != 0 {
		return err
	}
	for range r.dice.IntN(3) {
		other := m.tick + 1000*r.dice.IntN(50)
		r.edit(other)
		r.update(other)
	}
	from := r.count - 1 - r.dice.IntN(min(r.count, ringSize))
	for _, at := range []int{r.count - 1, from}[r.dice.IntN(2):] {
		if _, err := r.before[at%ringSize].Restore(r.World, kept); err != nil {
			return err
		}
	}
	for at := from; at < r.count; at++ {
		if err := r.play(at); err != nil {
			return fmt.Errorf("after going back %d moves: %w", r.count-from, err)
		}
	}
	return nil
}

func (r *roller) play(at int) error {
	if err := r.before[at%ringSize].Save(r.World, kept); err != nil {
		return err
	}
	m := r.moves[at%ringSize]
	m.play(r.game, m.tick)
	if hash := systems.Hash(r.World); hash != m.hash {
		return fmt.Errorf("the world with checkpoints has the hash %#x in tick %d, not %#x", hash, m.tick, m.hash)
	}
	return r.broken
}
