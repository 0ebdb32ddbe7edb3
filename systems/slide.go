package systems

// The query for a game's own controller.

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
)

// MoveAndSlide returns where a shape ends that is moved by a vector and slides
// along whatever is in its way, and appends what that was. It changes nothing
// in the world. See [Filter] for which state of the world it sees.
//
// The shape ends flush with what stopped it. One that starts in something is
// first pushed out, if there is room. Seams and one-way surfaces act as on a
// body, and sensors stop nothing. A hit's Fraction is the share of the move that
// was used up. With a bad argument the shape stays where it is.
func MoveAndSlide(world donburi.World, shape physics.Shape, from physics.Pose, by physics.Vec2, filter Filter, dst []Hit) (end physics.Vec2, hits []Hit) {
	s := stateOf(world)
	if check := s.argumentsOf("MoveAndSlide"); !check.shape(shape) || !check.pose(from) || !check.vector("the move", by, 2*MaxCoordinate) {
		return from.Position, dst
	}
	filter.Sensors = false
	f, first := s.prepare(filter), len(dst)
	end = s.engine.Slide(shape, from, by, &f, func(h engine.Hit) {
		hit := hitOf(&h)
		if !slices.ContainsFunc(dst[first:], func(old Hit) bool {
			return old.Entity == hit.Entity && old.Cell == hit.Cell && old.Normal == hit.Normal
		}) {
			dst = append(dst, hit)
		}
	})
	return end, dst
}
