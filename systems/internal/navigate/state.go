package navigate

// The saved state. It has a byte with the number of its form; the count of ticks and the level's fingerprint, in 8 bytes each; the
// state of the walkers' planner and then of the characters'; and for each of its entities a byte with the kind, and its follower's state.
// Those states are laid out in topdown/state.go and sideview/state.go.

import (
	"fmt"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// stateForm rises when the layout of any of those changes. A later release may drop a state of an older form, as its agents then plan again.
const stateForm = 1

// Save implements [bridge.Extension].
func (n *navigator) Save(state *bridge.ExtensionState) {
	if n.ticks == 0 {
		return
	}
	data := append(state.Data, stateForm)
	data = wire.AppendUint64(wire.AppendUint64(data, n.ticks), n.fingerprint)
	for _, planner := range n.planners {
		data = planner.Append(data)
	}
	for i := range n.roster.members {
		if m := &n.roster.members[i]; m.follower != nil && n.world.Entities.Alive(m.Entity) {
			state.Entities = append(state.Entities, m.Entity)
			data = m.follower.Append(append(data, byte(m.kind)))
		}
	}
	state.Data = data
}

// trial is where Check reads a state.
type trial struct {
	planners  [kindCount]plan.Planner
	followers [kindCount]plan.Follower
}

// Check implements [bridge.Extension].
func (n *navigator) Check(state *bridge.ExtensionState) error {
	if n.trial == nil {
		n.trial = &trial{planners: newPlanners()}
		for k, planner := range n.trial.planners {
			n.trial.followers[k] = planner.NewFollower()
		}
	}
	r := &n.reader
	*r = wire.NewReader(state.Data)
	if form := r.Byte(); form != stateForm {
		return fmt.Errorf("the state of navigation has the form %d, and this release reads only %d", form, stateForm)
	}
	if ticks, _ := readShared(r, &n.trial.planners); ticks == 0 {
		r.Fail("it has followers but no tick")
	}
	for range state.Entities {
		n.trial.followers[r.Index(int(kindCount))].Read(r)
	}
	if err := r.Close(); err != nil {
		return fmt.Errorf("the state of navigation: %w", err)
	}
	return nil
}

func readShared(r *wire.Reader, planners *[kindCount]plan.Planner) (ticks, fingerprint uint64) {
	ticks, fingerprint = r.Uint64(), r.Uint64()
	for _, planner := range planners {
		planner.Read(r)
	}
	return ticks, fingerprint
}

// Restore implements [bridge.Extension].
func (n *navigator) Restore(state *bridge.ExtensionState) {
	n.survey.engine = nil
	n.reset()
	roster := &n.roster
	for i := range roster.members {
		roster.recycle(&roster.members[i])
	}
	roster.members, roster.stale = roster.members[:0], true
	r := &n.reader
	*r = wire.NewReader(state.Data)
	if len(state.Data) == 0 || r.Byte() != stateForm {
		return
	}
	n.ticks, n.fingerprint = readShared(r, &n.planners)
	for _, entity := range state.Entities {
		m := member{Row: bridge.Row{Entity: entity}, kind: kind(r.Index(int(kindCount)))}
		roster.engage(&m)
		m.follower.Read(r)
		if n.world.Entities.Alive(entity) {
			roster.members = append(roster.members, m)
		} else {
			roster.recycle(&m)
		}
	}
	roster.place()
}
