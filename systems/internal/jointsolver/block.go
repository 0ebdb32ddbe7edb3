package jointsolver

// The 3×3 blocks of which a group's matrix is made. A block has a row and a column for each axis.

type (
	vec3 [3]float64
	mat3 [3]vec3
)

func (t *vec3) dot(u *vec3) float64 {
	return float64(t[0]*u[0]) + float64(t[1]*u[1]) + float64(t[2]*u[2])
}

// pivot is a symmetric block as L·D·Lᵀ, with L's ones left out and D inverted.
type pivot struct {
	l10, l20, l21 float64
	inverse       vec3
}

// factor reads the lower triangle of m. No entry of D can truly be below floor,
// so rounding is not allowed to take it there.
func (p *pivot) factor(m *mat3, floor *vec3) {
	p.inverse[0] = 1 / max(m[0][0], floor[0])
	p.l10, p.l20 = m[1][0]*p.inverse[0], m[2][0]*p.inverse[0]
	p.inverse[1] = 1 / max(m[1][1]-float64(p.l10*m[1][0]), floor[1])
	rest := m[2][1] - float64(p.l20*m[1][0])
	p.l21 = rest * p.inverse[1]
	p.inverse[2] = 1 / max(m[2][2]-float64(p.l20*m[2][0])-float64(p.l21*rest), floor[2])
}

// forward replaces t by L⁻¹·t.
func (p *pivot) forward(t *vec3) {
	t[1] -= float64(p.l10 * t[0])
	t[2] -= float64(p.l20*t[0]) + float64(p.l21*t[1])
}

// divided returns D⁻¹·t.
func (p *pivot) divided(t *vec3) vec3 {
	return vec3{float64(t[0] * p.inverse[0]), float64(t[1] * p.inverse[1]), float64(t[2] * p.inverse[2])}
}

// backward replaces t by L⁻ᵀ·D⁻¹·t.
func (p *pivot) backward(t *vec3) {
	t[2] = float64(t[2] * p.inverse[2])
	t[1] = float64(t[1]*p.inverse[1]) - float64(p.l21*t[2])
	t[0] = float64(t[0]*p.inverse[0]) - float64(p.l10*t[1]) - float64(p.l20*t[2])
}
