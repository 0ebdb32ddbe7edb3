package ccd_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/enginetest"
)

// At a seam the whole shapes may overlap by more than the face that holds them. A search
// for a slightly deeper overlap of that face would end at once, and be repeated until the budget ran out.
func TestNoContactAtASeamIsPredictedAgainAndAgainAtOneInstant(t *testing.T) {
	var corners []physics.Vec2
	for i := range 360 {
		corners = append(corners, vec(4000, 0).Rotate(-float64(i)*math.Pi/180))
	}
	loop, err := physics.Loop(corners...)
	if err != nil {
		t.Fatal(err)
	}
	room := enginetest.Static(loop)
	room.OneSided = true
	for seed := range uint64(20) {
		r, w := rand.New(rand.NewPCG(seed, 8)), weightless(t)
		w.Spawn(room, body.State{})
		// A tilted capsule has one end a little sunk beside a corner of the wall, and rolls along that.
		w.Spawn(smooth(physics.Capsule(100, 50), 1, 0.1), body.State{
			Position: vec(-2635.2902, 2952.8792), Angle: -3.182874, Spin: -16.25277,
			Velocity: vec(1344.7838+4*(r.Float64()-0.5), 802.8991+4*(r.Float64()-0.5)),
		})
		for range 3 {
			w.Run(1)
			for id := range contact.ID(len(w.Contacts.Rows)) {
				if predictions := w.Contacts.Tick(id).Version; predictions > 1000 {
					t.Fatalf("seed %d: a contact was predicted %d times in a tick", seed, predictions)
				}
			}
		}
	}
}
