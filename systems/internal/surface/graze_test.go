package surface_test

import (
	"fmt"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

func TestGrazeTurnsOnlyCornersThatBarelyOverlap(t *testing.T) {
	const tolerance = 0.05
	// The rim's corner is at the origin, with a shaft to its right. The body has just reached its top.
	rim, falling := box(-20, 0, 0, 20), vec(0, 100)
	clipping := func(overlap float64) surface.Part { return box(-overlap, -9.99, 10-overlap, 0.01) }
	rounded := clipping(0.03)
	rounded.Shape = physics.RoundedBox(10, 10, 0.001)
	for _, c := range []struct {
		what     string
		body     surface.Part
		velocity physics.Vec2
		normal   physics.Vec2
		depth    float64
	}{
		{"a corner that clips the rim", clipping(0.03), falling, right, 0.03},
		{"one that drifts toward the rim", clipping(0.03), vec(-20, 100), right, 0.03},
		{"one that closes faster sideways", clipping(0.03), vec(-200, 100), up, 0.01},
		{"one past the tolerance", clipping(0.06), falling, up, 0.01},
		{"a landing on a ledge", clipping(3), falling, up, 0.01},
		{"a body at rest", clipping(0.03), vec(0, lengths.Creep/2), up, 0.01},
		{"one that rises", clipping(0.03), vec(0, -100), up, 0.01},
		{"a rounded corner", rounded, falling, up, 0.01},
	} {
		for _, angle := range angles {
			what := fmt.Sprintf("%s, turned by %g", c.what, angle)
			a, b := turn(rim, angle), turn(c.body, angle)
			velocity, normal := c.velocity.Rotate(angle), c.normal.Rotate(angle)

			m := nearest(a, b)
			rules.Graze(&m, &a, &b, velocity, tolerance)
			checkManifold(t, what, m, normal, c.depth)

			m = nearest(b, a)
			rules.Graze(&m, &b, &a, velocity.Neg(), tolerance)
			checkManifold(t, what+", in the other order", m, normal.Neg(), c.depth)
		}
	}
}
