package carve

// Handing joints, cords, pins and parts to the pieces that hold their anchors.

import (
	"iter"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// speck returns a shape that stands for a point. An anchor on a round edge may be a little outside its polygon.
func (a *action) speck() physics.Shape { return physics.Circle(max(a.lengths.Slop, physics.MinSize)) }

// holderOf returns the entity whose piece of a target is at a point of its frame, or else nearest to it, and whether one is at it.
func (a *action) holderOf(t *target, point physics.Vec2) (entity donburi.Entity, held bool) {
	at := physics.Pose{Position: point}
	entity, deepest := t.entity, math.Inf(-1)
	for _, h := range t.holders {
		if m, touch := physics.Collide(h.shape, physics.Pose{}, a.speck(), at); touch && m.Depth > deepest {
			entity, deepest, held = h.entity, m.Depth, true
		}
	}
	if held || t.grid != nil || len(t.cut.Pieces) == 0 {
		return entity, held || t.grid != nil
	}
	least := math.Inf(1)
	for _, h := range t.holders {
		if gap := physics.Distance(h.shape, physics.Pose{}, a.speck(), at); gap < least {
			entity, least = h.entity, gap
		}
	}
	return entity, false
}

// each yields the entities that have a component, with its data.
func each[T any](world donburi.World, component *donburi.ComponentType[T]) iter.Seq2[donburi.Entity, *T] {
	return func(yield func(donburi.Entity, *T) bool) {
		dataAt := bridge.NewGetter(world, component)
		for index, archetype := range world.Archetypes() {
			if !archetype.Layout().HasComponent(component) {
				continue
			}
			for row, entity := range archetype.Entities() {
				if data := (*T)(dataAt(int32(index), int32(row))); data != nil && !yield(entity, data) {
					return
				}
			}
		}
	}
}

// handOverJoints moves each joint, cord and pin of a target to the piece at its anchor, and lets go of one whose anchor has been cut away.
func (a *action) handOverJoints(t *target) {
	handOver := func(link donburi.Entity, body *donburi.Entity, anchor physics.Vec2, inWorld bool, released *bool) {
		if *body != t.entity {
			return
		}
		if inWorld {
			anchor = t.pose.ToLocal(anchor)
		}
		var held bool
		*body, held = a.holderOf(t, anchor)
		if !held && released != nil && !*released && t.shape.Contains(physics.Pose{}, anchor) {
			*released, t.cut.Released = true, append(t.cut.Released, link)
		}
	}
	for entity, j := range each(a.world, components.Joint) {
		broken := &j.Broken
		if j.Kind == components.GearJoint || j.Kind == components.RatchetJoint { // these do not use their anchors
			broken = nil
		}
		handOver(entity, &j.A, j.AnchorA, j.InWorld, broken)
		handOver(entity, &j.B, j.AnchorB, j.InWorld, broken)
	}
	for entity, cord := range each(a.world, components.Cord) {
		handOver(entity, &cord.A.To, cord.A.Anchor, cord.InWorld, &cord.A.Loose)
		handOver(entity, &cord.B.To, cord.B.Anchor, cord.InWorld, &cord.B.Loose)
	}
	for entity, pin := range each(a.world, components.Pin) {
		handOver(entity, &pin.To, pin.Anchor, pin.InWorld, &pin.Broken)
	}
	a.sortByCreation(t.cut.Released)
	t.cut.Released = slices.Compact(t.cut.Released)
}

// handOverParts attaches each part of a target to the piece at its Offset.
func (a *action) handOverParts(t *target) {
	if len(t.cut.Pieces) == 0 {
		return
	}
	for _, part := range a.bridge.Parts(t.entity, nil) {
		if link := components.Attached.Get(a.world.Entry(part)); link.To == t.entity {
			link.To, _ = a.holderOf(t, link.Offset)
		}
	}
}

// nearestParent returns what a piece of a part could be attached to, and how far from that it is. If this
// action has cut the parent, it is the nearest of the parent's pieces. A parent with no Shape counts as a point.
func (a *action) nearestParent(t *target, piece physics.Shape) (parent donburi.Entity, gap float64) {
	link := bridge.ValueOf(a.world.Entry(t.entity), components.Attached)
	if !a.bridge.Entities.Alive(link.To) {
		return link.To, 0
	}
	candidates := []holder{{link.To, bridge.ValueOf(a.world.Entry(link.To), components.Shape)}}
	for _, other := range a.planned {
		if other.grid == nil && slices.ContainsFunc(other.holders, func(h holder) bool { return h.entity == link.To }) {
			candidates = other.holders
		}
	}
	parent, gap = link.To, math.Inf(1)
	for _, h := range candidates {
		if h.shape.Err() != nil {
			h.shape = a.speck()
		}
		// Two pieces of the parent may both touch it along the cut, and then the deeper overlap decides.
		next := -physics.Nearest(h.shape, physics.Pose{}, piece, physics.Pose{Position: link.Offset}.Turned(link.Angle), 0).Depth
		if next < gap {
			parent, gap = h.entity, next
		}
	}
	return parent, gap
}

// reattach gives each piece of a part that is still attached to the nearest piece of its parent.
func (a *action) reattach(t *target) {
	for _, h := range t.holders {
		if a.bridge.Entities.Alive(h.entity) && a.world.Entry(h.entity).HasComponent(components.Attached) {
			components.Attached.Get(a.world.Entry(h.entity)).To, _ = a.nearestParent(t, h.shape)
		}
	}
}
