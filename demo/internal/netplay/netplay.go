// Package netplay is a scene with two peers side by side. Each has a world of its own, and
// hears the other's input late or not at all. The left peer's world is the stage's.
package netplay

import (
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/systems"
)

// Scene describes the scene.
func Scene() scene.Scene {
	return scene.Scene{
		Name: "rollback", About: "Two peers play over a slow link",
		Keys: []scene.Key{
			{Name: "← →", Does: "run"}, {Name: "Space", Does: "jump"}, {Name: "1 2", Does: "less, more delay"}, {Name: "3 4", Does: "less, more loss"},
		},
		Config: systems.Config{Gravity: scene.XY(0, 1000)},
		Shared: true,
		Build:  func(s *scene.Stage) { newSession(s) },
	}
}

// session is both peers and the network between them.
type session struct {
	quality
	peers [2]*peer
}

func newSession(left *scene.Stage) *session {
	s := &session{quality: quality{delay: 5, loss: 0.2}}
	links := [2]*link{newLink(&s.quality, 1), newLink(&s.quality, 2)}
	right := scene.Scene{Config: left.Scene.Config, Shared: true, Build: func(*scene.Stage) {}}.Start()
	for team, stage := range [2]*scene.Stage{left, right} {
		s.peers[team] = &peer{game: newGame(stage), team: team, to: links[team], from: links[1-team]}
		stage.Camera.Center = scene.XY(240-480*float64(team), -55)
	}
	left.Control = func() {
		s.adjust(left)
		s.peers[0].begin(input{move: int8(left.Move()), jump: left.Held(scene.Space | scene.Up)})
	}
	left.React = func() {
		s.peers[0].score()
		right.Update()
	}
	right.Control = func() { s.peers[1].begin(s.peers[1].bot(1)) }
	right.React = s.peers[1].score
	left.Autoplay = s.autoplay
	left.DrawFront, left.Status = s.draw, s.status
	return s
}

func (s *session) adjust(stage *scene.Stage) {
	switch {
	case stage.Pressed(scene.One):
		s.delay = max(s.delay-1, 0)
	case stage.Pressed(scene.Two):
		s.delay = min(s.delay+1, maxDelay)
	case stage.Pressed(scene.Three):
		s.loss = max(s.loss-0.1, 0)
	case stage.Pressed(scene.Four):
		s.loss = min(s.loss+0.1, 0.9)
	}
}

func (s *session) autoplay() scene.Input {
	in, buttons := s.peers[0].bot(0), scene.Left
	if in.move > 0 {
		buttons = scene.Right
	}
	if in.jump {
		buttons |= scene.Space
	}
	return scene.Input{Buttons: buttons}
}

// settled returns the last tick before which both peers know every input, so that their hashes must agree.
func (s *session) settled() int { return min(s.peers[0].heard, s.peers[1].heard) }
