package netplay

import (
	"testing"

	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/systems"
)

// A third copy of the game, which is given both true inputs and never goes back, says what each hash must be.
func TestBothPeersAgreeWithAGameThatHasNoNetwork(t *testing.T) {
	for _, q := range []quality{{0, 0}, {5, 0.2}, {maxDelay, 0.9}} {
		var s *session
		var truth *game
		sc := Scene()
		sc.Config.OnError = func(err error) { t.Error(err) }
		sc.Build = func(stage *scene.Stage) { s = newSession(stage) }
		stage := sc.Start()
		sc.Build = func(stage *scene.Stage) { truth = newGame(stage) }
		sc.Start()
		s.quality, stage.Automatic = q, true

		var hashes []uint64
		for tick := range 1500 {
			stage.Update()
			hashes = append(hashes, scene.Must(systems.HashKept(truth.World, kept...)))
			for team, p := range s.peers {
				truth.steer(team, p.frame(tick).own)
				if got, want := p.frame(s.settled()).hash, hashes[s.settled()]; got != want {
					t.Fatalf("%+v: peer %d has the hash %x at tick %d, want %x", q, team, got, s.settled(), want)
				}
			}
			truth.Update()
			truth.score()
		}
		score := matchState.Get(truth.state).Score
		if s.settled() < 1500-window/2 || s.peers[0].rollbacks < 10 || s.peers[1].rollbacks < 10 || score == [2]int{} {
			t.Errorf("%+v: settled to tick %d, with %d and %d rollbacks and the score %v", q, s.settled(), s.peers[0].rollbacks, s.peers[1].rollbacks, score)
		}
	}
}
