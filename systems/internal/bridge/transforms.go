package bridge

// Copying poses to donburi's transforms.

import (
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

const degreesPerRadian = 180 / math.Pi

// SyncTransforms copies each entity's Position and Rotation to its transform.
func (w *World) SyncTransforms() {
	if w.transforms == nil {
		w.transforms = donburi.NewQuery(filter.Contains(components.Position, transform.Transform))
	}
	w.transforms.Each(w.Donburi, syncTransform)
}

// syncTransform syncs an entity's ancestors first, as its transform is relative to theirs.
func syncTransform(entry *donburi.Entry) {
	if local := LookUp(entry, transform.Transform); local != nil {
		syncChain(entry, local)
	}
}

// syncChain returns the world position and degrees that an entity's transform gives once it is synced.
func syncChain(entry *donburi.Entry, local *transform.TransformData) (position physics.Vec2, degrees float64) {
	if parent, ok := transform.GetParent(entry); ok {
		if above := LookUp(parent, transform.Transform); above != nil {
			position, degrees = syncChain(parent, above)
		}
	}
	if own := LookUp(entry, components.Position); own != nil {
		if within(*own, MaxCoordinate) {
			local.LocalPosition.X, local.LocalPosition.Y = own.X-position.X, own.Y-position.Y
		}
		angle := LookUp(entry, components.Rotation)
		if angle != nil && math.Abs(*angle) <= MaxAngle {
			local.LocalRotation = float64(*angle*degreesPerRadian) - degrees
		}
	}
	return position.Add(physics.Vec2(local.LocalPosition)), degrees + local.LocalRotation
}
