package group

// Long steps. A mechanism that hangs from something static, touches nothing and moves slowly has no use for short
// sub-steps, which are there for contacts and fast turns. It takes several as one: a stride. Its first solve
// comes in the first of them and its second in the last, and in between its bodies keep their velocities.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// stride is a member's part in its group's step. The members keep it, as groups may be formed anew in the meantime.
type stride struct {
	steps int32       // how many sub-steps it has
	left  int32       // how many of those come after the present one
	began kernel.Body // the body as it began
}

func (p *Phase) strideOf(g *group) *stride { return &p.members[g.members[0]].stride }

// chooseStride returns how many sub-steps a group can take as one, from the present one on.
func (p *Phase) chooseStride(g *group) int32 {
	clock := &p.bodies.Clock
	if !g.anchored || g.carried || g.shared || len(p.touchesOf(g)) > 0 || clock.Until == clock.Duration {
		return 1
	}
	step := p.newStep(g, 1)
	pace, most := 0.0, tuning.CalmAngle/(2*clock.H)
	for _, c := range g.joints {
		pace = max(pace, c.SquaredPace(&p.poses[c.A], &p.poses[c.B], p.squaredAcceleration(c.A)+p.squaredAcceleration(c.B)))
		if !(pace <= most*most) || c.Open(&step, tuning.StrideGap) {
			return 1
		}
	}
	if slices.ContainsFunc(g.members, p.mayTouch) {
		return 1
	}
	longest := int32(max(min(tuning.CalmAngle/(math.Sqrt(pace)*clock.H), tuning.LongestStride), 1))
	left := int32(math.Round((clock.Duration - clock.From) / clock.H))
	strides := (left + longest - 1) / longest
	return (left + strides - 1) / strides
}

func (p *Phase) squaredAcceleration(n int32) float64 {
	if !p.solved[n].Movable() {
		return 0
	}
	return p.bodies.Motion[p.ids[n]].Acceleration.LengthSquared()
}

// mayTouch reports whether a member has a solid contact that is not known to stay apart in this tick.
func (p *Phase) mayTouch(n int32) bool {
	for id := range p.contacts.OfBody(p.ids[n]) {
		if c := &p.contacts.Rows[id]; c.Set != contact.Separated && !c.Sensor() {
			return true
		}
	}
	return false
}

// continueStride takes a group into the next sub-step of its stride, and reports whether it has. If
// an impact or a contact has reached the group after all, the stride ends where it is.
func (p *Phase) continueStride(g *group) bool {
	steps := &p.bodies.Steps
	if !slices.ContainsFunc(g.members, p.striding) {
		return false
	}
	deflected := func(n int32) bool {
		return p.members[n].changedIn(&steps.Before[p.ids[n]])
	}
	if g.shared || len(p.touchesOf(g)) > 0 || slices.ContainsFunc(g.members, deflected) {
		p.breakStride(g)
		return false
	}
	for _, n := range g.members {
		p.members[n].left--
		steps.Now[p.ids[n]] = steps.Before[p.ids[n]]
	}
	return true
}

func (p *Phase) striding(n int32) bool { return p.members[n].left > 0 }

// breakStride ends any stride of a group's members between two sub-steps, with no second solve.
func (p *Phase) breakStride(g *group) {
	for _, n := range g.members {
		if p.striding(n) {
			p.place(n, p.now(n))
		}
	}
	for _, c := range g.joints {
		if s := &p.members[p.movableEnd(c.A, c.B)].stride; s.left > 0 {
			c.Interrupt(&p.poses[c.A], &p.poses[c.B], float64(s.steps-s.left)/float64(s.steps))
		}
	}
	for _, n := range g.members {
		p.members[n].left = 0
	}
}
