package engine

// When the States that a tick sets are published.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// publishEarly publishes States that the tick may yet replace, if anything can look at them before then.
func (w *World) publishEarly(ids []body.ID) {
	if !w.settings.Unobserved {
		w.Publish(ids)
	}
}

// publishLast publishes, as the tick ends, each State that has been set and not yet published.
func (w *World) publishLast() {
	changed := w.Bodies.Changed
	if !w.settings.Unobserved {
		w.Publish(changed)
		return
	}
	w.Workers.Run(len(w.Bodies.Moving), tuning.Grain, w.publishJob)
	for i, id := range changed {
		if !w.Bodies.Status[id].Moves() {
			w.Publish(changed[i : i+1])
		}
	}
}

func (w *World) publishMoving(from, to int) {
	for ids := range slices.Chunk(w.Bodies.Moving[from:to], tuning.Grain/2) {
		w.Publish(ids)
	}
}
