package systems

// Making a world what a snapshot says.

import (
	"fmt"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// Restored says what became of the entities of a snapshot.
type Restored struct {
	state *state
	moved map[donburi.Entity]donburi.Entity
}

// Entity returns the entity that now stands for one of the time of the save.
// It is another if [Restore] had to make it anew, and donburi.Null if there is none.
func (r Restored) Entity(saved donburi.Entity) (now donburi.Entity) {
	if now, ok := r.moved[saved]; ok {
		return now
	}
	if r.state != nil && r.state.alive(saved) {
		return saved
	}
	return donburi.Null
}

// Restore makes a world what [Save] found, so that the same inputs give the
// same bits from there on. The world may be the same one or any other that is
// set up with the same UnitsPerMeter. Give it every component that Save kept.
//
// An entity that is still there stays, with the game's other components. One
// that was removed is made anew, on its render layer, with only what was
// saved. Any other that has a saved component is removed. Entities are known
// by their place in the order of creation.
//
// Call it between ticks. All the data is checked first: on an error the world is as it was.
func Restore(world donburi.World, data []byte, kept ...Kept) (Restored, error) {
	s, err := betweenTicks(world)
	if err != nil {
		return Restored{}, fmt.Errorf("tendon: Restore: %w", err)
	}
	s.busy = true
	defer s.finishRestoring()
	if err = s.offer(kept); err == nil {
		err = s.read(data)
	}
	if err != nil {
		return Restored{}, fmt.Errorf("tendon: Restore: %w", err)
	}
	s.config, s.timeScale = s.settings, s.scale
	if s.reached == beforeFirstTick { // its contacts are now those of a tick's end
		s.reached, s.lastStage = resolveStage, resolveStage
	}
	s.restoreEntities()
	moved := s.nameOwners()
	s.restoreGrids()
	s.restoreValues()
	s.restoreBodies()
	s.restoreJoints()
	s.restoreInputs()
	return Restored{s.state, moved}, nil
}

func (s *snapshots) finishRestoring() {
	s.busy, s.reader, s.values = false, wire.Reader{}, nil
	s.image.Forget()
	s.forgetReferences()
}

// nameOwners fills s.owners, and returns the entities that are not what they were.
func (s *snapshots) nameOwners() (moved map[donburi.Entity]donburi.Entity) {
	for i, e := range s.entities {
		if s.owners[1+i] = uint64(e.now); e.now != e.saved {
			if moved == nil {
				moved = map[donburi.Entity]donburi.Entity{}
			}
			moved[e.saved] = e.now
		}
		if r := s.record(e.now); r.latest == e.now {
			r.birth, r.place, r.saved = e.birth, int32(i), true
		}
		s.births = max(s.births, e.birth)
	}
	for i, x := range s.strangers {
		s.owners[1+len(s.entities)+i] = uint64(s.resolve(x))
	}
	return moved
}

func (s *snapshots) restoreValues() {
	r := &s.reader
	for i := range s.entities {
		e := &s.entities[i]
		if s.upset && !s.world.Valid(e.now) { // a callback has removed it
			continue
		}
		*r = wire.NewReader(s.values[e.start:])
		for slot := range s.wanted[e.combination].each {
			k, present := &s.slots[slot], r.Bool()
			var value unsafe.Pointer
			if !s.upset && present {
				value = k.get(e.layout, e.row)
			}
			if value == nil {
				value = storage(s.world.Entry(e.now), k.component, present)
			}
			if present {
				k.codec.Read(r, value, s)
			}
		}
	}
}

// storage gives a component data or takes that away, and returns it. A callback may have removed the component.
func storage(entry *donburi.Entry, component donburi.IComponentType, present bool) unsafe.Pointer {
	switch {
	case !entry.HasComponent(component):
		return nil
	case !present:
		entry.SetComponent(component, nil)
	case entry.Component(component) == nil:
		entry.SetComponent(component, component.New())
	}
	return entry.Component(component)
}

// unlisted is the Table of a restored body or joint whose entity is in none.
const unlisted = -1

// restoreBodies restores the engine, and has the next intake read each row that may differ from its body.
func (s *snapshots) restoreBodies() {
	all := len(s.orphans) > 0
	for i := range s.records {
		r := &s.records[i]
		if !s.alive(r.entity) {
			r.fault = ""
		}
		r.entity, r.body = donburi.Null, nil
	}
	s.engine.Restore(&s.image, s, s.owners)
	s.orphans = resize(s.orphans, 0)
	retiled := s.retiled
	for b, changed := range s.image.Ranked {
		var revision uint64
		if source, ok := b.Def.Tiles.(tileSource); ok {
			revision, retiled = source.grid.Revision()-uint64(wire.Bit(retiled[0])), retiled[1:]
		}
		if entity := entityOf(b); s.alive(entity) && s.record(entity).body == nil {
			r := s.record(entity)
			r.entity, r.body, r.revision, r.unread = entity, b, revision, changed || all
		}
		b.Table = unlisted
	}
	s.addTables()
	for _, t := range s.tables {
		if t == nil {
			continue
		}
		s.left = t.scanEntities(s.left[:0])
		for row, entity := range t.entities {
			r := s.record(entity)
			if r.entity = entity; r.body != nil {
				r.body.Table, r.body.Row = int32(t.layout), int32(row)
			}
			if r.body == nil || r.unread || !t.expect(row, &r.body.State) {
				t.mark(row)
			}
		}
	}
	for b := range s.image.Ranked {
		if b.Table == unlisted {
			s.orphans = append(s.orphans, b)
		}
	}
}

// expect makes a restored State the one last seen in a row, if it is within the
// limits. The next scan then tells whether the components say otherwise.
func (t *table) expect(row int, motion *engine.State) bool {
	if t.velocity == nil {
		return true
	}
	if row >= len(t.position.seen) || !withinLimits(motion) {
		return false
	}
	if t.position.seen[row], t.velocity.seen[row] = motion.Position, motion.Velocity; t.spin != nil {
		t.rotation.seen[row], t.spin.seen[row] = motion.Angle, motion.Spin
	}
	return true
}

// releaseOrphans deals with the restored bodies whose entities had, when they
// were saved, just been removed or ceased to be bodies.
func (s *state) releaseOrphans() {
	for _, b := range s.orphans {
		if s.bodyOf(entityOf(b)) == b {
			s.left = append(s.left, entityOf(b))
		} else {
			s.engine.Remove(b)
		}
	}
	s.orphans = resize(s.orphans, 0)
}

func (s *snapshots) restoreInputs() {
	s.pushes, s.events = s.pushes[:0], s.events[:0]
	for _, p := range s.savedPushes {
		p.entity = donburi.Entity(s.owners[p.entity])
		s.pushes = append(s.pushes, p)
	}
	for _, e := range s.savedEvents {
		e.A, e.B = s.owners[e.A], s.owners[e.B]
		s.events = append(s.events, eventOf(&e))
	}
}
