package debugdraw

// Soft bodies, cords and pins.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// deformable draws a soft body or a cord, and reports whether the entity is one that is being simulated.
func (r *Renderer) deformable(entry *donburi.Entry) bool {
	m := &r.deformed
	if !systems.ReadMesh(r.world, entry.Entity(), r.fraction, m) {
		return false
	}
	if !m.Bounds().Overlaps(r.view) {
		return true
	}
	if r.shows(Bounds) {
		r.box(m.Bounds(), 0, boundsInk)
	}
	for i, point := range m.Points {
		m.Points[i] = r.Camera.ToScreen(point)
	}
	if r.shows(Shapes) {
		r.fillMesh(m, r.styleOf(entry).ink)
	}
	if cord := get(entry, components.Cord); cord != nil && r.shows(Joints) {
		if !cord.A.Loose {
			r.circle(m.Points[0], 5)
		}
		if !cord.B.Loose {
			r.circle(m.Points[len(m.Points)-1], 5)
		}
	}
	return true
}

// fillMesh draws a mesh whose points are on the screen.
func (r *Renderer) fillMesh(m *systems.Mesh, color ink) {
	for _, t := range m.Triangles {
		triangle := [3]physics.Vec2{m.Points[t[0]], m.Points[t[1]], m.Points[t[2]]}
		r.mesh.polygon(triangle[:], color.faint(), 0)
		if triangle[0].Distance(triangle[1]) >= small/2 {
			for k, corner := range triangle {
				r.mesh.line(corner, triangle[(k+1)%3], 1, color.faint().faint())
			}
		}
	}
	for _, edge := range m.Edges {
		r.mesh.line(m.Points[edge[0]], m.Points[edge[1]], max(m.Thickness*r.Camera.zoom(), 1), color)
	}
}

// pin draws a ring where a pin holds its soft body, or a red dot at the anchor of a broken one.
func (r *Renderer) pin(entry *donburi.Entry) {
	pin := components.Pin.Get(entry)
	if pin == nil {
		return
	}
	at, found := pin.Anchor, true
	if !pin.InWorld {
		at, found = r.anchorOn(pin.To, pin.Anchor)
	}
	switch at = r.Camera.ToScreen(at); {
	case !found:
	case pin.Broken:
		r.mesh.dot(at, 4, brokenInk)
	default:
		r.circle(at, 5)
		r.mesh.dot(at, 3, jointInk)
	}
}

// anchorOn returns where a local point of a rigid or a soft body is, unless that body is gone.
func (r *Renderer) anchorOn(entity donburi.Entity, local physics.Vec2) (at physics.Vec2, found bool) {
	pose, found := r.frame(entity)
	if found && systems.ReadMesh(r.world, entity, r.fraction, &r.deformed) {
		return r.deformed.ToWorld(local), true
	}
	return pose.ToWorld(local), found
}
