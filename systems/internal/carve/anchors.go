package carve

// Handing joints and parts to the pieces that hold their anchors.

import (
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

// handOverJoints moves each joint of a target to the piece at its anchor, and breaks one whose anchor has been cut away.
func (a *action) handOverJoints(t *target) {
	jointAt := bridge.NewGetter(a.world, components.Joint)
	for index, archetype := range a.world.Archetypes() {
		if !archetype.Layout().HasComponent(components.Joint) {
			continue
		}
		for row := range archetype.Count() {
			switch j := (*components.JointData)(jointAt(int32(index), int32(row))); {
			case j == nil:
			case j.A == t.entity:
				j.A = a.handOverEnd(t, j, j.AnchorA)
			case j.B == t.entity:
				j.B = a.handOverEnd(t, j, j.AnchorB)
			}
		}
	}
}

func (a *action) handOverEnd(t *target, j *components.JointData, anchor physics.Vec2) donburi.Entity {
	if j.InWorld {
		anchor = t.pose.ToLocal(anchor)
	}
	entity, held := a.holderOf(t, anchor)
	if !held && j.Kind != components.GearJoint && j.Kind != components.RatchetJoint && t.shape.Contains(physics.Pose{}, anchor) {
		j.Broken = true
	}
	return entity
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
