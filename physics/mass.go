package physics

// Area, centroid and inertia, summed over simple pieces.

import "math"

// moments sums the weight of pieces and its first and second moments about origin.
type moments struct {
	origin         Vec2
	weight, second float64
	first          Vec2
}

// add counts a piece whose inertia about its own centre is weight times gyration.
func (m *moments) add(weight float64, centre Vec2, gyration float64) {
	arm := centre.Sub(m.origin)
	m.weight += weight
	m.first = m.first.AddScaled(arm, weight)
	m.second += float64(weight * (gyration + arm.LengthSquared()))
}

func (m *moments) result() (centroid Vec2, gyration float64) {
	arm := Vec2{m.first.X / m.weight, m.first.Y / m.weight}
	if arm.LengthSquared() < 1e-28*m.second/m.weight { // a symmetric shape, but for rounding
		arm = Vec2{}
	}
	return m.origin.Add(arm), m.second/m.weight - arm.LengthSquared()
}

// weighConvex cuts the part into a fan of triangles, a strip along each face
// and a sector at each corner.
func (g *geometry) weighConvex() {
	r, first := g.radius, g.vertices[0]
	if len(g.vertices) == 1 {
		g.area, g.centroid, g.gyration = math.Pi*r*r, first, r*r/2
		return
	}
	m := moments{origin: g.bounds.Center()}
	for i, a := range g.vertices {
		j := g.next(i)
		b := g.vertices[j]
		u, v, side := a.Sub(first), b.Sub(first), a.DistanceSquared(b)
		m.add(float64(u.Cross(v)/2), first.AddScaled(u.Add(v), 1./3), (u.LengthSquared()+v.LengthSquared()+side)/36)
		if r == 0 {
			continue
		}
		m.add(float64(math.Sqrt(side)*r), a.Lerp(b, 0.5).AddScaled(g.normals[i], r/2), (side+float64(r*r))/12)
		if angle := math.Abs(g.normals[i].AngleTo(g.normals[j])); angle > 0 {
			arm := g.normals[j].Sub(g.normals[i]).PerpBack().Scale(2 * r / (3 * angle))
			m.add(float64(angle*r*r/2), b.Add(arm), float64(r*r/2)-arm.LengthSquared())
		}
	}
	if g.area = m.weight; g.area > 0 {
		g.centroid, g.gyration = m.result()
	} else {
		g.centroid, g.gyration = m.origin, g.bounds.Size().LengthSquared()/12
	}
}

// weighed returns g once its centroid and gyration are set. Those of a large shape wait
// until they are needed, as they take a pass over all its parts and terrain has no use for them.
func (g *geometry) weighed() *geometry {
	if g.large != nil {
		g.large.weigh.Do(func() { g.weighParts(Shape{g}.allParts()) })
	}
	return g
}

func (g *geometry) weighParts(parts []Shape) {
	m := moments{origin: g.bounds.Center()}
	for _, part := range parts {
		weight := part.g.area
		if g.area == 0 {
			weight = part.g.bounds.Size().Length()
		}
		m.add(weight, part.g.centroid, part.g.gyration)
	}
	g.centroid, g.gyration = m.result()
}
