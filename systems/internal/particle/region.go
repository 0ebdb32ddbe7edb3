package particle

// Finding the obstacles near a group of particles.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/spatial"
)

// Region is a box of the world, with all that may enter it in this tick. It is good until the next Begin.
type Region struct {
	Box    physics.Bounds
	Filter collider.Filter
	// Solids and Sensors are indices in [Scene.Obstacles], in order of creation.
	Solids, Sensors []int32

	version uint64
}

// Look fills a region for particles with some filter. The box need only be a guess, as Move widens it when one leaves.
func (s *Scene) Look(r *Region, box physics.Bounds, filter collider.Filter) {
	colliders, firstSolid, firstSensor := s.engine.Colliders, len(s.solids), len(s.sensors)
	for _, id := range s.search(box) {
		if !filter.Meets(&colliders.Of(id).Filter) {
			continue
		}
		children := s.childrenNear(id, box.Inflate(s.limitOf(colliders.Carrier(id))))
		for i := range children {
			at := s.obstacleFor(id, &children[i])
			if children[i].Sensor {
				s.sensors = append(s.sensors, at)
			} else {
				s.solids = append(s.solids, at)
			}
		}
	}
	s.lookAtOutlines(box, filter)
	*r = Region{Box: box, Filter: filter, Solids: s.solids[firstSolid:], Sensors: s.sensors[firstSensor:], version: s.version}
}

// search returns, in order of creation, the colliders that may enter a box. The indices give more
// than was asked for, and no result may depend on how much. The list is good until the next call.
func (s *Scene) search(box physics.Bounds) []collider.ID {
	identity := s.engine.Colliders.Identity
	s.found = s.engine.Pairs.Search(box.Inflate(s.margin()), s.found[:0])
	s.found = s.fast.Query(box, s.found)
	slices.SortFunc(s.found, func(a, b collider.ID) int { return cmp.Compare(identity[a].Serial, identity[b].Serial) })
	return slices.Compact(s.found)
}

// childrenNear returns those of a collider that may overlap a box, where State has them. The list is good until the next call.
func (s *Scene) childrenNear(id collider.ID, box physics.Bounds) []collider.Child {
	def, frame := s.engine.Colliders.Of(id), s.engine.Colliders.Frame(id)
	s.children = s.children[:0]
	if def.Bounds(frame).Overlaps(box) {
		s.children = def.Children(box.ToLocal(frame), s.children)
	}
	return s.children
}

// Travel returns the most that any of a region's solids moves in the present step. It looks
// again if something may have entered unannounced, and then reports that the region is not the same.
func (s *Scene) Travel(r *Region) (distance float64, same bool) {
	same = r.version == s.version
	if !same {
		s.Look(r, r.Box, r.Filter)
	}
	for _, at := range r.Solids {
		distance = max(distance, s.Carriers[s.Obstacles[at].Carrier].travel)
	}
	return distance, same
}

// limitOf returns how far a body's colliders may be from where its State has them.
func (s *Scene) limitOf(id body.ID) float64 {
	switch {
	case id == body.World:
		return 0
	case s.carrierOf[id] != 0:
		return s.Carriers[s.carrierOf[id]].limit
	}
	return s.rangeOf(id)
}

func (s *Scene) clearFast() {
	if s.fast == nil {
		s.fast = spatial.NewGrid(s.engine.Lengths.Cell)
	}
	for _, id := range s.inFast {
		s.fast.Remove(id)
	}
	s.inFast = s.inFast[:0]
}

// addIfFast indexes a body's colliders, if the distance that they may go is more than every search allows for.
func (s *Scene) addIfFast(of body.ID, distance float64) {
	if distance <= s.margin() {
		return
	}
	colliders := s.engine.Colliders
	for id := range colliders.OfBody(of) {
		s.fast.Put(id, colliders.Of(id).Bounds(colliders.Frame(id)).Inflate(distance))
		s.inFast = append(s.inFast, id)
	}
}

// Speed returns a bound on that of any point of a region's solids.
func (s *Scene) Speed(r *Region) (speed float64) {
	for _, at := range r.Solids {
		if c := &s.Carriers[s.Obstacles[at].Carrier]; c.Body != body.World {
			speed = max(speed, c.Speed())
		}
	}
	return speed
}

// solidBox is the box in the world round an obstacle.
type solidBox struct {
	box      physics.Bounds
	obstacle int32
}

// BoxSolids prepares Rough for a region's solids, as the present step leaves them.
func (s *Scene) BoxSolids(r *Region) {
	s.boxes = s.boxes[:0]
	for _, at := range r.Solids {
		o := &s.Obstacles[at]
		s.boxes = append(s.boxes, solidBox{o.box.ToWorld(s.Carriers[o.Carrier].To), at})
	}
}

// Rough returns a point's clearance from the boxes round the solids, and leaves out the edge of the region. It costs far less than Move.
func (s *Scene) Rough(point physics.Vec2) Clearance {
	clearance := Clearance{-1, math.Inf(1), math.Inf(1)}
	for i := range s.boxes {
		o := &s.boxes[i]
		if distance := beyond(&o.box, point); distance < clearance.Others {
			clearance.add(&s.Obstacles[o.obstacle], o.obstacle, distance)
		}
	}
	return clearance
}
