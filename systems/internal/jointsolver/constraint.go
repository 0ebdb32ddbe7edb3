package jointsolver

// A joint as a solver has it during a tick.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Body is what a constraint needs to know of one of its bodies.
type Body struct {
	Frame
	Rotation physics.Rotation // of Angle
	// Last is its velocity as the sub-step began.
	Last direct.Vec
	// Inverse is its inverse mass, twice, and its inverse inertia.
	Inverse direct.Vec
}

// Place puts the body at a frame.
func (b *Body) Place(at Frame) {
	b.Frame = at
	b.Rotation = physics.Turn(at.Angle)
}

// arm returns the world vector from the centre of mass to an anchor, which is in the body's own frame.
func (b *Body) arm(anchor physics.Vec2) physics.Vec2 { return b.Rotation.Apply(anchor.Sub(b.Centroid)) }

// role is what an axis is for.
type role uint8

const (
	unused     role = iota
	locked          // its position is kept at 0
	travel          // the limit, motor and spring act on it
	wheelMotor      // the rotation of a wheel, on which only the motor acts
	pull            // a spring or a motor of limited force draws its position toward 0
	pulleyStop      // keeps an anchor from running into its pulley
	transverse      // across a distance joint; it only carries added mass (inertia.go)
)

// axis is what a joint knows of one of its rows, beside the row itself.
type axis struct {
	position float64
	mass     float64 // the effective mass that a spring is tuned to; 0 if nothing can move
	role     role
}

// Constraint is a joint's rows, which it calls its axes. The caller sets A and B.
type Constraint struct {
	Joint *Joint
	// ArmA and ArmB lead from each centre of mass to its anchor.
	ArmA, ArmB  physics.Vec2
	separation  physics.Vec2 // from A's anchor to B's
	travel      float64
	h           float64      // the length of the step that its impulses and its spring are for
	force       physics.Vec2 // the impulse on B so far in this tick
	torque      float64
	damper      float64 // the impulse in this sub-step for each radian a second of bending
	axes        [3]axis
	active      uint8
	pin         pin     // if it is Pinned
	spring      spring  // on its travel
	least, most float64 // the bounds of that
	direct.Constraint
}

// Start begins a tick of sub-steps of length h, with the impulses and regimes that the joint had in the last.
func (c *Constraint) Start(j *Joint, a, b *Body, h float64) {
	c.Joint = j
	c.damper = 0
	c.force, c.torque = physics.Vec2{}, 0
	c.axes = [3]axis{} // another joint may have had more in the last tick
	c.Update(a, b)
	for k := range c.axes {
		row := &c.Rows[k]
		row.Impulse, row.Regime = 0, direct.Forward
		row.Tolerance, row.Lenient = direct.Tolerance{}, false // another joint may have had this row in the last tick
		if k < c.Count && c.axes[k].role != unused {
			row.Impulse, row.Regime = float64(j.Load[k]*h), j.Regime[k]
		}
	}
	if c.Pinned {
		c.startPin(a, b)
	}
	c.least, c.most = j.bounds()
	c.active = c.findActive()
	c.tune(h)
}

func (c *Constraint) tune(h float64) {
	c.h, c.spring = h, spring{}
	for k := c.PinRows(); k < c.Count && c.Joint.Frequency > 0; k++ {
		if c.axes[k].role == travel {
			c.spring = c.springOf(k, h)
		}
	}
}

// Active returns a bit for each axis that may do work: one with a spring, or a motor that is more than friction.
func (c *Constraint) Active() uint8 { return c.active }

func (c *Constraint) findActive() (axes uint8) {
	j := c.Joint
	powered := j.MaxForce > 0 && j.Speed != 0
	for i := range c.Used() {
		switch c.axes[i].role {
		case pull:
			axes |= 1 << i
		case travel:
			axes |= table.Bit(j.Frequency > 0 || powered && j.Kind != Wheel) << i
		case wheelMotor:
			axes |= table.Bit(powered) << i
		}
	}
	return axes
}

// Swing returns the angular velocity of the line of a distance joint or pulley, or 0 for any other.
func (c *Constraint) Swing(a, b *direct.Vec) float64 {
	if kind := c.Joint.Kind; (kind == Distance || kind == Pulley) && c.travel > 0 {
		return linear(a).Distance(linear(b)) / c.travel
	}
	return 0
}

// Accumulate adds the impulses of a sub-step to those of the tick.
func (c *Constraint) Accumulate() {
	if c.Pinned {
		c.force = c.force.Add(physics.Vec2{X: c.Rows[0].Impulse, Y: c.Rows[1].Impulse})
	}
	for i := c.PinRows(); i < c.Count; i++ {
		if row := &c.Rows[i]; row.Angular {
			c.torque += row.Impulse
		} else {
			c.force = c.force.AddScaled(linear(&row.B), row.Impulse)
		}
	}
}

// Report adds the accumulated impulses to the joint's force and torque, for a tick of dt.
func (c *Constraint) Report(dt float64) {
	j := c.Joint
	j.Force = j.Force.AddScaled(c.force, 1/dt)
	j.Torque += c.torque / dt
}

// Finish ends a tick of dt: it writes the joint's state and outputs.
func (c *Constraint) Finish(a, b *kernel.Body, dt float64) {
	j := c.Joint
	c.Report(dt)
	j.Travel = c.travel
	j.Driving = false
	for k := range c.axes {
		row := &c.Rows[k]
		j.Load[k] = row.Impulse / c.h
		j.Regime[k] = row.Regime
		if role := c.axes[k].role; k < c.Count && role != locked && row.Motor > 0 && row.Speed != 0 && j.Speed != 0 {
			first, second := Velocity(a), Velocity(b)
			j.Driving = j.Driving || row.Velocity(&first, &second)/j.Speed > tuning.StalledShare
		}
	}
}

func linear(v *direct.Vec) physics.Vec2 { return physics.Vec2{X: v[0], Y: v[1]} }
