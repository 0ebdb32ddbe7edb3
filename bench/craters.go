package main

// The report on craters: what one costs, and whether that grows with those before it.

import (
	"fmt"
	"image"
	"io"
	"math"

	"github.com/yohamta/donburi"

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
	s := newScene(300, timed, 0)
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

// shelling makes a crater in each timed tick, or none if its crater is the zero Shape.
type shelling struct {
	*tendonWorld
	crater physics.Shape
	aim    func(terrain physics.Shape) physics.Vec2
	// alone has Refresh take the place of the tick, so that only the crater is timed.
	alone bool

	ground donburi.Entity
	next   *physics.Vec2
	cuts   []systems.Cut
}

func (s *shelling) terrain() physics.Shape {
	return components.Shape.GetValue(s.game.World.Entry(s.ground))
}

func (s *shelling) prepare(tick int) {
	if tick >= s.scene.warm && s.crater != (physics.Shape{}) {
		at := s.aim(s.terrain())
		s.next = &at
	}
}

func (s *shelling) step() {
	if s.next != nil {
		s.cuts = systems.Carve(s.game.World, s.crater, physics.Pose{Position: *s.next}, systems.Filter{}, s.cuts[:0])
	}
	if s.next != nil && s.alone {
		systems.Refresh(s.game.World)
	} else {
		s.game.Update()
	}
}

// startShelling returns a scene whose first body is destructible, with craters centred on the material that is left.
func startShelling(s *scene, workers int, crater physics.Shape, onSurface bool) *shelling {
	w, random := newTendon(s, workers), newRandom()
	w.entry(0).AddComponent(components.Destructible)
	aim := func(terrain physics.Shape) physics.Vec2 {
		for {
			at := physics.V(terrainWidth*random(), terrainHeight*random())
			if onSurface {
				hit, _ := terrain.Raycast(physics.Pose{}, physics.V(at.X, 0), physics.V(at.X, terrainHeight))
				return hit.Point
			}
			if terrain.Contains(physics.Pose{}, at) {
				return at
			}
		}
	}
	return &shelling{tendonWorld: w, crater: crater, aim: aim, alone: true, ground: w.entities[0]}
}

func (m method) reportCrater(out io.Writer) {
	terrain := tracedTerrain()
	contenders := []contender{inTendon(pile(50, 80, randomCircle), m.workers)}
	add := func(sleep, alone bool, crater physics.Shape) {
		s := battlefield(terrain, 60, sleep)
		contenders = append(contenders, contender{s, func() simulation {
			running := startShelling(s, m.workers, crater, true)
			running.alone = alone
			return running
		}})
	}
	for _, sleep := range []bool{true, false} {
		add(sleep, true, physics.Circle(30))
		add(sleep, false, physics.Circle(30))
		add(sleep, false, physics.Shape{})
	}
	r := m.timing().compare(contenders...)
	printHeader(out, "Timed", "ms (worst)", "Against pile", "Allocations")
	for i, name := range []string{
		"A tick of pile",
		"Bodies asleep: Carve and Refresh", "Carve and a tick", "A tick with no crater",
		"Bodies awake: Carve and Refresh", "Carve and a tick", "A tick with no crater",
	} {
		printRow(out, name, meanAndWorst(r[i]), against(r[i].mean(), r[0].mean()), rounded(r[i].allocations))
	}
	fmt.Fprintf(out, "\nThe terrain has %d convex parts. Each of 60 ticks in a row has a crater on its surface, among the bodies.\n", terrain.NumParts())
}

func (m method) reportCraters(out io.Writer) {
	const craters, sample = 10_000, 100
	s := battlefield(tracedTerrain(), craters, true)
	c := contender{s, func() simulation { return startShelling(s, m.workers, physics.Circle(6), false) }}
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
