package debugdraw

// Bodies: their shapes, one-way sides and bounds.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// Sizes in pixels below which a shape loses detail. Only small shapes can be on
// screen in great numbers, so these bound the cost of a frame.
const (
	small = 8 // no border and no spoke
	speck = 3 // a dot
)

// style is how a shape is drawn.
type style struct {
	ink       ink
	solidSide physics.Vec2 // of a one-way surface: a unit vector in the shape's frame; else zero
	oneSided  bool         // each segment has its own solid side
	spoke     bool         // whether a circle shows its angle
}

func (r *Renderer) body(entry *donburi.Entry) {
	if entry.HasComponent(components.Liquid) {
		r.liquid(entry)
		return
	}
	if components.Position.Get(entry) == nil {
		return
	}
	pose := r.pose(entry)
	if tiles := get(entry, components.TileMap); tiles != nil {
		if tiles.TileGrid != nil {
			r.tileMap(tiles.TileGrid, pose, r.styleOf(entry))
		}
		return
	}
	shape := get(entry, components.Shape)
	if shape == nil {
		if !r.deformable(entry) && r.shows(Shapes) && entry.HasComponent(components.Velocity) {
			r.mesh.dot(r.Camera.ToScreen(pose.Position), speck, particleInk)
		}
		return
	}
	if shape.Err() != nil || !shape.Bounds(physics.Pose{}).ToWorld(pose).Overlaps(r.view) {
		return
	}
	if r.shows(Shapes) {
		r.shape(*shape, pose, r.styleOf(entry))
	}
	if r.shows(Bounds) {
		r.box(shape.Bounds(pose), 0, boundsInk)
	}
}

func (r *Renderer) styleOf(entry *donburi.Entry) style {
	owner := r.ownerOf(entry)
	s := style{ink: dynamicInk, spoke: entry.HasComponent(components.AngularVelocity), oneSided: entry.HasComponent(components.OneSided)}
	switch {
	case owner.HasComponent(components.Attached) || owner.HasComponent(components.Disabled) || entry.HasComponent(components.Disabled) || broken(entry) || broken(owner):
		s.ink = absentInk
	case entry.HasComponent(components.Sensor) && entry.HasComponent(components.Water):
		s.ink = waterInk
	case entry.HasComponent(components.Sensor):
		s.ink = sensorInk
	case owner.HasComponent(components.Static) || !owner.HasComponent(components.Velocity):
		s.ink = staticInk
	case !owner.HasComponent(components.Mass) || owner.HasComponent(components.TileMap):
		s.ink = kinematicInk
	case r.shows(Sleep) && systems.Asleep(r.world, entry.Entity()):
		s.ink = asleepInk
	}
	if oneWay := get(entry, components.OneWay); oneWay != nil {
		s.solidSide = solidSide(oneWay.Side)
	}
	return s
}

func broken(entry *donburi.Entry) bool {
	breakable := get(entry, components.Breakable)
	return breakable != nil && breakable.Broken
}

// ownerOf returns the entry whose body a part belongs to, and any other entry itself.
func (r *Renderer) ownerOf(entry *donburi.Entry) *donburi.Entry {
	if entry.HasComponent(components.Attached) {
		return r.world.Entry(systems.Owner(r.world, entry.Entity()))
	}
	return entry
}

func solidSide(side physics.Vec2) physics.Vec2 {
	if side == (physics.Vec2{}) {
		return physics.Vec2{Y: -1}
	}
	return side.Unit()
}

// box draws a box of the world.
func (r *Renderer) box(box physics.Bounds, fill, border ink) {
	points := corners(physics.Bounds{Min: r.Camera.ToScreen(box.Min), Max: r.Camera.ToScreen(box.Max)})
	r.mesh.polygon(points[:], fill, border)
}

// shape draws those of a shape's parts that are in view.
func (r *Renderer) shape(shape physics.Shape, pose physics.Pose, s style) {
	if shape.NumParts() == 1 {
		r.part(shape, pose, s)
		return
	}
	shape.PartsIn(r.view.ToLocal(pose), func(part int) bool {
		r.part(shape.Part(part), pose, s)
		return true
	})
}

func (r *Renderer) part(part physics.Shape, pose physics.Pose, s style) {
	bounds := part.Bounds(physics.Pose{})
	size := max(bounds.Size().X, bounds.Size().Y) * r.Camera.zoom()
	if size < speck {
		r.mesh.dot(r.Camera.ToScreen(pose.ToWorld(bounds.Center())), speck-1, s.ink)
		return
	}
	r.outline(part, pose)
	switch {
	case len(r.ring) == 2:
		r.mesh.line(r.ring[0], r.ring[1], 1.5, s.ink)
	case size < small:
		r.mesh.polygon(r.ring, s.ink, 0)
	default:
		r.mesh.polygon(r.ring, s.ink.faint(), s.ink)
	}
	if s.spoke && size >= small && part.NumVertices() == 1 {
		hub := part.Vertex(0)
		rim := hub.Add(physics.Vec2{X: part.Radius()})
		r.mesh.line(r.Camera.ToScreen(pose.ToWorld(hub)), r.Camera.ToScreen(pose.ToWorld(rim)), 1, s.ink)
	}
	if s.oneSided && part.NumVertices() == 2 {
		s.solidSide = part.Normal(0)
	}
	if s.solidSide != (physics.Vec2{}) {
		r.markSide(pose.Rotation.Apply(s.solidSide))
	}
}

// outline sets r.ring to the edge of a convex part, on the screen.
func (r *Renderer) outline(part physics.Shape, pose physics.Pose) {
	r.ring = r.ring[:0]
	count, radius := part.NumVertices(), float64(part.Radius()*r.Camera.zoom())
	for i := range count {
		center := r.Camera.ToScreen(pose.ToWorld(part.Vertex(i)))
		switch {
		case count == 1:
			r.arc(center, physics.Vec2{X: radius}, 2*math.Pi)
			r.ring = r.ring[:len(r.ring)-1] // the end is the start
		case radius < 0.5:
			r.ring = append(r.ring, center)
		default:
			before := part.Normal((i + count - 1) % count)
			r.arc(center, pose.Rotation.Apply(before).Scale(radius), math.Abs(before.AngleTo(part.Normal(i))))
		}
	}
}

// arc adds to r.ring the points from center+arm round through angle. A chord
// that spans θ strays rθ²/8 from its arc, and this keeps that under 0.3 pixels.
func (r *Renderer) arc(center, arm physics.Vec2, angle float64) {
	const mostChords = 1024
	chords := 1
	if wanted := math.Ceil(angle * math.Sqrt(arm.Length()/(8*0.3))); wanted > 1 {
		chords = int(min(wanted, mostChords))
	}
	step := physics.Turn(angle / float64(chords))
	for range chords + 1 {
		r.ring = append(r.ring, center.Add(arm))
		arm = step.Apply(arm)
	}
}

// markSide thickens the edges of r.ring that face toward side.
func (r *Renderer) markSide(side physics.Vec2) {
	for i, from := range r.ring {
		to := r.ring[(i+1)%len(r.ring)]
		if outward := to.Sub(from).PerpBack().Unit(); outward.Dot(side) > 0.1 {
			r.mesh.line(from.Add(outward), to.Add(outward), 2, oneWayInk)
		}
	}
}
