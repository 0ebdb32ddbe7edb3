package soft

// A body as a game draws it.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// Figure has the fields of systems.Mesh.
type Figure = struct {
	Points, Rest []physics.Vec2
	Triangles    [][3]int
	Edges        [][2]int
	Thickness    float64
	Pieces       int
}

// Draw sets a figure to the body a fraction of the way through the last tick. A nil body has an empty one.
func (b *Body) Draw(f *Figure, fraction float64) {
	*f = Figure{Points: f.Points[:0], Rest: f.Rest[:0], Triangles: f.Triangles[:0], Edges: f.Edges[:0]}
	if b == nil {
		return
	}
	if !(fraction < 1) || b.world.bridge.Paused() {
		fraction = 1
	}
	f.Pieces = b.Pieces()
	for i := range b.Nodes {
		f.Points = append(f.Points, b.Nodes[i].Previous.Lerp(b.Nodes[i].Position, max(fraction, 0)))
		f.Rest = append(f.Rest, b.Nodes[i].Rest)
	}
	for i := range b.Elements {
		nodes := &b.Elements[i].Nodes
		f.Triangles = append(f.Triangles, [3]int{int(nodes[0]), int(nodes[1]), int(nodes[2])})
	}
	for i, e := range b.Edges {
		f.Edges = append(f.Edges, [2]int{int(e.A), int(e.B)})
		if !b.IsCord() {
			f.Points[e.B] = f.Points[e.B].Add(b.Offset(int32(i)))
			f.Rest[e.B] = f.Rest[e.B].Add(b.RestOffset(int32(i)))
		}
	}
	if b.IsCord() {
		f.Thickness = 2 * b.Radius
		for i := len(b.Links) - 1; i >= 0; i-- {
			f.Rest[i].X = f.Rest[i+1].X + b.Links[i].Length
		}
	}
}

// ToWorld maps a point at rest by the triangle that holds it, or else by the one whose middle is nearest.
func ToWorld(f *Figure, rest physics.Vec2) physics.Vec2 {
	mapped, least := rest, math.Inf(1)
	for _, t := range f.Triangles {
		a, b, c := f.Rest[t[0]].Sub(rest), f.Rest[t[1]].Sub(rest), f.Rest[t[2]].Sub(rest)
		weights := [3]float64{b.Cross(c), c.Cross(a), a.Cross(b)}
		sum, distance := weights[0]+weights[1]+weights[2], a.Add(b).Add(c).LengthSquared()
		if min(weights[0], weights[1], weights[2]) >= 0 {
			distance = 0
		}
		if sum > 0 && distance < least {
			origin := f.Points[t[0]]
			mapped = origin.AddScaled(f.Points[t[1]].Sub(origin), weights[1]/sum).AddScaled(f.Points[t[2]].Sub(origin), weights[2]/sum)
			least = distance
		}
	}
	return mapped
}
