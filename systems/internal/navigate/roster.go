package navigate

// The entities that have a Goal, in order of creation, each with its follower.

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
)

// member is an entity with a Goal.
type member struct {
	bridge.Row
	kind kind // kindCount if it has no controller
	// follower is nil unless it was steered in the last tick.
	follower plan.Follower
	reported bool // its present fault has been passed on
}

// roster keeps the members.
type roster struct {
	world      *bridge.World
	planners   *[kindCount]plan.Planner
	goals      holders[components.GoalData]
	walkers    holders[components.WalkerData]
	characters holders[components.CharacterData]

	members []member
	places  []int32            // by entity id: a member's index, if that member is the entity
	seen    [][]donburi.Entity // the entities of each archetype of goals, when members was made
	stale   bool               // members is from a restore, so it has no rows

	// These are kept so that repeated calls allocate nothing.
	spare  [kindCount][]plan.Follower
	rows   []bridge.Row
	former []member
}

func (r *roster) init(w *bridge.World, planners *[kindCount]plan.Planner) {
	r.world, r.planners = w, planners
	r.goals = newHolders(w.Donburi, components.Goal)
	r.walkers = newHolders(w.Donburi, components.Walker)
	r.characters = newHolders(w.Donburi, components.Character)
}

// find returns an entity's member, or nil.
func (r *roster) find(entity donburi.Entity) *member {
	if id := int(entity.Id()); id < len(r.places) && int(r.places[id]) < len(r.members) && r.members[r.places[id]].Entity == entity {
		return &r.members[r.places[id]]
	}
	return nil
}

// update makes the members agree with the world.
func (r *roster) update() {
	archetypes, changed := r.goals.all(), r.stale
	r.seen = bridge.Resize(r.seen, len(archetypes))
	for i, archetype := range archetypes {
		if now := r.goals.entities(archetype); !slices.Equal(now, r.seen[i]) {
			r.seen[i], changed = append(r.seen[i][:0], now...), true
		}
	}
	if !changed {
		return
	}
	r.rows, r.stale = r.rows[:0], false
	for i, archetype := range archetypes {
		for index, entity := range r.seen[i] {
			r.rows = append(r.rows, bridge.Row{Serial: r.world.Entities.Serial(entity), Entity: entity, Archetype: archetype, Index: int32(index)})
		}
	}
	bridge.SortByCreation(r.rows)

	next := r.former[:0]
	for _, row := range r.rows {
		m := member{Row: row, kind: r.kindIn(row.Archetype)}
		if old := r.find(row.Entity); old != nil && old.kind == m.kind {
			m.follower, m.reported = old.follower, old.reported
			old.follower = nil
		}
		next = append(next, m)
	}
	for i := range r.members {
		r.release(&r.members[i])
	}
	r.members, r.former = next, r.members
	r.place()
}

// place fills places from the members.
func (r *roster) place() {
	for i := range r.members {
		*bridge.ByID(&r.places, r.members[i].Entity) = int32(i)
	}
}

func (r *roster) kindIn(archetype int32) kind {
	switch {
	case r.walkers.has(archetype):
		return walkerKind
	case r.characters.has(archetype):
		return characterKind
	}
	return kindCount
}

// engage gives a member a follower with no route.
func (r *roster) engage(m *member) {
	spare := &r.spare[m.kind]
	if last := len(*spare) - 1; last >= 0 {
		m.follower, *spare = (*spare)[last], (*spare)[:last]
		m.follower.Reset()
	} else {
		m.follower = r.planners[m.kind].NewFollower()
	}
}

// recycle takes a member's follower, if it has one, for another to use.
func (r *roster) recycle(m *member) {
	if m.follower != nil {
		r.spare[m.kind] = append(r.spare[m.kind], m.follower)
		m.follower = nil
	}
}

// release stops steering a member, and lets go of its inputs. It would otherwise run on for ever.
func (r *roster) release(m *member) {
	if m.follower == nil {
		return
	}
	r.recycle(m)
	if !r.world.Entities.Alive(m.Entity) {
		return
	}
	entry := r.world.Donburi.Entry(m.Entity)
	if walker := bridge.LookUp(entry, components.Walker); walker != nil && m.kind == walkerKind {
		walker.Move = physics.Vec2{}
	}
	if c := bridge.LookUp(entry, components.Character); c != nil && m.kind == characterKind {
		c.Move, c.Climb, c.Jump, c.Drop, c.Dash = 0, 0, false, false, false
	}
}

// listAgents lists the members that can be steered in this tick, and releases the others.
func (r *roster) listAgents(agents *[kindCount][]plan.Agent) {
	for k := range agents {
		agents[k] = agents[k][:0]
	}
	for i := range r.members {
		m := &r.members[i]
		agent := plan.Agent{Goal: r.goals.get(m.Archetype, m.Index), Object: r.world.Navigating().ObjectOf(m.Entity)}
		switch m.kind {
		case walkerKind:
			agent.Walker = r.walkers.get(m.Archetype, m.Index)
		case characterKind:
			agent.Character = r.characters.get(m.Archetype, m.Index)
		}
		if !r.checkGoal(m, agent.Goal) || !controlled(r.world, &agent) {
			r.release(m)
			continue
		}
		if m.follower == nil {
			r.engage(m)
		}
		agent.Follower = m.follower
		agents[m.kind] = append(agents[m.kind], agent)
	}
}

// controlled reports whether the engine has a controller for an agent. It has none for one that is disabled or has a bad value.
func controlled(w *bridge.World, agent *plan.Agent) bool {
	controllers := w.Engine().Characters
	return agent.Walker != nil && controllers.Walker(agent.Body) != nil || agent.Character != nil && controllers.Of(agent.Body) != nil
}

// checkGoal reports whether a member's Goal is of use. If not, it notes a fault, once for as long as that lasts.
func (r *roster) checkGoal(m *member, goal *components.GoalData) bool {
	valid := bridge.ValidGoal(goal)
	if valid && m.kind != kindCount {
		m.reported = false
		return true
	}
	if goal != nil {
		goal.Arrived, goal.Unreachable = false, true
	}
	switch {
	case m.reported:
	case valid:
		r.world.Navigating().Note(bridge.Fault{Entity: m.Entity, Component: "Goal", Value: "without a controller", Reason: needsController})
	default:
		r.world.Navigating().Note(bridge.GoalFault(m.Entity, goal))
	}
	m.reported = true
	return false
}

const needsController = "the entity must be a dynamic body with a shape, and have a Character or a Walker"
