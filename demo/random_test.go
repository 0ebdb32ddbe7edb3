package main

// Any mix of controls, in any scene.

import (
	"math/rand/v2"
	"testing"

	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/play"
	"github.com/tendon2d/tendon/demo/internal/scene"
)

func TestRandomControlsGiveTheEngineNoBadValue(t *testing.T) {
	for seed, chosen := range allScenes() {
		t.Run(chosen.Name, func(t *testing.T) {
			chosen.Config.OnError = func(err error) { t.Fatal(err) }
			session, random := play.Session{Scenes: []scene.Scene{chosen}}, rand.New(rand.NewPCG(uint64(seed), 1))
			if err := session.Open(0); err != nil {
				t.Fatal(err)
			}
			canvas := paint.Canvas{Measure: func(text string, size float64) float64 { return float64(len(text)) * size / 2 }}
			for range 60 {
				controls := play.Controls{
					Buttons: scene.Buttons(random.IntN(2 * int(scene.Drop))),
					Pointer: scene.XY(paint.Width*random.Float64(), paint.Height*random.Float64()),
				}
				if random.IntN(4) == 0 {
					controls.Commands = play.Rewind | play.Plot
				}
				for range 1 + random.IntN(12) {
					if err := session.Frame(controls, 0.05*random.Float64()); err != nil {
						t.Fatal(err)
					}
				}
				canvas.Reset(1)
				session.Stage.Draw(&canvas)
				session.DrawCaptions(&canvas)
			}
		})
	}
}
