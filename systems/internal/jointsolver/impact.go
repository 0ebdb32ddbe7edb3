package jointsolver

// Passing an impact through a joint.

import (
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// StartImpact makes c a joint at the instant of an impact. Its locked axes act, and so does a limit that
// has been reached. A spring has no time to act. A motor has a little of a sub-step of length h, so one that is
// far stronger than the impact keeps its speed. One that could hardly change the speed in that time
// is left out, which saves the trials that would find its regime. It reports whether any axis acts.
func (c *Constraint) StartImpact(j *Joint, a, b *Body, h, meter float64) (acts bool) {
	*c = Constraint{Joint: j}
	c.Update(a, b)
	if c.Pinned {
		c.startPin(a, b)
	}
	for k := range c.Used() {
		x, row, reach := &c.axes[k], &c.Rows[k], float64(tuning.LimitReach*meter)
		row.Clear()
		if row.Angular {
			reach = tuning.LimitReachAngle
		}
		switch {
		case x.role == locked, x.role == pull && j.Kind == Target && j.Frequency == 0 && j.MaxForce == 0:
			// It goes on closing its gap, or frequent impacts would leave that open.
			closing := float64(-x.position * tuning.JointRecovery * tuning.StepRate)
			row.Low = min(max(row.Velocity(&a.Last, &b.Last), min(closing, 0)), max(closing, 0))
			row.High = row.Low
			row.Regime = direct.AtLow
		case x.role == pulleyStop && x.position < float64(tuning.PulleyClearance*meter)+reach:
			row.Low = 0
		case x.role == travel:
			least, most := j.bounds()
			if x.position < least+reach {
				row.Low = 0
			}
			if x.position > most-reach {
				row.High = 0
			}
		}
		most := float64(j.MaxForce * h * tuning.ImpactMotorShare)
		if most > x.mass*lenientSpeed(row, meter) && (x.role == wheelMotor || x.role == travel && j.Kind != Wheel) {
			row.Speed, row.Motor = min(max(j.Speed, row.Low), row.High), most
			row.Regime = j.Regime[k]
		}
		acts = acts || row.Low == row.High || row.Low == 0 || row.High == 0 || row.Motor > 0
	}
	return acts
}

// ClosingWork returns the work that the locked axes have done in an impact, by going on closing their gaps.
func (c *Constraint) ClosingWork() (work float64) {
	for k := range c.Used() {
		if row := &c.Rows[k]; row.Low == row.High {
			work += float64(row.Impulse * row.Low)
		}
	}
	return work
}

// StopClosing follows StartImpact. It has those axes hold still, so that they do none.
func (c *Constraint) StopClosing() {
	for k := range c.Used() {
		if row := &c.Rows[k]; row.Low == row.High {
			row.Low, row.High = 0, 0
		}
	}
}
