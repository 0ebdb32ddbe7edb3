package gallery

// Blocks that break by impulse, and the litter that they leave.

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/systems"
)

// Impacts slower than this leave no mark, however heavy.
const harmlessSpeed = 60

// litter holds the seconds until an entity is removed.
var litter = donburi.NewComponentType[float64]().SetName("Litter")

// damageBlocks shatters the blocks that have broken, and weakens those that were only hit.
func damageBlocks(s *scene.Stage) {
	for _, event := range systems.Events(s.World) {
		switch {
		case event.Kind == systems.Broke:
			shatter(s, s.World.Entry(event.A))
		case event.Kind == systems.ContactBegan && event.Speed > harmlessSpeed:
			weaken(s, event.A, event.Impulse)
			weaken(s, event.B, event.Impulse)
		}
	}
}

func weaken(s *scene.Stage, victim donburi.Entity, impulse float64) {
	if !s.Has(victim, components.Breakable) {
		return
	}
	entry := s.World.Entry(victim)
	if block := components.Breakable.Get(entry); !block.Broken {
		wear := impulse / (impulse + block.Impulse)
		block.Impulse *= 1 - wear
		scene.Tint.SetValue(entry, scene.Tint.Get(entry).Mix(paint.Night, 0.4*wear))
	}
}

// shatter replaces a block by a wedge for each of its faces.
func shatter(s *scene.Stage, entry *donburi.Entry) {
	shape, pose, body, color := components.Shape.GetValue(entry), systems.PoseOf(entry), systems.BodyOf(entry), scene.Tint.GetValue(entry)
	spark(s, body.Center, 44, color, 0)
	if entry.HasComponent(crown) {
		spark(s, body.Center, 110, color, 0)
	}
	entry.Remove()
	for p := range shape.NumParts() {
		part := shape.Part(p)
		for i, count := 0, part.NumVertices(); i < count; i++ {
			wedge := polygon(part.Centroid(), part.Vertex(i), part.Vertex((i+1)%count))
			center := pose.ToWorld(wedge.Centroid())
			archetypes.Rigid(wedge, archetypes.Set(components.Mass, body.Mass*wedge.Area()/shape.Area()),
				archetypes.Set(components.Velocity, body.VelocityAt(center).AddScaled(center.Sub(body.Center).Unit(), 50)),
				archetypes.Set(components.Rotation, pose.Rotation.Angle()), archetypes.Set(components.AngularVelocity, body.AngularVelocity),
				archetypes.Set(litter, 1.5+0.2*float64(i)), scene.Named("shard"), scene.Colored(color),
			).Spawn(s.World, pose.Position.X, pose.Position.Y)
		}
	}
}

// clearLitter fades out old boulders and shards.
func clearLitter(s *scene.Stage) {
	for _, entry := range slices.Collect(s.All(litter)) {
		left := litter.Get(entry)
		if *left -= systems.TickDuration(s.World); *left <= 0 {
			entry.Remove()
		} else if *left < 0.4 {
			scene.Tint.SetValue(entry, scene.Tint.Get(entry).Fade(0.9))
		}
	}
}
