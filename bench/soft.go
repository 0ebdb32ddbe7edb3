package main

// The report on soft bodies and cords.

import (
	"io"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// inRow is a floor with so many things along it, each of which a function spawns at its x.
func inRow(count int, sleep bool, spawn func(world donburi.World, x float64)) contender {
	const gap = 400
	s := newScene(60, 40, 0)
	s.sleep = sleep
	if sleep {
		s.warm = 0
	}
	s.rect(-gap, 0, float64(gap*count), 100)
	return contender{s, func() simulation {
		w := newTendon(s, 1)
		for i := range count {
			spawn(w.game.World, float64(gap*i))
		}
		if sleep {
			w.game.Update() // builds the meshes
		}
		return w
	}}
}

func softStack(world donburi.World, x float64) {
	for i := range 10 {
		archetypes.Soft(physics.Box(40, 40)).Spawn(world, x, float64(-20-40*i))
	}
}

func softBall(options ...archetypes.Option) func(donburi.World, float64) {
	return func(world donburi.World, x float64) {
		archetypes.Soft(physics.Circle(24), options...).Spawn(world, x, -24)
	}
}

// pendulum swings 100 times its mass on a cord 300 long, which wraps round a post if there is one.
func pendulum(post bool) func(donburi.World, float64) {
	return func(world donburi.World, x float64) {
		if post {
			archetypes.Ground(physics.Circle(12)).Spawn(world, x, -180)
		}
		load := archetypes.Rigid(physics.Circle(10), archetypes.Set(components.Mass, 120_000.0)).Spawn(world, x+300, -400)
		archetypes.Cord(donburi.Null, load.Entity(), physics.V(x, -400), physics.V(x+300, -400)).Spawn(world)
	}
}

func (m method) reportSoft(out io.Writer) {
	rows := []struct {
		name   string
		bodies float64
		contender
	}{
		{"10 soft balls on the ground", 10, inRow(10, false, softBall())},
		{"100 soft balls on the ground", 100, inRow(100, false, softBall())},
		{"A stack of 10 soft boxes", 10, inRow(1, false, softStack)},
		{"1,000 soft balls asleep", 1000, inRow(1000, true, softBall(archetypes.Tag(components.StartAsleep)))},
		{"10 cords of 300 that swing", 10, inRow(10, false, pendulum(false))},
		{"10 that wrap round a post", 10, inRow(10, false, pendulum(true))},
	}
	contenders := []contender{inTendon(pile(50, 80, randomCircle), 1)}
	for _, row := range rows {
		contenders = append(contenders, row.contender)
	}
	r := m.timing().compare(contenders...)
	printHeader(out, "Scene", "ms (worst)", "µs each", "Allocations")
	printRow(out, "pile, of 4,000 rigid circles", meanAndWorst(r[0]), rounded(r[0].mean()/4), rounded(r[0].allocations))
	for i, row := range rows {
		printRow(out, row.name, meanAndWorst(r[i+1]), rounded(1000*r[i+1].mean()/row.bodies), rounded(r[i+1].allocations))
	}
}
