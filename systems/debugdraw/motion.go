package debugdraw

// What the last tick did: contacts, normals and velocities.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	normalLength    = 10  // pixels
	velocitySeconds = 0.1 // of travel that an arrow shows
)

func (r *Renderer) contact(contact *systems.Contact) {
	if contact.Sensor {
		return
	}
	for _, point := range contact.Points[:contact.Count] {
		at := r.Camera.ToScreen(point.Position)
		touching := contact.Force > 0 || point.Depth >= 0
		if touching && r.shows(Normals) {
			r.mesh.line(at, at.AddScaled(contact.Normal, normalLength), 1, normalInk)
		}
		switch {
		case !r.shows(Contacts):
		case touching:
			r.mesh.dot(at, 4, touchingInk)
		default:
			r.mesh.dot(at, 3, nearInk)
		}
	}
}

func (r *Renderer) velocity(entry *donburi.Entry) {
	if entry.HasComponent(components.Liquid) {
		r.flow(entry)
		return
	}
	velocity := get(entry, components.Velocity)
	if velocity == nil || components.Position.Get(entry) == nil || entry.HasComponent(components.Static) {
		return
	}
	travel := velocity.Scale(velocitySeconds * r.Camera.zoom())
	if !(travel.LengthSquared() >= 1) {
		return
	}
	var center physics.Vec2
	if given := get(entry, components.CenterOfMass); given != nil {
		center = *given
	} else if shape := get(entry, components.Shape); shape != nil && entry.HasComponent(components.Mass) {
		center = shape.Centroid()
	}
	from := r.Camera.ToScreen(r.pose(entry).ToWorld(center))
	r.mesh.arrow(from, from.Add(travel), velocityInk)
}
