package main

// Time runs backwards in every scene.

import (
	"testing"

	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/systems"
)

func TestEverySceneReplaysExactlyAfterARewind(t *testing.T) {
	for _, chosen := range allScenes() {
		if chosen.Shared {
			continue
		}
		t.Run(chosen.Name, func(t *testing.T) {
			stage := chosen.Start()
			stage.Automatic = true
			play := func(ticks int) (hash uint64, status string) {
				for range ticks {
					input := scene.Input{Buttons: scene.Right, Pointer: stage.Camera.ToWorld(scene.XY(400, 120))}
					if stage.Ticks%40 < 20 {
						input.Buttons |= scene.Space | scene.Drop
					}
					stage.Step(input)
				}
				if stage.Status != nil {
					status = stage.Status()
				}
				return systems.Hash(stage.World), status
			}
			var history scene.History
			play(30)
			if err := history.Record(stage); err != nil {
				t.Fatal(err)
			}
			hash, status := play(150)
			if err := history.Rewind(stage, 0); err != nil || stage.Ticks != 30 {
				t.Fatalf("back at tick %d, with error %v", stage.Ticks, err)
			}
			var canvas paint.Canvas
			canvas.Reset(1)
			if stage.Draw(&canvas); len(canvas.Indices) == 0 {
				t.Error("nothing is drawn")
			}
			if again, statusAgain := play(150); again != hash || statusAgain != status {
				t.Errorf("the replay ends with hash %x and %q, want %x and %q", again, statusAgain, hash, status)
			}
		})
	}
}
