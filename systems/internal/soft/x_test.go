package soft_test

import (
	"fmt"
	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/soft"
	"github.com/yohamta/donburi"
	"math"
	"os"
	"strconv"
	"testing"
)

func (s *scene) dump(e *donburi.Entry) {
	b := soft.Find(bridge.Of(s.World), e.Entity())
	m := b.Motion()
	fmt.Printf("[%.2f %.2f v %.2f %.2f w %.3f max %.2f %v] ", m.Center.X, m.Center.Y, m.Velocity.X, m.Velocity.Y, m.Spin, b.Speed(m.Velocity), systems.Asleep(s.World, e.Entity()))
}
func env(n string, d float64) float64 {
	if x, err := strconv.ParseFloat(os.Getenv(n), 64); err == nil {
		return x
	}
	return d
}
func (s *scene) until(most float64, l ...*donburi.Entry) float64 {
	for t := 0.0; t < most; t += 0.1 {
		s.run(0.1)
		ok := true
		for _, e := range l {
			ok = ok && systems.Asleep(s.World, e.Entity())
		}
		if ok {
			return t
		}
	}
	return math.Inf(1)
}
func rated(t *testing.T, rate float64) *scene {
	s := newScene(t, systems.Config{Gravity: v(0, gravity), TickRate: rate})
	s.wall(8000, 100, 0, 50)
	return s
}
func TestXStack(t *testing.T) {
	for _, sh := range []physics.Shape{physics.Box(120, 24), physics.Box(80, 24), physics.Box(60, 30), physics.Box(32, 32), physics.Box(48, 48)} {
		for _, off := range []float64{env("OFF", 1)} {
			s := rated(t, 60)
			var l []*donburi.Entry
			h := sh.Bounds(physics.Pose{}).Size().Y
			for i := range 10 {
				l = append(l, archetypes.Soft(sh, archetypes.Elasticity(env("F", 0), 0)).Spawn(s.World, off*float64(i%3-1), -(h+1)*(float64(i)+0.5)))
			}
			fmt.Println(sh, off, s.until(6, l...), position(l[9]), -9.5*h)
		}
	}
}
