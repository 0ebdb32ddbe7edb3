package engine_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

const (
	tick    = enginetest.Duration
	gravity = enginetest.Gravity
)

func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

// addPile adds a floor, and columns of boxes and balls that fall on it.
func addPile(w *enginetest.World, columns, rows int) {
	w.Floor()
	shapes := []physics.Shape{physics.Box(10, 10), physics.Circle(5), physics.Box(9, 10)}
	for i := range columns * rows {
		column, row := float64(i%columns), float64(i/columns)
		w.Spawn(enginetest.Dynamic(shapes[i%len(shapes)]), enginetest.At(10.2*column+math.Mod(row, 2), -5.1-10.3*row))
	}
}

func TestFreeFlightIsExactAtAnyLengthOfTick(t *testing.T) {
	w := enginetest.New(t)
	ball := w.Spawn(enginetest.Dynamic(physics.Circle(5)), body.State{Velocity: vec(100, -400), Spin: 3})
	seconds := 0.0
	for _, duration := range []float64{tick, 1e-4, 0.25, tick, 1.0 / 144} {
		w.Settings.Duration = duration
		w.Run(3)
		seconds += 3 * duration
		got, want := w.StateOf(ball), vec(100*seconds, -400*seconds+gravity*seconds*seconds/2)
		if got.Position.Distance(want) > 1e-11 || math.Abs(got.Angle-3*seconds) > 1e-13 {
			t.Fatalf("after %g s the ball is %+v, want it at %v", seconds, got, want)
		}
	}
}

func TestABoxSlidesDownASlopeAsCoulombSays(t *testing.T) {
	const friction, seconds = 0.6, 0.5
	for _, angle := range []float64{0.5, 0.7} { // The box holds up to atan(0.6) = 0.54.
		w := enginetest.New(t)
		w.Spawn(enginetest.Static(physics.Box(1000, 10)), body.State{Angle: angle})
		box := w.Spawn(enginetest.Dynamic(physics.Box(30, 10)), body.State{Position: vec(0, -10).Rotate(angle), Angle: angle})
		w.Run(seconds / tick)
		acceleration := max(gravity*(math.Sin(angle)-friction*math.Cos(angle)), 0)
		want := vec(acceleration*seconds*seconds/2, -10).Rotate(angle)
		if w.StateOf(box).Position.Distance(want) > w.Lengths.Slop {
			t.Errorf("at %g radians the box is at %v, want %v", angle, w.StateOf(box).Position, want)
		}
	}
}

func TestAPushLastsOneTick(t *testing.T) {
	w := enginetest.New(t)
	ball := w.Spawn(enginetest.Dynamic(physics.Circle(5)), body.State{})
	w.Prepare()
	w.Forces.Push(w.Bodies, ball.Body, vec(600, 0), 0)
	w.Begin()
	w.Finish()
	w.Run(2)
	if math.Abs(w.StateOf(ball).Velocity.X-600*tick) > 1e-12 {
		t.Errorf("the velocity is %v", w.StateOf(ball).Velocity)
	}
}

func TestDisableLetsTwoObjectsThroughEachOtherForOneTick(t *testing.T) {
	w := enginetest.New(t)
	floor := w.Floor()
	box := w.Spawn(enginetest.Dynamic(physics.Box(10, 10)), enginetest.At(0, -5))
	w.Run(20)
	w.Prepare()
	w.Begin()
	w.Disable(box, floor)
	w.Disable(box, edit.Object{})
	w.Finish()
	falling := w.StateOf(box).Velocity.Y
	w.Run(20)
	if math.Abs(falling-gravity*tick) > 1e-3 || math.Abs(w.StateOf(box).Position.Y+5) > w.Lengths.Slop {
		t.Errorf("the box falls at %g, and ends at %v", falling, w.StateOf(box).Position)
	}
}

func TestEveryStateThatAStageSetsIsPublished(t *testing.T) {
	w := enginetest.New(t)
	addPile(w, 3, 2)
	w.Spawn(enginetest.Dynamic(physics.Circle(2)), enginetest.At(0, -600)) // It lands once the pile sleeps.
	published := slices.Clone(w.Bodies.State)
	w.Publish = func(ids []body.ID) {
		for _, id := range ids {
			published[id] = w.Bodies.State[id]
		}
	}
	for k := range 90 {
		w.Prepare()
		for stage, run := range []func(){func() { w.Integrate(w.Settings) }, w.Broadphase, w.Narrowphase, w.Rewind, w.Resolve} {
			run()
			if !slices.Equal(published, w.Bodies.State) {
				t.Fatalf("stage %d of tick %d keeps a change to itself", stage, k)
			}
		}
	}
}

func TestAnUnobservedTickPublishesEachStateOnce(t *testing.T) {
	w := enginetest.New(t)
	w.Settings.Unobserved = true
	addPile(w, 3, 2)
	w.Spawn(enginetest.Dynamic(physics.Circle(2)), enginetest.At(0, -600))
	published, times := slices.Clone(w.Bodies.State), make([]int, len(w.Bodies.State))
	w.Publish = func(ids []body.ID) {
		for _, id := range ids {
			published[id] = w.Bodies.State[id]
			times[id]++
		}
	}
	for k := range 90 {
		clear(times)
		w.Run(1)
		if !slices.Equal(published, w.Bodies.State) || slices.Max(times) > 1 {
			t.Fatalf("tick %d keeps a change to itself, or publishes the bodies %v times", k, times)
		}
	}
}

func TestTheCountsFollowAStackToSleepAndBack(t *testing.T) {
	w := enginetest.New(t)
	w.Floor()
	for i := range 3 {
		w.Spawn(enginetest.Dynamic(physics.Box(10, 10)), enginetest.At(0, float64(-5-10*i)))
	}
	awake := engine.Counts{Awake: 3, Pairs: 3, Contacts: 3}
	for _, c := range []struct {
		ticks   int
		noSleep bool
		want    engine.Counts
	}{{tuning.SleepTime/tick - 2, false, awake}, {60, false, engine.Counts{}}, {60, true, awake}} {
		w.Settings.NoSleep = c.noSleep
		w.Run(c.ticks)
		if w.Counts != c.want {
			t.Errorf("after tick %d the counts are %+v, want %+v", w.Bodies.Clock.Tick, w.Counts, c.want)
		}
	}
}

func TestAFaultIsReportedAfterEachStageByName(t *testing.T) {
	w := enginetest.New(t)
	var faults []error
	w.OnFault = func(err error) { faults = append(faults, err) }
	addPile(w, 1, 1)
	w.Run(2)
	w.Bodies.Status[1].Resting += 5
	w.Run(1)
	stages := []string{"Integrate", "Broadphase", "Narrowphase", "Rewind", "Resolve"}
	if len(faults) != len(stages) {
		t.Fatalf("the faults are %v", faults)
	}
	for i, stage := range stages {
		if !strings.HasPrefix(fmt.Sprint(faults[i]), "after "+stage+" of tick 3: body 1 counts") {
			t.Errorf("fault %d is %v", i, faults[i])
		}
	}
}

func TestWorkersChangeNoBit(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	var worlds [2]*enginetest.World
	for i, workers := range []int{1, 3} {
		w := enginetest.New(t)
		w.OnFault = nil // Checking so many bodies would take most of the time.
		w.Settings.Workers = workers
		addPile(w, tuning.ParallelBodies/4, 5)
		w.Run(2 * tuning.RepartitionEvery)
		if w.Workers.Size() != workers {
			t.Fatalf("the pool has %d workers, want %d", w.Workers.Size(), workers)
		}
		worlds[i] = w
	}
	if !slices.Equal(worlds[0].Bodies.State, worlds[1].Bodies.State) || !slices.Equal(worlds[0].Log, worlds[1].Log) {
		t.Error("the states or the events differ")
	}
}

func TestAWarmTickAllocatesNothing(t *testing.T) {
	w := enginetest.New(t)
	w.OnFault = nil // The checks allocate.
	w.Settings.NoSleep = true
	addPile(w, 6, 4)
	w.Run(200)
	allocations := testing.AllocsPerRun(1, func() {
		w.Log = w.Log[:0]
		w.Run(30)
	})
	if allocations != 0 {
		t.Errorf("30 ticks allocate %g times", allocations)
	}
}
