package scene

// Drawing a stage: its tile maps, bodies, sprites and joints, between its own two hooks.

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/render"
)

// Draw paints the stage through its camera.
func (s *Stage) Draw(c *paint.Canvas) {
	c.Camera = s.Camera
	if s.DrawBack != nil {
		s.DrawBack(c)
		c.Camera = s.Camera
	}
	if s.Art != nil {
		s.Art.Time = time.Duration(s.Time * float64(time.Second))
		c.Render(s.Art, s.World, s.Fraction)
	}
	for entry := range s.All(components.TileMap) {
		s.drawTiles(c, entry)
	}
	s.drawTrails(c)
	for entry := range s.All(components.Shape) {
		s.drawBody(c, entry)
	}
	if s.Art == nil {
		c.Sprites(s.World, s.Fraction)
	}
	for entry := range s.All(components.Joint) {
		s.drawJoint(c, entry)
	}
	if s.DrawFront != nil {
		s.DrawFront(c)
	}
}

// Pose returns where to draw a body in this frame.
func (s *Stage) Pose(entry *donburi.Entry) physics.Pose { return systems.DrawPose(entry, s.Fraction) }

// Dynamic reports whether a body answers to forces.
func Dynamic(entry *donburi.Entry) bool {
	return entry.HasComponent(components.Mass) && entry.HasComponent(components.Velocity) && !entry.HasComponent(components.Static)
}

func (s *Stage) colorOf(entry *donburi.Entry) paint.Color {
	switch {
	case entry.HasComponent(render.Sprite): // package render draws it
		return 0
	case entry.HasComponent(Tint):
		return Tint.GetValue(entry)
	case entry.HasComponent(components.Joint):
		return paint.Mist
	case s.Art != nil:
		return 0
	case entry.HasComponent(components.Sensor):
		return paint.Gold.Fade(0.3)
	case Dynamic(entry):
		return paint.Amber
	case entry.HasComponent(components.Velocity):
		return paint.Steel
	}
	return paint.Slate
}

func (s *Stage) drawBody(c *paint.Canvas, entry *donburi.Entry) {
	color, shape, pose := s.colorOf(entry), components.Shape.GetValue(entry), s.Pose(entry)
	if color == 0 || shape.Err() != nil {
		return
	}
	c.Shape(shape, pose, color)
	if !Dynamic(entry) || shape.NumParts() > 1 {
		return
	}
	shade := color.Mix(paint.Night, 0.4)
	switch n := shape.NumVertices(); {
	case n == 1 && entry.HasComponent(components.AngularVelocity): // a spot shows it turn
		c.Circle(pose.ToWorld(shape.Vertex(0).Add(XY(0.55*shape.Radius(), 0))), 0.18*shape.Radius(), shade)
	case n > 2 && shape.Radius() == 0: // an edge parts it from its neighbours
		for i := range n {
			c.Line(pose.ToWorld(shape.Vertex(i)), pose.ToWorld(shape.Vertex((i+1)%n)), 1.5/c.Camera.Zoom, shade)
		}
	}
}

func (s *Stage) drawTiles(c *paint.Canvas, entry *donburi.Entry) {
	grid, pose, color := components.TileMap.Get(entry).TileGrid, s.Pose(entry), s.colorOf(entry)
	if color == 0 {
		return
	}
	for cell := range grid.CellsIn(c.Camera.View().ToLocal(pose)) {
		color := color
		if tile := grid.At(cell); tile.Sensor {
			color = paint.Gold.Fade(0.3)
		} else if tile.OneWay {
			color = paint.Steel
		}
		c.Shape(grid.ShapeAt(cell), physics.Pose{Position: pose.ToWorld(grid.Center(cell)), Rotation: pose.Rotation}, color)
	}
}

func (s *Stage) drawJoint(c *paint.Canvas, entry *donburi.Entry) {
	joint, color, width := components.Joint.Get(entry), s.colorOf(entry), 2/c.Camera.Zoom
	if color == 0 || joint.Broken {
		return
	}
	anchor := func(body donburi.Entity, at physics.Vec2) physics.Vec2 {
		if joint.InWorld || !s.World.Valid(body) {
			return at
		}
		return s.Pose(s.World.Entry(body)).ToWorld(at)
	}
	a, b := anchor(joint.A, joint.AnchorA), anchor(joint.B, joint.AnchorB)
	switch joint.Kind {
	case components.GearJoint, components.RatchetJoint, components.WeldJoint, components.MotorJoint:
		return
	case components.PulleyJoint:
		c.Path(width, color, a, joint.PulleyA, joint.PulleyB, b)
	default:
		c.Line(a, b, width, color)
	}
	c.Circle(a, width, color)
	c.Circle(b, width, color)
}
