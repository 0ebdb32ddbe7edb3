package direct

// A primal-dual interior-point method (Wright, "Primal-Dual Interior-Point Methods", 1997), for when pivoting fails.
//
// Each bound of a law is a pair of an impulse and a slack of velocity, of which one must be 0. The method keeps both positive,
// and brings all their products down together. That takes some twenty steps, however many rows change regime and whatever the masses.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// pair is an impulse and a slack, and where a whole step would take them. It is absent if its impulse is 0.
type pair struct{ impulse, slack, nextImpulse, nextSlack float64 }

// bounds has the pairs of one row. The impulses of forward and backward are what the motor has to spare in those directions.
type bounds struct {
	row      *Row
	friction *Constraint // if the row is the friction of a contact
	pairs    [4]pair
	// The motor's next impulse is (offset - velocity)/give.
	offset, give  float64
	change, added float64 // so far, as in the row
}

// The pairs of a row.
const (
	low = iota
	high
	forward
	backward
)

// solveInterior leaves the answer as the last trial, and gives each row the regime that it has there.
func (g *Group) solveInterior(bodies []Body, meter float64) {
	nodes, lightest := g.in.nodes[g.first+1:g.end], math.Inf(1)
	for i := range nodes {
		nodes[i].reached = Vec{}
		lightest = min(lightest, bodies[nodes[i].body].Mass[0])
	}
	enough := lightest * tuning.InteriorSpeed * meter * tuning.InteriorSpeed * meter
	all, product := g.startInterior(enough)
	left, share := 1.0, tuning.InteriorShare // how much of the starting error is left, and how far the products are to fall
	for round := 0; round < tuning.InteriorRounds && (product > enough || left > tuning.InteriorError); round++ {
		goal := max(product*share, enough/2)
		for i := range all {
			if b := &all[i]; b.friction != nil && round < tuning.InteriorFrictionRounds {
				b.bind(all[:i])
			}
			all[i].linearize(goal)
		}
		g.tryEquations(bodies)
		step, sum := 1/tuning.InteriorStep, 0.0
		for i := range all {
			step = all[i].limit(goal, step)
			sum += math.Abs(all[i].row.added)
		}
		if !(sum <= math.MaxFloat64 && step > 0) { // under a crushing load, rounding has brought a pair to 0: this is as near as it gets
			break
		}
		step = float64(step * tuning.InteriorStep)
		for i := range nodes {
			nodes[i].reached.AddScaled(&nodes[i].reached, -step)
			nodes[i].reached.AddScaled(&nodes[i].delta, step)
		}
		product = advance(all, step)
		left *= 1 - step
		share = min(max((1-step)*(1-step), tuning.InteriorShare), 0.5)
	}
	for i := range nodes {
		nodes[i].delta = nodes[i].reached
	}
	for i := range all {
		all[i].finish(lightest)
	}
}

// startInterior gives every pair the same product, of at least some energy, and returns that. It is more than any row could need.
func (g *Group) startInterior(energy float64) (all []bounds, product float64) {
	all = g.Scratch.bounds[:0]
	for _, c := range g.Constraints {
		for i := range c.Used() {
			r := &c.Rows[i]
			all = append(all, bounds{row: r})
			if c.Normals > 0 && i >= c.Normals {
				all[len(all)-1].friction = c
			}
			if mass := r.Stiffness / tuning.Rigidity; mass > 0 {
				excess := max(r.Low-r.u, r.u-r.High, math.Abs(r.u-r.Speed)*float64(table.Bit(r.Motor > 0)))
				energy = max(energy, mass*excess*excess, r.Impulse*r.Impulse/mass)
			}
		}
	}
	g.Scratch.bounds = all
	for i := range all {
		b := &all[i]
		r := b.row
		if r.Low == r.High || r.Stiffness == 0 {
			continue
		}
		speed := math.Sqrt(energy * tuning.Rigidity / r.Stiffness)
		start := func(p *pair, room float64) {
			if !math.IsInf(room, 0) {
				p.slack = max(room, speed)
				p.impulse = energy / p.slack
			}
		}
		start(&b.pairs[low], r.u-r.Low)
		start(&b.pairs[high], r.High-r.u)
		if b.friction != nil {
			b.bind(all[:i])
		}
		if r.Motor > 0 {
			b.pairs[forward] = pair{impulse: r.Motor, slack: energy / r.Motor}
			b.pairs[backward] = b.pairs[forward]
		}
	}
	return all, energy
}

// bind sets the bound of friction from the present load. The rows of its contact are the last of those before it.
func (b *bounds) bind(before []bounds) {
	load := 0.0
	for i := len(before) - 1; i >= 0; i-- {
		if other := &before[i]; other.friction == nil {
			load += other.pairs[low].impulse + other.row.Spring
		}
		if before[i].row == &b.friction.Rows[0] {
			break
		}
	}
	b.row.Motor = float64(b.row.Friction * load)
}

// linearize sets the row's equation for a Newton step toward products of goal.
func (b *bounds) linearize(goal float64) {
	r := b.row
	if r.Low == r.High || r.Stiffness == 0 {
		r.setEquation(r.linear(r.u))
		return
	}
	// The next impulse is constant - k·w, where w is the velocity with what the row gives way.
	constant, k := r.Spring, r.Damping
	if p := &b.pairs[low]; p.impulse > 0 {
		constant += (goal+float64(p.impulse*r.Low))/p.slack + p.impulse
		k += p.impulse / p.slack
	}
	if p := &b.pairs[high]; p.impulse > 0 {
		constant -= (goal-float64(p.impulse*r.High))/p.slack + p.impulse
		k += p.impulse / p.slack
	}
	if f, back := &b.pairs[forward], &b.pairs[backward]; f.impulse > 0 {
		b.give = f.slack/f.impulse + back.slack/back.impulse
		b.offset = r.Speed + back.slackAt(goal, r.Motor) - f.slackAt(goal, r.Motor)
		constant += b.offset / b.give
		k += 1 / b.give
	}
	soft := 1 / (1 + k/r.Stiffness)
	r.setEquation(float64((constant-float64(k*(r.u-r.Base/r.Stiffness)))*soft), float64(k*soft))
}

// slackAt returns the slack that goes with an impulse, to first order, if their product is to be goal.
func (p *pair) slackAt(goal, impulse float64) float64 {
	return (goal + float64(p.slack*(p.impulse-impulse))) / p.impulse
}

// nextImpulseAt is the reverse, for the next slack.
func (p *pair) nextImpulseAt(goal float64) float64 {
	return (goal + float64(p.impulse*(p.slack-p.nextSlack))) / p.slack
}

// limit works out where the trial takes the pairs, and returns the share of it, at most step, that keeps them positive.
func (b *bounds) limit(goal, step float64) float64 {
	r := b.row
	if r.Low == r.High || r.Stiffness == 0 {
		return step
	}
	total := r.Impulse + r.added
	w := r.u + r.change + (total-r.Base)/r.Stiffness
	// The stiffest term would magnify the rounding of w, so it takes what the others leave of the row's impulse.
	var terms [3]float64 // the lower bound, the upper bound and the motor
	stiffest, most, rest := 0, 0.0, total-r.Spring+float64(r.Damping*w)
	term := func(i int, impulse, k float64) {
		terms[i] = impulse
		if k > most {
			stiffest, most = i, k
		}
	}
	if p := &b.pairs[low]; p.impulse > 0 {
		p.nextSlack = w - r.Low
		term(0, p.nextImpulseAt(goal), p.impulse/p.slack)
	}
	if p := &b.pairs[high]; p.impulse > 0 {
		p.nextSlack = r.High - w
		term(1, -p.nextImpulseAt(goal), p.impulse/p.slack)
	}
	if b.pairs[forward].impulse > 0 {
		term(2, (b.offset-w)/b.give, 1/b.give)
	}
	exact := most > r.Stiffness/tuning.Rigidity
	if exact {
		terms[stiffest] = 0
		terms[stiffest] = rest - terms[0] - terms[1] - terms[2]
	}
	step = b.pairs[low].reach(goal, terms[0], exact && stiffest == low, step)
	step = b.pairs[high].reach(goal, -terms[1], exact && stiffest == high, step)
	step = b.pairs[forward].reach(goal, r.Motor-terms[2], true, step)
	return b.pairs[backward].reach(goal, r.Motor+terms[2], true, step)
}

// reach sets where a whole step takes a pair's impulse and, with follows, the slack that goes with that.
// It returns the share of the step, at most step, that keeps both positive.
func (p *pair) reach(goal, impulse float64, follows bool, step float64) float64 {
	if !(p.impulse > 0) {
		return step
	}
	p.nextImpulse = impulse
	if follows {
		p.nextSlack = p.slackAt(goal, impulse)
	}
	if p.nextImpulse < 0 {
		step = min(step, p.impulse/(p.impulse-p.nextImpulse))
	}
	if p.nextSlack < 0 {
		step = min(step, p.slack/(p.slack-p.nextSlack))
	}
	return step
}

// advance takes a share of the trial, and returns the mean product of the pairs.
func advance(all []bounds, step float64) float64 {
	sum, count := 0.0, 0
	for i := range all {
		b := &all[i]
		b.change += float64(step * (b.row.change - b.change))
		b.added += float64(step * (b.row.added - b.added))
		for k := 0; k < len(b.pairs) && b.row.Low != b.row.High; k++ {
			if p := &b.pairs[k]; p.impulse > 0 {
				p.impulse += float64(step * (p.nextImpulse - p.impulse))
				p.slack += float64(step * (p.nextSlack - p.slack))
				sum += float64(p.impulse * p.slack)
				count++
			}
		}
	}
	return sum / float64(max(count, 1))
}

// finish gives the row its impulse and its regime. A pair counts as closed if its slack is less than the speed that its impulse would give the lightest body.
func (b *bounds) finish(lightest float64) {
	r := b.row
	r.change, r.added = b.change, b.added
	if r.Low == r.High {
		return
	}
	closed := func(p *pair) bool { return p.impulse > 0 && p.impulse > p.slack*lightest }
	switch {
	case closed(&b.pairs[low]):
		r.Regime = AtLow
	case closed(&b.pairs[high]):
		r.Regime = AtHigh
	case b.pairs[forward].impulse > 0 && closed(&b.pairs[forward]) && closed(&b.pairs[backward]):
		r.Regime = AtSpeed
	default:
		r.Regime = either(b.pairs[backward].slack > b.pairs[forward].slack, Backward, Forward)
	}
}
