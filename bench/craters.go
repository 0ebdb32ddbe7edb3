package main

// The report on craters: what one costs, and whether that grows with those before it.

import (
	"fmt"
	"image"
	"io"
	"math"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const terrainWidth, terrainHeight = 4096, 1024

// surfaceAt returns the y of the terrain's top.
func surfaceAt(x float64) float64 {
	return 300 + 110*math.Sin(x/310) + 35*math.Sin(x/83) + 6*math.Sin(x/17)
}

// tracedTerrain returns rough hills with 40 caves in them.
func tracedTerrain() physics.Shape {
	img, random := image.NewAlpha(image.Rect(0, 0, terrainWidth, terrainHeight)), newRandom()
	for x := range terrainWidth {
		for y := int(surfaceAt(float64(x))); y < terrainHeight; y++ {
			img.Pix[img.PixOffset(x, y)] = 255
		}
	}
	for cave := range 40 {
		middleX, middleY, radius := 60+100*cave, 560+int(380*random()), 15+int(30*random())
		for y := -radius; y <= radius; y++ {
			half := int(math.Sqrt(float64(radius*radius - y*y)))
			clear(img.Pix[img.PixOffset(middleX-half, middleY+y):][:2*half])
		}
	}
	return must(physics.Trace(img, 1))[0]
}

// battlefield is the terrain, which is its first body, with 500 boxes and circles that have come to rest on it.
func battlefield(terrain physics.Shape, timed int, sleep bool) *scene {
	s := newScene(240, timed, 0)
	s.sleep = sleep
	s.add(static, terrain, 0, 0)
	s.rect(-100, -1000, 0, terrainHeight)
	s.rect(terrainWidth, -1000, terrainWidth+100, terrainHeight)
	for i := range 500 {
		x := 48 + 8*float64(i)
		s.place(body{shape: []physics.Shape{physics.Box(7, 7), physics.Circle(3.5)}[i%2], rolling: 0.5}, x, surfaceAt(x)-12)
	}
	return s
}

// shelling is a battlefield that gets one crater for each timed tick.
type shelling struct {
	*tendonWorld
	random func() float64
	radius float64
	// onSurface puts the craters among the bodies, with some untimed ticks between them. Otherwise they are anywhere in the material.
	onSurface bool
	timed     func(*shelling)

	next *physics.Vec2 // the centre of the crater that is due
	cuts []systems.Cut
}

const ticksBetweenCraters = 5

func shelled(s *scene, workers int, how shelling) contender {
	return contender{s, func() simulation {
		running := how
		running.tendonWorld, running.random = newTendon(s, workers), newRandom()
		running.entry(0).AddComponent(components.Destructible)
		return &running
	}}
}

func (s *shelling) terrain() physics.Shape { return components.Shape.GetValue(s.entry(0)) }

func (s *shelling) prepare(tick int) {
	if tick < s.scene.warm {
		return
	}
	s.carve()
	at := physics.V(terrainWidth*s.random(), 0)
	if s.onSurface {
		for range ticksBetweenCraters {
			s.game.Update()
		}
		hit, _ := s.terrain().Raycast(physics.Pose{}, at, physics.V(at.X, terrainHeight))
		at = hit.Point
	}
	for !s.onSurface && !s.terrain().Contains(physics.Pose{}, at) {
		at = physics.V(terrainWidth*s.random(), terrainHeight*s.random())
	}
	s.next = &at
}

func (s *shelling) step() {
	if s.next == nil {
		s.tick()
	} else {
		s.timed(s)
	}
}

func (s *shelling) carve() {
	if s.next != nil {
		s.cuts = systems.Carve(s.game.World, physics.Circle(s.radius), physics.Pose{Position: *s.next}, systems.Filter{}, s.cuts[:0])
		s.next = nil
	}
}

func (s *shelling) tick() { s.game.Update() }

// carveAndRefresh includes the engine's share of the work, which would otherwise fall in the next tick.
func (s *shelling) carveAndRefresh() {
	s.carve()
	systems.Refresh(s.game.World)
}

func (s *shelling) carveAndTick() {
	s.carve()
	s.tick()
}

func (m method) reportCrater(out io.Writer) {
	terrain := tracedTerrain()
	contenders := []contender{inTendon(pile(50, 80, randomCircle), m.workers)}
	for _, sleep := range []bool{true, false} {
		for _, timed := range []func(*shelling){(*shelling).carveAndRefresh, (*shelling).carveAndTick, (*shelling).tick} {
			contenders = append(contenders, shelled(battlefield(terrain, 40, sleep), m.workers, shelling{radius: 30, onSurface: true, timed: timed}))
		}
	}
	r := m.timing().compare(contenders...)
	printHeader(out, "Sleep", "Carve and Refresh, ms (worst)", "Against pile", "Carve and a tick", "That tick with no crater", "The difference, against pile")
	for i, sleep := range []string{"on", "off"} {
		alone, both, tick := r[1+3*i], r[2+3*i], r[3+3*i]
		printRow(out, sleep, meanAndWorst(alone), against(alone.mean(), r[0].mean()), meanAndWorst(both), meanAndWorst(tick), against(both.mean()-tick.mean(), r[0].mean()))
	}
	fmt.Fprintf(out, "\nA tick of pile takes %s ms. The terrain has %d convex parts, and the 40 craters are on its surface, among the bodies.\n",
		rounded(r[0].mean()), terrain.NumParts())
}

func (m method) reportCraters(out io.Writer) {
	const craters, sample = 10_000, 100
	s := battlefield(tracedTerrain(), craters, true)
	c := shelled(s, m.workers, shelling{radius: 6, timed: (*shelling).carveAndRefresh})
	r := m.timing().compare(c)[0]
	printHeader(out, "Craters", "Carve and Refresh, ms (worst)", "Against the first row")
	first := result{least: r.least[:sample]}
	for _, end := range []int{sample, 1000, 5000, craters} {
		some := result{least: r.least[end-sample : end]}
		printRow(out, fmt.Sprintf("%d to %d", end-sample+1, end), meanAndWorst(some), against(some.mean(), first.mean()))
	}

	fmt.Fprintln(out)
	printHeader(out, "Terrain", "Convex parts", "Megabytes, with the bodies")
	empty := settledHeap()
	running := c.warmedUp().(*shelling)
	row := func(name string) {
		for range 2 {
			running.game.Update()
		}
		printRow(out, name, rounded(float64(running.terrain().NumParts())), rounded((settledHeap()-empty)/1e6))
	}
	row("As traced")
	advance(running, s.warm, s.warm+craters)
	row("After the craters")
	systems.Carve(running.game.World, physics.Box(terrainWidth, 4*terrainHeight), physics.At(0.6*terrainWidth, 0), systems.Filter{}, nil)
	row("After nine tenths are carved away")
	release(running)
}

// settledHeap is the live heap once the clean-ups of collected shapes have run, which free more.
func settledHeap() float64 {
	heap := liveHeap()
	for range 20 {
		heap = min(heap, liveHeap())
	}
	return heap
}
