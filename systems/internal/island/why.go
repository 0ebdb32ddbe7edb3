package island

// Explaining why a body is awake. No tick runs this.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Reason is what keeps an island awake. Where several apply, the highest is the one that will last longest.
type Reason uint8

// The reasons, which systems.AwakeReason explains.
const (
	NotAwake Reason = iota
	Drifting
	Settling
	Disturbed
	Moving
	Carried
	Motor
	NeverSleeps
	SleepOff
)

// Why explains an island.
type Why struct {
	Reason  Reason
	Owner   uint64 // of the body or joint that the reason is about
	Members int
}

// WhyAwake searches a body's island, nearest members first, for what keeps it awake.
func (p *Phase) WhyAwake(id body.ID) Why {
	switch status := &p.bodies.Status[id]; {
	case status.Kind == body.Dynamic && status.Sleep != body.Asleep:
	case status.Kind == body.Kinematic && status.Moves():
		return Why{Moving, p.bodies.Identity[id].Owner, 1}
	default:
		return Why{}
	}
	var why Why
	note := func(reason Reason, owner uint64) {
		if reason > why.Reason {
			why.Reason, why.Owner = reason, owner
		}
	}
	members, found := []body.ID{id}, map[body.ID]bool{id: true}
	meet := func(other body.ID) {
		status := &p.bodies.Status[other]
		if status.Kind == body.Kinematic && status.Moves() {
			note(Carried, p.bodies.Identity[other].Owner)
		} else if status.Kind == body.Dynamic && status.Sleep != body.Asleep && !found[other] {
			found[other] = true
			members = append(members, other)
		}
	}
	for i := 0; i < len(members); i++ {
		member := members[i]
		note(p.ownReason(member), p.bodies.Identity[member].Owner)
		for at := range p.contacts.OfBody(member) {
			if c := &p.contacts.Rows[at]; c.Touches() && !c.Sensor() {
				meet(c.Other(member))
			}
		}
		for at := range p.joints.OfBody(member) {
			j := &p.joints.Rows[at]
			if j.Life != joint.Attached {
				continue
			}
			meet(j.Other(member))
			if j.Driving {
				note(Motor, j.Owner)
			}
		}
	}
	why.Members = len(members)
	return why
}

// ownReason returns why a dynamic body would be awake if it were an island by itself.
func (p *Phase) ownReason(id body.ID) Reason {
	state, seconds, tick := &p.bodies.State[id], p.bodies.Stillness[id].Seconds, p.bodies.Clock.Duration
	speed := state.Velocity.Length() + float64(p.bodies.Of(id).Radius*math.Abs(state.Spin))
	switch {
	case p.bodies.Settings(id).NeverSleeps:
		return NeverSleeps
	case speed*tuning.SleepTime > p.lengths.Still:
		return Moving
	case seconds <= tick:
		return Disturbed
	case seconds < tuning.SleepTime+float64(tuning.IslandsEvery*tick):
		return Settling
	}
	return Drifting // the only thing that keeps an island awake once all of it has been still for that long
}
