// Package mesh fills an outline with triangles of about one size, for a soft body.
package mesh

// Choosing the points.

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// MaxPoints is the most points that a mesh has.
const MaxPoints = 2048

const (
	// cornerCosine is that of the least turn which makes a vertex a corner, so that the mesh has a point there.
	cornerCosine = 0.87
	// detail is the size, in spacings, below which a bump of the outline has no corners.
	detail = 0.15
	// clearance is the least distance, in spacings, from the outline to a point inside. A nearer one would make slivers.
	clearance = 0.6
	// areaError is the share by which the mesh's area may differ from the outline's.
	areaError = 0.03
	// refinement multiplies the spacing when a mesh does not follow its outline, as where a neck is narrower than that.
	refinement = 0.7
	// leastRingPoints keeps a small round part round.
	leastRingPoints = 8
)

// Mesh is a set of triangles, each wound in the direction of positive angles.
type Mesh struct {
	Points    []physics.Vec2
	Triangles [][3]int32
	// Spacing is the usual distance between neighbouring points.
	Spacing float64
}

// Fill returns a mesh of the region that some rings enclose. Each has the region on the side of positive angles, so a hole
// runs the other way round. The spacing is made smaller if the outline needs that.
func Fill(rings [][]physics.Vec2, spacing float64) (Mesh, error) {
	area, perimeter := 0.0, 0.0
	for _, ring := range rings {
		area += ringArea(ring)
		perimeter += PathLength(append(slices.Clip(ring), ring[0]))
	}
	for ; area > 0 && perimeter/spacing+area/(spacing*spacing) <= MaxPoints; spacing *= refinement {
		m := Mesh{Spacing: spacing}
		border := m.addRings(rings)
		if len(m.Points) > MaxPoints {
			break
		}
		m.addInterior(border)
		if len(m.Points) > MaxPoints {
			break
		}
		if m.triangulate(border) && math.Abs(m.area()-area) <= areaError*area {
			return m, nil
		}
	}
	return Mesh{}, errors.New("its outline is too fine to fill with 2,048 particles")
}

// edge leads from one point to another, and has the region on the side of positive angles.
type edge struct{ from, to int32 }

// addRings adds the points of the outline, and returns the edges between them.
func (m *Mesh) addRings(rings [][]physics.Vec2) (border []edge) {
	for _, ring := range rings {
		if math.Abs(ringArea(ring)) < detail*detail*m.Spacing*m.Spacing {
			continue
		}
		first := len(m.Points)
		m.Points = resample(m.Points, ring, m.Spacing)
		count := len(m.Points) - first
		for i := range count {
			border = append(border, edge{int32(first + i), int32(first + (i+1)%count)})
		}
	}
	return border
}

// resample appends a ring's corners, and evenly spaced points between them.
func resample(dst, ring []physics.Vec2, spacing float64) []physics.Vec2 {
	twice := slices.Concat(ring, ring, ring[:1])
	corners := findCorners(ring, float64(detail*spacing))
	if len(corners) == 0 {
		// A round ring gets a level edge at its top, its bottom and each side, so that a disc rests as it is spawned.
		start := slices.Index(ring, slices.MaxFunc(ring, func(a, b physics.Vec2) int { return cmp.Compare(a.X, b.X) }))
		path := twice[start : start+len(ring)+1]
		count := 4 * max(leastRingPoints/4, int(math.Round(PathLength(path)/spacing/4)))
		return append(dst, balance(Spread(nil, path, count, 0.5), Spread(nil, path, count, 0), 0)...)
	}
	if len(corners) < 3 {
		spacing = min(spacing, PathLength(twice[:len(ring)+1])/leastRingPoints)
	}
	corners = append(corners, corners[0]+len(ring))
	for i := range len(corners) - 1 {
		path := twice[corners[i] : corners[i+1]+1]
		count := max(1, int(math.Round(PathLength(path)/spacing)))
		points := append(Spread(nil, path, count, 0), path[len(path)-1])
		dst = append(dst, balance(points, Spread([]physics.Vec2{{}}, path, count, 0.5), 1)[:count]...)
	}
	return dst
}

// balance moves points of a curve outward, so that the chords between them enclose the area that it does. Each of middles is the
// curve's point half way to the point before. So many points at each end stay, and with none the curve is closed.
func balance(points, middles []physics.Vec2, fixed int) []physics.Vec2 {
	bulge := func(i int) physics.Vec2 {
		i %= len(points)
		return middles[i].Sub(points[i].Lerp(points[(i+len(points)-1)%len(points)], 0.5))
	}
	moved := slices.Clone(points)
	for i := fixed; i < len(points)-fixed; i++ {
		// A parabola's segment has two thirds of the area of its box. The lesser bulge counts, so that a straight side stays straight.
		if before, after := bulge(i), bulge(i+1); before.Dot(after) > 0 {
			moved[i] = points[i].AddScaled(before.Add(after).Unit(), min(before.Length(), after.Length())*2/3)
		}
	}
	return moved
}

// Spread cuts a path into so many parts of one length, and appends the point that is a share of the way along each.
func Spread(dst, path []physics.Vec2, count int, share float64) []physics.Vec2 {
	length, at, passed := PathLength(path), 0, 0.0
	for k := range count {
		wanted := length * (float64(k) + share) / float64(count)
		for at+2 < len(path) && passed+path[at].Distance(path[at+1]) <= wanted {
			passed += path[at].Distance(path[at+1])
			at++
		}
		dst = append(dst, path[at].AddScaled(path[at+1].Sub(path[at]).Unit(), wanted-passed))
	}
	return dst
}

// findCorners returns, in order, the vertices at which a ring turns sharply, but for those of bumps that are smaller than the tolerance.
func findCorners(ring []physics.Vec2, tolerance float64) (corners []int) {
	start := 0 // an extreme vertex, which no simplification would drop
	for i, p := range ring {
		if p.DistanceSquared(ring[0]) > ring[start].DistanceSquared(ring[0]) {
			start = i
		}
	}
	kept := simplify(slices.Concat(ring[start:], ring[:start+1]), 0, tolerance, nil)
	at := func(i int) physics.Vec2 { return ring[(i+start+len(ring))%len(ring)] }
	turns := func(before, i, after int) bool {
		return at(i).Sub(at(before)).Unit().Dot(at(after).Sub(at(i)).Unit()) < cornerCosine
	}
	for k, i := range kept {
		if turns(i-1, i, i+1) && turns(kept[(k+len(kept)-1)%len(kept)], i, kept[(k+1)%len(kept)]) {
			corners = append(corners, (i+start)%len(ring))
		}
	}
	slices.Sort(corners)
	return corners
}

// simplify appends the vertices of a path, but for the last, that Douglas and Peucker's method keeps. The first has this number.
func simplify(path []physics.Vec2, first int, tolerance float64, kept []int) []int {
	farthest, most := 0, tolerance
	for i := 1; i < len(path)-1; i++ {
		if d := distanceToSegment(path[i], path[0], path[len(path)-1]); d > most {
			farthest, most = i, d
		}
	}
	if farthest == 0 {
		return append(kept, first)
	}
	kept = simplify(path[:farthest+1], first, tolerance, kept)
	return simplify(path[farthest:], first+farthest, tolerance, kept)
}

// addInterior adds the points of a triangular lattice that lie well inside the border. The lattice is centred, so a symmetric shape stands level.
func (m *Mesh) addInterior(border []edge) {
	if len(border) == 0 {
		return
	}
	box := physics.Bounds{Min: m.Points[0], Max: m.Points[0]}
	for _, p := range m.Points {
		box = box.Union(physics.Bounds{Min: p, Max: p})
	}
	center, rise := box.Center(), float64(m.Spacing*math.Sqrt(3)/2)
	rows := int(min(box.Size().Y/2/rise, MaxPoints))
	var crossings []float64
	for row := -rows; row <= rows; row++ {
		y, shift := center.Y+float64(float64(row)*rise), float64(float64(row&1)/2)
		crossings = crossings[:0]
		for _, e := range border {
			if a, b := m.Points[e.from], m.Points[e.to]; (a.Y > y) != (b.Y > y) {
				crossings = append(crossings, (a.Lerp(b, (y-a.Y)/(b.Y-a.Y)).X-center.X)/m.Spacing)
			}
		}
		slices.Sort(crossings)
		for span := range slices.Chunk(crossings, 2) {
			for column := math.Ceil(span[0]-shift) + shift; column < span[1] && len(m.Points) <= MaxPoints; column++ {
				p := physics.Vec2{X: center.X + float64(column*m.Spacing), Y: y}
				if !slices.ContainsFunc(border, func(e edge) bool {
					return distanceToSegment(p, m.Points[e.from], m.Points[e.to]) < clearance*m.Spacing
				}) {
					m.Points = append(m.Points, p)
				}
			}
		}
	}
}

func (m *Mesh) area() (sum float64) {
	for _, t := range m.Triangles {
		sum += turn(m.Points[t[0]], m.Points[t[1]], m.Points[t[2]])
	}
	return sum / 2
}

func ringArea(ring []physics.Vec2) (sum float64) {
	for i := 2; i < len(ring); i++ {
		sum += turn(ring[0], ring[i-1], ring[i])
	}
	return float64(sum / 2)
}

// PathLength returns the length of the line through some points.
func PathLength(path []physics.Vec2) (sum float64) {
	for i := 1; i < len(path); i++ {
		sum += path[i].Distance(path[i-1])
	}
	return sum
}

// turn returns twice the signed area of a triangle.
func turn(a, b, c physics.Vec2) float64 { return b.Sub(a).Cross(c.Sub(a)) }

func distanceToSegment(p, a, b physics.Vec2) float64 {
	line := b.Sub(a)
	if line == (physics.Vec2{}) {
		return p.Distance(a)
	}
	return p.Distance(a.AddScaled(line, min(max(p.Sub(a).Dot(line)/line.LengthSquared(), 0), 1)))
}
