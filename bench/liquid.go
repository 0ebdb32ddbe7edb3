package main

// The report on liquids.

import (
	"io"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
)

// pool is a tank of default liquid, 40 particles deep, into which one body falls for each 200 particles. Half of them
// float and half sink. They have landed as the timed ticks begin, and the waves are at their highest.
func pool(particles, workers int) contender {
	const size, depth, spacing = 8, 40, 40
	s, width := newScene(60, 40, 0), float64(particles/depth*size)
	s.rect(-100, 0, width+100, 100)
	s.rect(-100, -2000, 0, 0)
	s.rect(width, -2000, width+100, 0)
	for i := range particles / 200 {
		shape := physics.Box(28, 28)
		if i%4 >= 2 {
			shape = physics.Circle(16)
		}
		s.add(dynamic, shape, float64(spacing*i+spacing/2), float64(-depth*size-20-30*(i%3)))
		s.bodies[len(s.bodies)-1].density = float64(1 + 3*(i%2))
	}
	return contender{s, func() simulation {
		w := newTendon(s, workers)
		archetypes.Liquid(physics.Box(width, depth*size)).Spawn(w.game.World, width/2, -depth*size/2)
		return w
	}}
}

func (m method) reportLiquid(out io.Writer) {
	const particles = 10_000
	r := m.timing().compare(inTendon(pile(50, 80, randomCircle), m.workers), pool(particles, m.workers), pool(10*particles, m.workers))
	printHeader(out, "Scene", "ms (worst)", "Against the row above", "Allocations", "Megabytes")
	var above float64
	for i, name := range []string{"pile", "10,000 particles, 50 bodies", "100,000 particles, 500 bodies"} {
		printRow(out, name, meanAndWorst(r[i]), against(r[i].mean(), above), rounded(r[i].allocations), rounded(r[i].bytes/1e6))
		above = r[i].mean()
	}
}
