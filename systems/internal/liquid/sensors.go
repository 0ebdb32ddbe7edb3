package liquid

// Sensors. A liquid enters one with its first drop, and leaves it with its last.

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/event"
)

type sensing struct {
	inside  []visit       // those that have begun and not ended, oldest first
	dormant []placedVisit // those of sleeping drops, by pool
	sensed  []placedVisit // those of this tick, by patch; -1 if that was of an earlier round
	points  []sighting    // by sensed

	// wasInside has the visits that have begun. One is true if it goes on after this tick.
	wasInside map[visit]bool
}

// visit is a liquid in a sensor, or in the sensor tiles of one kind.
type visit struct {
	sensor, liquid donburi.Entity
	tileKind       int32
}

type placedVisit struct {
	visit
	place int32
}

// sighting is where a drop was found in a sensor.
type sighting struct {
	point physics.Vec2
	tile  event.Tile
}

// beginSensing begins a tick.
func (s *store) beginSensing() {
	s.sensed = s.sensed[:0]
	clear(s.wasInside)
	for _, v := range s.inside {
		s.wasInside[v] = false
	}
}

// sense lists the sensors that the particles have been in, in the round that is ending.
func (s *store) sense() {
	for i := range s.sensed {
		s.sensed[i].place = -1
	}
	s.points = s.points[:len(s.sensed)]
	for k := range s.patches {
		p := &s.patches[k]
		l, first := &s.liquids[p.liquid], len(s.sensed)
		for _, at := range p.region.Sensors {
			sensor := &s.scene.Obstacles[at]
			found := placedVisit{visit{sensor.Entity, l.entity, sensor.Tile.Kind}, int32(k)}
			if slices.Contains(s.sensed[first:], found) {
				continue
			}
			// It leaves only once it is clear, or a small sensor would see it leave between each two particles.
			reach := float64(solidRadius * l.Size / 2)
			if _, begun := s.wasInside[found.visit]; begun {
				reach = l.radius()
			}
			for _, m := range s.membersOf(p) {
				from, to := s.solver.Particles[m].Position, s.solver.Position(int(m))
				if s.scene.Crosses(at, from, to, 2*reach) {
					s.sensed, s.points = append(s.sensed, found), append(s.points, sighting{to, sensor.Tile})
					break
				}
			}
		}
	}
}

// announceVisits adds an event for each visit that this tick has begun or ended.
func (s *store) announceVisits() {
	announce := func(kind event.Kind, v visit, at sighting) {
		at.tile.Kind = v.tileKind
		s.world.Particles().Announce(&event.Event{
			Kind: kind, A: uint64(v.sensor), B: uint64(v.liquid), Time: s.world.TickDuration(), Point: at.point, Tile: at.tile,
		})
	}
	goesOn := s.wasInside
	for _, v := range s.dormant {
		goesOn[v.visit] = true
	}
	for i, v := range s.sensed {
		if _, begun := goesOn[v.visit]; !begun {
			s.inside = append(s.inside, v.visit)
			announce(event.SensorEntered, v.visit, s.points[i])
		}
		goesOn[v.visit] = true
	}
	s.inside = slices.DeleteFunc(s.inside, func(v visit) bool {
		if !goesOn[v] {
			announce(event.SensorExited, v, sighting{})
		}
		return !goesOn[v]
	})
}
