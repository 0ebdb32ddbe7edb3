package kernel

// The rules that classify a contact. The narrowphase calls them for one contact,
// and the generator inlines them in the review, so they keep to what a kernel may contain.

import "github.com/tendon2d/tendon/systems/internal/tuning"

// Limits are the thresholds of those rules, for one tick.
type Limits struct {
	dt, h                    float32
	touch, slop, margin, pad float32
	away                     float32 // the least speed of parting that counts, negated
	stray                    float32
	crowdBounce              float32
	crowdReuse, crowdTurn    float32
	crowdSlide               float32
}

// NewLimits returns the limits for a tick of dt in sub-steps of h.
func NewLimits(dt, h float64, l *tuning.Lengths) Limits {
	return Limits{
		dt: float32(dt), h: float32(h), touch: float32(l.Touch), slop: float32(l.Slop), margin: float32(l.Margin), pad: float32(l.Pad),
		away: float32(-l.Creep), stray: float32(l.Swerve),
		crowdBounce: tuning.CrowdRestitution, crowdReuse: tuning.LooseReuse, crowdTurn: tuning.CrowdTurn, crowdSlide: tuning.CrowdSlide,
	}
}

// History is what a contact was before it is classified. The more settled it was, the more it takes to unsettle it.
type History uint8

// The histories.
const (
	WasApart    History = iota // it was not resting
	WasEdited                  // it was resting, but the game has changed one of its bodies
	WasUnloaded                // it was resting, and carried no force
	WasLoaded                  // it was resting, and carried force
)

// Rests reports whether a contact is in resting contact, given its gap and the
// speed at which that closes. One that can bounce rests only if the square of its rebound is below restLimit.
func (t *Limits) Rests(history History, gap, closing, bounce, restLimit float32) bool {
	return t.rests(history == WasApart, history >= WasUnloaded, history == WasLoaded, gap, closing, bounce, restLimit)
}

// rests is Rests with the history as three facts, since a kernel has no integers.
func (t *Limits) rests(wasApart, wasSettled, wasLoaded bool, gap, closing, bounce, restLimit float32) bool {
	if gap < -t.slop {
		return true
	}
	if !(gap <= t.slop) || gap > t.touch && wasApart {
		return false
	}
	if bounce > 0 {
		rebound := greater(bounce*closing, -closing)
		return rebound*rebound < restLimit
	}
	if closing < t.away {
		return wasLoaded
	}
	return wasSettled || closing <= -t.away
}

// MayClose reports whether a contact may close in this tick, and can be left to the solver if it does. Outside a crowd it must be
// too slow to tunnel through a body this thick, and gentle: iteration would stop a hard hit late, and then throw the body back.
func (t *Limits) MayClose(gap, closing, thickness float32, crowd bool) bool {
	return gap < t.margin+float32(positive(closing)*t.dt) && (crowd || abs(closing)*t.h < thickness && closing*t.h < t.slop)
}

// How a body stands to a crowd.
const (
	Outside = 0 // it is immovable, in flight or steered
	Beside  = 1 // it was supported in the last tick
	Within  = 2 // it has several resting contacts, in a world where many bodies move
)

// InCrowd reports whether a contact is within a crowd, and nearly dead, given how its bodies stand to one.
func (t *Limits) InCrowd(a, b, bounce float32) bool {
	return a*b >= Beside*Within && bounce <= t.crowdBounce
}

// turnInCrowd returns how far a body of a crowd may turn on one manifold, given how far it could elsewhere, and how far its size allows.
func (t *Limits) turnInCrowd(turn, bySize float32) float32 {
	return greater(turn, lesser(greater(t.crowdReuse*turn, bySize), t.crowdTurn))
}

// Movement is how the two bodies of a contact move. No field is negative.
type Movement struct {
	Slip, Across float32 // the speed at which the surfaces, and the centres, pass each other
	Swing        float32 // the sum of the speeds that turning gives the two outlines
	Spin         float32 // the greater angular velocity
	Tip          float32 // the greater of those two speeds, if a far end could come down; otherwise 0
	SpeedSquared float32 // of the faster body, if both are dynamic
}

// Steady reports whether the bodies slide and turn slowly enough for a manifold
// to last the tick, and fly slowly enough to be left to a soft contact.
func (t *Limits) Steady(m Movement, thickness float32) bool {
	most := greater(0.5*thickness, t.pad)
	// By about turn·slide, a turning face strays from its plane.
	slide := (greater(m.Slip, m.Across) + m.Swing) * t.dt
	return (m.Slip+m.Swing)*t.dt <= most && m.Spin*(slide*t.dt) <= t.stray && m.Tip*t.dt <= t.pad && m.SpeedSquared*(t.h*t.h) <= most*most
}
