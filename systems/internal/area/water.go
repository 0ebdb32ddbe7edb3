package area

// Buoyancy and drag, from the part of a body that is under water.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// immersion sums over the wet regions of a body. Moments are about its centre of mass.
type immersion struct {
	area, wetArea   float64      // of the whole body, and of those regions
	displaced       float64      // the mass of water
	moment          physics.Vec2 // of that mass
	drag            physics.Vec2
	velocity        physics.Vec2 // through the last water
	dragTorque      float64
	resistance      float64 // the drag for each unit of speed
	spinResistance  float64
	density         float64 // the greatest
	lowest, highest float64 // how far the regions reach across gravity
}

// addWater adds buoyancy and drag to the sum of the other areas' effects. middle is where the body's centre is half way through the tick.
func (v *View) addWater(b *Subject, middle, gravity physics.Vec2, sum *force.Ambient) {
	in := v.immerse(b, middle, gravity.Unit().Perp())
	if in.displaced == 0 {
		return
	}
	dt, load := v.seconds, 1.0
	linear, angular := gravity.Scale(-in.displaced/b.Mass), float64(-in.moment.Cross(gravity)*b.InvInertia)
	linearRate, angularRate := float64(in.resistance/b.Mass*dt), float64(in.spinResistance*b.InvInertia*dt)
	// Drag fades as it slows a free body, which scales the whole of its acceleration. The forces on a held one
	// are not all known, and would no longer balance if some were scaled, so its drag may just not overshoot.
	linearShare, angularShare := force.Fading(linearRate), force.Fading(angularRate)
	linearDrag, angularDrag := 1.0, 1.0
	if b.Held {
		linearDrag, angularDrag, linearShare, angularShare = 1/max(linearRate, 1), 1/max(angularRate, 1), 1, 1
		load = max(in.displaced/b.Mass, 1) // a float carries as much as it displaces
	}
	linear = linear.AddScaled(in.drag, linearDrag/b.Mass)
	angular += float64(in.dragTorque * angularDrag * b.InvInertia)

	// The waterline is a spring. On a very light body it is too stiff for a tick, and is slowed to what a tick can follow.
	stiffness := float64(tuning.WaterlineMargin * in.density * gravity.Length() * dt * dt / load)
	cubes := float64(in.highest*in.highest*in.highest) - float64(in.lowest*in.lowest*in.lowest)
	linearSlowing := min(1, b.Mass/float64(linearShare*stiffness*(in.highest-in.lowest)))
	angularSlowing := min(1, 1/float64(angularShare*b.InvInertia*stiffness*(cubes/3+in.moment.Length()/in.density)))

	// What is taken from such a spring damps it, or the body would hop in and out of the water for ever.
	linear = b.Path.Acceleration.Add(sum.Linear).Add(linear).Scale(linearShare)
	linear = linear.AddScaled(linear.AddScaled(in.velocity, 1/dt).Project(gravity), linearSlowing-1)
	angular = float64((b.Path.AngularAcceleration+angular)*angularShare*angularSlowing) + float64(b.Path.AngularVelocity*((angularSlowing-1)/dt))
	sum.Linear, sum.Angular = linear.Sub(b.Path.Acceleration), angular-b.Path.AngularAcceleration
	sum.Afloat, sum.Submerged, sum.Flow = true, in.wetArea/in.area, b.Path.Velocity.Sub(in.velocity)
}

// immerse measures each convex part of a body against the waters. Where those overlap, the newest counts.
func (v *View) immerse(b *Subject, middle, across physics.Vec2) immersion {
	in := immersion{lowest: math.Inf(1), highest: math.Inf(-1)}
	angle := b.Path.Angle + float64(b.Path.AngularVelocity*v.seconds/2)
	rotation := physics.Turn(angle)
	frame := physics.Pose{Position: rotation.Apply(b.Path.Pivot).Neg(), Rotation: rotation} // the centre of mass is the origin
	for i := range b.Pieces {
		piece := &b.Pieces[i]
		pose := piece.On(frame, angle)
		for k := range piece.Shape.NumParts() {
			part := piece.Shape.Part(k)
			if part.Area() == 0 {
				continue
			}
			in.area += part.Area()
			v.wet.begin(part, pose)
			box := part.Bounds(pose).Offset(middle)
			for _, row := range slices.Backward(v.near) {
				water, place := &v.store.rows[row].Water, &v.placed[row]
				if water.Density == 0 || !place.box.Overlaps(box) || !v.feels(b, row) || !v.store.colliders.Of(v.store.rows[row].Collider).Meets(&piece.Filter) {
					continue
				}
				wet, children := moments{lowest: in.lowest, highest: in.highest}, v.sensorsIn(row, box, water.TileKind)
				for c := range children {
					pool := children[c].Placed(place.frame)
					pool.Pose.Position = pool.Pose.Position.Sub(middle)
					v.wet.submerge(&pool, across, &wet)
				}
				if wet.area > 0 {
					in.add(&wet, water, b.Path.Velocity.Sub(water.Flow).Sub(place.path.VelocityAt(middle)), b.Path.AngularVelocity-place.path.AngularVelocity)
				}
			}
		}
	}
	return in
}

// add counts a region of some water, through which the body moves with a velocity and a spin.
func (in *immersion) add(wet *moments, water *Water, velocity physics.Vec2, spin float64) {
	in.velocity = velocity
	in.wetArea += wet.area
	in.displaced += float64(water.Density * wet.area)
	in.moment = in.moment.AddScaled(wet.first, water.Density)
	resistance := float64(water.Density * water.Drag)
	in.drag = in.drag.AddScaled(velocity.Scale(wet.area).Add(physics.ScalarCross(spin, wet.first)), -resistance)
	in.dragTorque -= float64(resistance * (wet.first.Cross(velocity) + float64(spin*wet.second)))
	in.resistance += float64(resistance * wet.area)
	in.spinResistance += float64(resistance * wet.second)
	in.density, in.lowest, in.highest = max(in.density, water.Density), wet.lowest, wet.highest
}
