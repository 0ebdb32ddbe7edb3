package soft_test

// Random scenes, which must obey the laws that hold for any.

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/soft"
)

const roomWidth, roomHeight = 400, 400

// jumble returns a closed room with thin walls, in which bodies of every kind are thrown about and tied together.
func jumble(t *testing.T, seed uint64) (s *scene, bodies []*donburi.Entry) {
	r := rand.New(rand.NewPCG(seed, 2))
	s = newScene(t, systems.Config{Gravity: v(0, gravity), TickRate: []float64{30, 60, 60, 144}[r.IntN(4)]})
	for _, side := range []float64{-1, 1} {
		s.wall(2, roomHeight+40, side*(roomWidth/2+1), -roomHeight/2)
		s.wall(roomWidth+40, 2, 0, side*(roomHeight/2+1)-roomHeight/2)
	}
	within := func(low, high float64) float64 { return low * math.Pow(high/low, r.Float64()) }
	for i := range 4 {
		size := within(12, 70)
		shape := []physics.Shape{physics.Circle(size / 2), physics.Box(size, size*within(0.3, 1)), physics.Capsule(size, size/2)}[r.IntN(3)]
		kind := archetypes.Rigid(shape)
		if i%2 == 0 {
			kind = archetypes.Soft(shape, archetypes.Elasticity(within(3, 30), 0), [...]archetypes.Option{archetypes.Tear(0), archetypes.Tear(0.6), archetypes.Yield(0.2)}[r.IntN(3)])
		}
		thrown := v(within(50, 1000), 0).Rotate(7 * r.Float64())
		kind = kind.With(moving(thrown.X, thrown.Y), density(within(0.2, 5)), archetypes.Set(components.Rotation, 7*r.Float64()))
		bodies = append(bodies, kind.Spawn(s.World, 95*float64(i)-142, -60-200*r.Float64()))
	}
	switch r.IntN(3) {
	case 0:
		archetypes.Pin(bodies[0].Entity(), donburi.Null, position(bodies[0])).Spawn(s.World)
	case 1:
		bodies = append(bodies, archetypes.Cord(donburi.Null, bodies[3].Entity(), v(142, -390), position(bodies[3])).Spawn(s.World))
	}
	if r.IntN(2) == 0 {
		bodies = append(bodies, archetypes.Cord(bodies[0].Entity(), bodies[1].Entity(), position(bodies[0]), position(bodies[1])).Spawn(s.World))
	}
	systems.Refresh(s.World)
	return s, bodies
}

// energy returns that of the bodies' motion and height.
func (s *scene) energy(bodies []*donburi.Entry) (sum float64) {
	for _, e := range bodies {
		b := soft.Find(bridge.Of(s.World), e.Entity())
		if b == nil {
			sum += systems.BodyOf(e).KineticEnergy() - systems.BodyOf(e).Mass*gravity*position(e).Y
			continue
		}
		for _, n := range b.Nodes {
			sum += n.Mass * (n.Velocity.LengthSquared()/2 - gravity*n.Position.Y)
		}
	}
	return sum
}

func TestAJumbleGainsLittleEnergyAndStaysInItsRoom(t *testing.T) {
	room := physics.BoundsFromCorners(v(-roomWidth/2, -roomHeight), v(roomWidth/2, 0)).Inflate(4)
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s, bodies := jumble(t, seed)
			start, most := s.energy(bodies), 0.0
			s.run(1.5, func() {
				most = max(most, s.energy(bodies))
				for _, e := range bodies {
					if !room.Contains(position(e)) || !e.HasComponent(components.Shape) && !room.ContainsBounds(s.bounds(e)) {
						t.Fatalf("body %v has left the room, at %v", e.Entity(), position(e))
					}
				}
			})
			s.between("the most energy, over that of the start", most/start, 0.5, 1.1)
		})
	}
}
