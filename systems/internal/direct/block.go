package direct

// The 3×3 blocks of which a group's matrix is made.

// Vec has a number for each of a body's coordinates: x, y and its angle.
type Vec [3]float64

// Dot returns the dot product.
func (t *Vec) Dot(u *Vec) float64 {
	return float64(t[0]*u[0]) + float64(t[1]*u[1]) + float64(t[2]*u[2])
}

// dot is Dot for a vector that is in registers.
func (t *Vec) dot(x, y, angle float64) float64 {
	return float64(t[0]*x) + float64(t[1]*y) + float64(t[2]*angle)
}

// AddScaled adds scale times u to t.
func (t *Vec) AddScaled(u *Vec, scale float64) {
	t[0] += float64(u[0] * scale)
	t[1] += float64(u[1] * scale)
	t[2] += float64(u[2] * scale)
}

type matrix [3]Vec

// symmetric is the lower triangle of a symmetric block.
type symmetric struct{ xx, yx, yy, ax, ay, aa float64 }

// addSquare adds scale·j·jᵀ.
func (m *symmetric) addSquare(j *Vec, scale float64) {
	x, y := float64(j[0]*scale), float64(j[1]*scale)
	m.xx += float64(x * j[0])
	m.yx += float64(x * j[1])
	m.yy += float64(y * j[1])
	m.ax += float64(x * j[2])
	m.ay += float64(y * j[2])
	m.aa += float64(j[2] * scale * j[2])
}

// pivot is a symmetric block as L·D·Lᵀ, with L's ones left out and D inverted.
type pivot struct {
	yx, ax, ay float64
	inverse    Vec
}

// factor factors m. No entry of D can truly be below floor, so rounding is not allowed to take it there.
func (p *pivot) factor(m *symmetric, floor *Vec) {
	p.inverse[0] = 1 / atLeast(m.xx, floor[0])
	p.yx, p.ax = m.yx*p.inverse[0], m.ax*p.inverse[0]
	p.inverse[1] = 1 / atLeast(m.yy-float64(p.yx*m.yx), floor[1])
	rest := m.ay - float64(p.ax*m.yx)
	p.ay = rest * p.inverse[1]
	p.inverse[2] = 1 / atLeast(m.aa-float64(p.ax*m.ax)-float64(p.ay*rest), floor[2])
}

// atLeast is max for a floor that is seldom reached, where a branch is the quicker.
func atLeast(x, floor float64) float64 {
	if x < floor {
		return floor
	}
	return x
}

// forward replaces t by L⁻¹·t.
func (p *pivot) forward(t *Vec) {
	t[1] -= float64(p.yx * t[0])
	t[2] -= float64(p.ax*t[0]) + float64(p.ay*t[1])
}

// divide returns D⁻¹·t.
func (p *pivot) divide(t *Vec) (x, y, angle float64) {
	return float64(t[0] * p.inverse[0]), float64(t[1] * p.inverse[1]), float64(t[2] * p.inverse[2])
}

// backward returns L⁻ᵀ times a vector.
func (p *pivot) backward(x, y, angle float64) (_, _, _ float64) {
	y -= float64(p.ay * angle)
	return x - float64(p.yx*y) - float64(p.ax*angle), y, angle
}
