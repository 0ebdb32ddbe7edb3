package bridge

// Following a part's parents to its body, from the present values of the components.

import (
	"cmp"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// linkage says whether a part's parents lead to a body.
type linkage uint8

const (
	linked   linkage = iota
	orphaned         // a parent is gone, or has a bad Attached of its own
	endless          // they go round in a cycle, or are too many
)

// mount is where an entity is on the one that heads its family, which is the root. A root is mounted on itself.
type mount struct {
	root     donburi.Entity // donburi.Null unless it is linked
	offset   physics.Vec2   // in the root's frame
	angle    float64
	linkage  linkage
	disabled bool // it or one of its parents is
	inheritance
}

func (m *mount) placement() collider.Placement {
	return collider.Placement{Pose: physics.Pose{Position: m.offset, Rotation: physics.Turn(m.angle)}, Angle: m.angle}
}

// mountOf follows the parents of a living entity.
func (w *World) mountOf(entry *donburi.Entry) (m mount) {
	for range tuning.PartDepth + 1 {
		m.disabled = m.disabled || entry.HasComponent(components.Disabled)
		root := !entry.HasComponent(components.Attached)
		m.inherit(LookUp(entry, components.Breakable), entry.HasComponent(components.ImpulseTaken), root)
		if root {
			m.root = entry.Entity()
			return m
		}
		link := components.Attached.Get(entry)
		if link == nil || !w.Entities.Alive(link.To) || !validLink(link) {
			return mount{linkage: orphaned}
		}
		m.offset, m.angle = link.Offset.Add(m.offset.Rotate(link.Angle)), link.Angle+m.angle
		entry = w.Donburi.Entry(link.To)
	}
	return mount{linkage: endless}
}

func validLink(link *components.AttachedData) bool {
	return within(link.Offset, MaxCoordinate) && math.Abs(link.Angle) <= MaxAngle
}

// hasParts reports whether any entity of the world has ever been a part.
func (w *World) hasParts() bool {
	w.bodies.addTables()
	return len(w.bodies.partTables) > 0
}

// Owner returns the root of an entity's family, or the entity itself if there is none.
func (w *World) Owner(entity donburi.Entity) donburi.Entity {
	if !w.Entities.Alive(entity) {
		return entity
	}
	return cmp.Or(w.mountOf(w.Donburi.Entry(entity)).root, entity)
}

// ownerEntry is Owner for an entry, which may be nil or removed, or of a world that is not configured.
func ownerEntry(entry *donburi.Entry) *donburi.Entry {
	if LookUp(entry, components.Attached) != nil {
		if w := Find(entry.World); w != nil {
			return w.Donburi.Entry(w.Owner(entry.Entity()))
		}
	}
	return entry
}

// parentOf returns what a living entity is attached to, or donburi.Null if that is nothing that lives.
func (w *World) parentOf(entity donburi.Entity) donburi.Entity {
	if link := LookUp(w.Donburi.Entry(entity), components.Attached); link != nil && w.Entities.Alive(link.To) {
		return link.To
	}
	return donburi.Null
}

// lineage yields a living entity, and then its parents.
func (w *World) lineage(entity donburi.Entity) func(yield func(donburi.Entity) bool) {
	return func(yield func(donburi.Entity) bool) {
		for depth := 0; depth <= tuning.PartDepth && entity != donburi.Null && yield(entity); depth++ {
			entity = w.parentOf(entity)
		}
	}
}

// Parts appends all that is attached to an entity, in order of creation. Each pass over the parts finds at least one more generation.
func (w *World) Parts(entity donburi.Entity, dst []donburi.Entity) []donburi.Entity {
	if !w.hasParts() || w.Entities.Latest(entity) == donburi.Null {
		return dst
	}
	first := len(dst)
	*ByID(&w.kin, entity) = entity
	for found := -1; found < len(dst); {
		found = len(dst)
		for _, t := range w.bodies.partTables {
			for row, part := range w.Donburi.Archetypes()[t.archetype].Entities() {
				if link := t.attached.get(row); link != nil && w.isKin(link.To) && !w.isKin(part) {
					*ByID(&w.kin, part) = part
					dst = append(dst, part)
				}
			}
		}
	}
	w.kin[entity.Id()] = donburi.Null
	for _, part := range dst[first:] {
		w.kin[part.Id()] = donburi.Null
	}
	slices.SortFunc(dst[first:], func(a, b donburi.Entity) int { return cmp.Compare(w.Entities.Serial(a), w.Entities.Serial(b)) })
	return dst
}

func (w *World) isKin(entity donburi.Entity) bool {
	return uint64(entity.Id()) < uint64(len(w.kin)) && w.kin[entity.Id()] == entity && entity != donburi.Null
}

// RemoveWithParts removes an entity and its parts.
func (w *World) RemoveWithParts(entity donburi.Entity) {
	family := append(w.Parts(entity, w.family[:0]), entity)
	w.family = nil // donburi's OnRemove may run the game's code
	for _, member := range family {
		if w.Entities.Alive(member) {
			w.Donburi.Remove(member)
		}
	}
	w.family = family
}
