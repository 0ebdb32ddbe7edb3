package gallery

import (
	"testing"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/scene"
)

func TestTheStreamTurnsTheMillAndTheKeysPourAndDrain(t *testing.T) {
	m := startWith(t, millScene(), newMill)
	for range 240 {
		m.Step(m.Autoplay())
	}
	if angle := components.Rotation.GetValue(m.wheel); angle < 2 {
		t.Errorf("the wheel has turned by %g", angle)
	}
	if !components.Character.Get(m.swimmer).Swimming {
		t.Errorf("the swimmer is at %v, and does not swim", position(m.swimmer))
	}
	water, oil := m.count(m.water), m.count(m.oil)
	m.Input.Pointer = xy(500, 100)
	hold(m.Stage, scene.One|scene.Two, 30)
	m.Input.Pointer = xy(100, 460)
	hold(m.Stage, scene.Four, 30)
	if m.count(m.oil) < oil+15 || m.count(m.water) > water-30 {
		t.Errorf("from %d of water and %d of oil, the keys have made %s", water, oil, m.status())
	}
}
