package debugdraw

// Liquids: a dot for each particle.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// drops returns those of a liquid, where they are in this frame. The list is good until the next call.
func (r *Renderer) drops(entry *donburi.Entry) []systems.Drop {
	drops, seconds := systems.Drops(r.world, entry.Entity(), r.dropList[:0]), (1-r.fraction)*systems.TickDuration(r.world)
	for i := range drops {
		drops[i].Position = drops[i].Position.AddScaled(drops[i].Velocity, -seconds)
	}
	r.dropList = drops
	return drops
}

func (r *Renderer) liquid(entry *donburi.Entry) {
	drops, size := r.drops(entry), systems.DropSize(r.world, entry.Entity())
	if len(drops) == 0 {
		return
	}
	color := waterInk
	switch {
	case entry.HasComponent(components.Disabled) || size == 0:
		color = absentInk
	case r.shows(Sleep) && systems.Asleep(r.world, entry.Entity()):
		color = asleepInk
	}
	box := physics.Bounds{Min: drops[0].Position, Max: drops[0].Position}
	for _, d := range drops {
		box = box.Union(physics.Bounds{Min: d.Position, Max: d.Position})
		if r.shows(Shapes) {
			r.mesh.dot(r.Camera.ToScreen(d.Position), min(max(size*r.Camera.zoom()/2, 1), clipMargin), color)
		}
	}
	if r.shows(Bounds) {
		r.box(box.Inflate(size/2), 0, boundsInk)
	}
}

// flow draws the velocities of a liquid's particles. They are too many for arrows, so each has a line to where it would be after one tick.
func (r *Renderer) flow(entry *donburi.Entry) {
	scale := systems.TickDuration(r.world) * r.Camera.zoom()
	for _, d := range r.drops(entry) {
		from, travel := r.Camera.ToScreen(d.Position), d.Velocity.Scale(scale)
		if travel.LengthSquared() >= 1 && r.mesh.clip.Contains(from) {
			r.mesh.line(from, from.Add(travel), 1, velocityInk)
		}
	}
}
