package kernel

// Revolute constraints, eight at a time, for the hinges that are iterated. Their kernels are in spec_revolute.go.

import (
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// Revolutes holds revolute constraints, which may stay in their lanes from tick to tick. The zero value is empty.
type Revolutes struct {
	wides         []wideRevolute
	angles        []wideAngle // for all but the first plain of those
	plain         int
	displacements []displacement // by body
}

// wideRevolute is eight revolutes, no two of which move the same body. An unused lane is all zero, and does nothing.
type wideRevolute struct {
	a, b                               [Lanes]uint32 // the bodies, as offsets in bytes
	mA, iA, mB, iB                     vector        // their inverse masses and inertias
	localAX, localAY, localBX, localBY vector        // the arms in the frames of the bodies
	lineX, lineY                       vector        // between the centres as the tick began
	aX, aY, bX, bY                     vector        // the arms now
	errorX, errorY                     vector        // b's anchor less a's
	xx, xy, yy                         vector        // the effective mass, K⁻¹
	x, y                               vector        // the impulse of a sub-step
	totalX, totalY                     vector        // the sum of those over the tick
}

// wideAngle has the limits, friction and springs of eight revolutes.
type wideAngle struct {
	least, most, friction, rest  vector // as in Angular, like the next five
	perStretch, perLast, perSpin vector
	settlingArm, settlingSpring  vector
	start, settles               vector // as in Revolutes.PlaceAngle; settles is 0 or 1
	turned                       vector // how far b has turned in this tick, less a
	partX, partY                 vector // the velocity at which a unit torque parts the anchors
	undoX, undoY                 vector // the impulse that gives that velocity
	response                     vector // the angular velocity that a unit torque gives, with the anchors held together
	spring, damping              vector // in this sub-step, the spring and damper give spring - damping·(angular velocity)
	torque, totalTorque          vector // the angular impulse of a sub-step, and the sum of those over the tick
}

// displacement is how far a body has moved and turned in this tick, and its rotation now and as that began. It is as large as a Body, so that one offset finds both.
type displacement struct {
	dx, dy, cos, sin, da float32
	startCos, startSin   float32
	_                    float32
}

// Revolute is a hinge between two of the solver's bodies.
type Revolute struct {
	A, B       int32
	ArmA, ArmB physics.Vec2 // from each centre of mass, in the body's own frame
	Impulse    physics.Vec2 // to start from
}

// Angular is what acts on the angle of a revolute. Its impulses are those of one sub-step.
type Angular struct {
	Least, Most float64 // its limits
	Friction    float64
	// For each unit of inertia, the spring gives PerStretch·(angle - Rest) + PerLast·(the last angular velocity) - PerSpin·(the next).
	Rest, PerStretch, PerLast, PerSpin float64
	// A damper resists slow bending, with SettlingArm times the impulse at the anchors plus SettlingSpring times the inertia.
	SettlingArm, SettlingSpring float64
	Impulse                     float64 // to start from
}

// RevolutePass says how a pass treats the gap at each revolute.
type RevolutePass struct {
	Rate, Most, MostSpin float32 // the speed of recovery for each unit of error, and its upper limits
	LimitRate            float32 // Rate, for an angle past its limit
	Kept                 float32 // scales the impulse; less than 1 makes the constraint soft
	Tally                float32 // 1 to add the impulses to the tick's total
	PerH                 float32 // the inverse of the sub-step
	PerSettlingSpin      float32 // the inverse of the angular velocity above which the damper fades
}

// Range is some wide constraints, all with an [Angular] or all without. Workers may take ranges that share no body at once,
// if they have an Angular and only dynamic bodies.
type Range struct{ First, End int32 }

// Reset makes wide constraints for a world with so many bodies. The first plain of them have no [Angular].
// The caller must Clear each, and keep the constraints of one body in different ones.
func (p *Revolutes) Reset(plain, all, bodies int) {
	p.plain = plain
	p.wides = slices.Grow(p.wides[:0], all)[:all]
	p.angles = slices.Grow(p.angles[:0], all-plain)[:all-plain]
	p.displacements = slices.Grow(p.displacements[:0], bodies)[:bodies]
	p.displacements[0] = displacement{cos: 1}
}

// of returns the wide constraints of a range, and their angles if they have any.
func (p *Revolutes) of(r Range) ([]wideRevolute, []wideAngle) {
	if int(r.First) < p.plain {
		return p.wides[r.First:r.End], nil
	}
	return p.wides[r.First:r.End], p.angles[int(r.First)-p.plain : int(r.End)-p.plain]
}

// Clear makes all the lanes of a range unused.
func (p *Revolutes) Clear(r Range) {
	wides, angles := p.of(r)
	clear(wides)
	clear(angles)
}

// Set fills a lane. [Revolutes.Place] must follow.
func (p *Revolutes) Set(lane int32, revolute *Revolute, bodies []Body) {
	c, i := &p.wides[uint32(lane)/Lanes], uint32(lane)%Lanes
	a, b := &bodies[revolute.A], &bodies[revolute.B]
	c.a[i], c.b[i] = uint32(revolute.A)*bodySize, uint32(revolute.B)*bodySize
	c.mA[i], c.mB[i] = a.InvMass, b.InvMass
	c.iA[i], c.iB[i] = a.InvInertia, b.InvInertia
	c.localAX[i], c.localAY[i] = float32(revolute.ArmA.X), float32(revolute.ArmA.Y)
	c.localBX[i], c.localBY[i] = float32(revolute.ArmB.X), float32(revolute.ArmB.Y)
	c.x[i], c.y[i] = float32(revolute.Impulse.X), float32(revolute.Impulse.Y)
}

// SetAngular fills the rest of a lane that has an Angular.
func (p *Revolutes) SetAngular(lane int32, a *Angular) {
	const endless = 1e30 // which stays finite when it is divided by a sub-step
	w, i := &p.angles[int(uint32(lane)/Lanes)-p.plain], uint32(lane)%Lanes
	w.least[i], w.most[i] = clamp(float32(a.Least), endless), clamp(float32(a.Most), endless)
	w.friction[i], w.rest[i] = clamp(float32(a.Friction), endless), float32(a.Rest)
	w.perStretch[i], w.perLast[i], w.perSpin[i] = float32(a.PerStretch), float32(a.PerLast), float32(a.PerSpin)
	w.settlingArm[i], w.settlingSpring[i] = float32(a.SettlingArm), float32(a.SettlingSpring)
	w.torque[i] = float32(a.Impulse)
}

// Orient begins a tick for a body that has this rotation.
func (p *Revolutes) Orient(id int32, rotation physics.Rotation) {
	s, heading := &p.displacements[id], rotation.Apply(physics.Vec2{X: 1})
	s.startCos, s.startSin = float32(heading.X), float32(heading.Y)
}

// Place begins a tick for a lane, given the line from A's centre to B's. It takes effect at the next [Revolutes.Measure].
func (p *Revolutes) Place(lane int32, line physics.Vec2) {
	c, i := &p.wides[uint32(lane)/Lanes], uint32(lane)%Lanes
	c.lineX[i], c.lineY[i] = float32(line.X), float32(line.Y)
	c.totalX[i], c.totalY[i] = 0, 0
}

// PlaceAngle does the same for its [Angular], given the hinge's angle and whether the damper acts.
func (p *Revolutes) PlaceAngle(lane int32, angle float64, settles bool) {
	w, i := &p.angles[int(uint32(lane)/Lanes)-p.plain], uint32(lane)%Lanes
	w.start[i], w.settles[i] = float32(angle), float32(bit(settles))
	w.totalTorque[i] = 0
}

// SquaredGap returns the square of the distance between a revolute's anchors.
func (p *Revolutes) SquaredGap(lane int32) float32 {
	c, i := &p.wides[uint32(lane)/Lanes], uint32(lane)%Lanes
	return float32(c.errorX[i]*c.errorX[i]) + float32(c.errorY[i]*c.errorY[i])
}

// Result returns a revolute's last impulse, and the sum over the tick.
func (p *Revolutes) Result(lane int32) (last, total physics.Vec2) {
	c, i := &p.wides[uint32(lane)/Lanes], uint32(lane)%Lanes
	// Adding 0 turns -0 into 0, which the vector lanes do not tell apart.
	return physics.Vec2{X: float64(c.x[i] + 0), Y: float64(c.y[i] + 0)}, physics.Vec2{X: float64(c.totalX[i] + 0), Y: float64(c.totalY[i] + 0)}
}

// AngularResult is Result for the angular impulse, which is 0 in a lane with no Angular.
func (p *Revolutes) AngularResult(lane int32) (last, total float64) {
	k, i := int(uint32(lane)/Lanes)-p.plain, uint32(lane)%Lanes
	if k < 0 {
		return 0, 0
	}
	return float64(p.angles[k].torque[i] + 0), float64(p.angles[k].totalTorque[i] + 0)
}

// Follow notes where some bodies are now, for [Revolutes.Measure].
func (p *Revolutes) Follow(bodies []Body, ids []int32) {
	for _, id := range ids {
		b, s := &bodies[id], &p.displacements[id]
		s.dx, s.dy, s.da = b.DX, b.DY, b.DA
		z := float32(b.DA * b.DA)
		var sin, cos float32
		if z < 0.04 { // At such angles these series are exact in float32.
			sin = b.DA * (1 - float32(z*(1./6-float32(z*(1./120)))))
			cos = 1 - float32(z*(0.5-float32(z*(1./24-float32(z*(1./720))))))
		} else {
			heading := physics.Vec2{X: 1}.Rotate(float64(b.DA))
			sin, cos = float32(heading.Y), float32(heading.X)
		}
		s.cos = float32(cos*s.startCos) - float32(sin*s.startSin)
		s.sin = float32(sin*s.startCos) + float32(cos*s.startSin)
	}
}

// Measure updates the arms, errors and effective masses of a range.
func (p *Revolutes) Measure(r Range) {
	wides, angles := p.of(r)
	measureRevolutes(wides, p.displacements)
	if len(angles) > 0 {
		measureAngles(wides, angles, p.displacements)
	}
}

// WarmStart applies the last sub-step's impulses again. The bodies began this one as before.
func (p *Revolutes) WarmStart(r Range, bodies, before []Body, pass *RevolutePass) {
	if wides, angles := p.of(r); len(angles) > 0 {
		warmStartAngles(wides, angles, bodies, before, pass)
	} else {
		warmStartRevolutes(wides, bodies)
	}
}

// Solve makes one pass over a range.
func (p *Revolutes) Solve(r Range, bodies []Body, pass *RevolutePass) {
	if wides, angles := p.of(r); len(angles) > 0 {
		solveAngles(wides, angles, bodies, pass)
	} else {
		solveRevolutes(wides, bodies, pass)
	}
}
