package main

// Recording stretches of the first world's game, each of which must play back with the hashes that it holds.

import (
	"bytes"
	"fmt"

	"github.com/tendon2d/tendon/systems"
)

// Of each so many moves, a number are recorded. Neither is a multiple of the moves in a tick.
const recordingCycle, recordedMoves = 2500, 1000

type recording struct {
	game     *game
	recorder *systems.Recorder
	moves    int
	file     *bytes.Buffer
}

func (r *recording) follow(m move) (err error) {
	r.moves++
	switch r.moves % recordingCycle {
	case 1:
		r.file = &bytes.Buffer{}
		r.recorder, err = systems.Record(r.game.World, r.file)
	case recordedMoves:
		err = r.playBack(m.hash)
		r.file, r.recorder = nil, nil
	}
	return err
}

func (r *recording) playBack(want uint64) error {
	if err := r.recorder.Close(); err != nil {
		return err
	}
	replay, err := systems.OpenReplay(r.file.Bytes())
	for err == nil && replay.Tick() < replay.Len() {
		err = replay.Step()
	}
	if err != nil {
		return err
	}
	if tick, diverged := replay.Diverged(); diverged || systems.Hash(replay.World()) != want {
		return fmt.Errorf("the replay of the last %d ticks has diverged, in its tick %d", replay.Len(), tick)
	}
	return nil
}
