package contact

// The contacts of sensors. They are in a list of their own, which the work on solid contacts
// never walks, and each remembers how far its shapes were from entering or leaving each other.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
)

// SweptSensors is the index in [Store.Lists] of the swept contacts that are a sensor's. The list of Swept lacks them.
const SweptSensors = sets

// Leeway says that a sensor's contact neither begins nor ends until its bodies have moved some distance,
// relative to each other, from where it was measured. It only saves work, so no snapshot needs it.
type Leeway struct {
	line     physics.Vec2 // from A's centre to B's
	angles   [2]float64
	distance float64 // 0 if it is unknown
}

// listIndex returns where in Store.Lists a contact that is no constraint belongs.
func (c *Contact) listIndex() Set {
	if c.Set == Swept && c.Sensor() {
		return SweptSensors
	}
	return c.Set
}

// Leeway returns that of a contact in the list SweptSensors.
func (s *Store) Leeway(id ID) *Leeway { return &s.Leeways[s.places[s.Rows[id].slot]] }

// Set notes a distance, which was measured with the bodies at two poses.
func (l *Leeway) Set(at Poses, distance float64) {
	*l = Leeway{at[1].Center.Sub(at[0].Center), [2]float64{at[0].Angle, at[1].Angle}, distance}
}

// Left returns how much of the distance is sure to remain with the bodies at two poses, if turning moves neither outline.
func (l *Leeway) Left(a, b *body.Pose) float64 {
	x, y := b.Center.X-a.Center.X-l.line.X, b.Center.Y-a.Center.Y-l.line.Y
	return l.distance - math.Sqrt(float64(x*x)+float64(y*y))
}

// Turned returns how much more of it turning may have used. Each turn radius is that of the body's farthest point, or 0 if turning moves none.
func (l *Leeway) Turned(a, b *body.Pose, turnRadiusA, turnRadiusB float64) float64 {
	return float64(turnRadiusA*math.Abs(a.Angle-l.angles[0])) + float64(turnRadiusB*math.Abs(b.Angle-l.angles[1]))
}
