package render

// Timing each system of an ECS.

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/systems"
)

// timedTicks is the number of ticks in each average. A browser's clock is too coarse to time one.
const timedTicks = 30

// timing is the time of one system, or of one stage within it.
type timing struct {
	name    string
	sum     time.Duration // since the average was last taken
	average time.Duration
	stages  []timing
}

// systemTimer replaces each system of an ECS with one that also times it. It is then
// independent of what calls Update, and an ECS that is not being timed pays nothing.
type systemTimer struct {
	game      *ecs.ECS
	originals []ecs.System
	timings   []timing // for each of the originals
	ticks     int      // in the sums
	averaged  bool     // whether there have been timedTicks yet
	running   int      // the index of the system
	since     time.Time
	now       func() time.Time
}

// systemsOf returns an ECS's list of systems, which donburi does not export. It is nil if this version keeps them otherwise.
func systemsOf(game *ecs.ECS) []ecs.System {
	field := reflect.ValueOf(game).Elem().FieldByName("systems")
	if !field.IsValid() || field.Type() != reflect.TypeFor[[]ecs.System]() {
		return nil
	}
	return *(*[]ecs.System)(field.Addr().UnsafePointer())
}

// watch times the systems of game, including any that are new, and no longer those of another. game may be nil.
func (t *systemTimer) watch(game *ecs.ECS) {
	if t.game != game && t.game != nil {
		copy(systemsOf(t.game), t.originals)
		systems.OnStageEnd(t.game.World, nil)
		*t = systemTimer{now: t.now}
	}
	if game == nil {
		return
	}
	if t.now == nil {
		t.now = time.Now
	}
	t.game = game
	systems.OnStageEnd(game.World, t.endStage)
	list := systemsOf(game)
	for i := len(t.originals); i < len(list); i++ {
		t.originals = append(t.originals, list[i])
		t.timings = append(t.timings, timing{name: nameOf(list[i])})
		list[i] = t.timed(i, list[i])
	}
}

func (t *systemTimer) timed(index int, system ecs.System) ecs.System {
	watched := t.game
	return func(game *ecs.ECS) {
		start := t.now()
		t.running, t.since = index, start
		system(game)
		if t.game != watched || index >= len(t.timings) { // the system has closed the inspector
			return
		}
		t.timings[index].sum += t.now().Sub(start)
		if index == len(t.timings)-1 {
			t.endTick()
		}
	}
}

func (t *systemTimer) endStage(stage string) {
	if t.running >= len(t.timings) {
		return
	}
	now, system := t.now(), &t.timings[t.running]
	index := slices.IndexFunc(system.stages, func(s timing) bool { return s.name == stage })
	if index < 0 {
		index = len(system.stages)
		system.name, system.stages = "physics", append(system.stages, timing{name: stage})
	}
	system.stages[index].sum += now.Sub(t.since)
	t.since = now
}

// endTick takes the averages when they are due. The first ticks are shown as they come, for a game that is stepped.
func (t *systemTimer) endTick() {
	t.ticks++
	due := t.ticks == timedTicks
	if due || !t.averaged {
		average(t.timings, t.ticks, due)
	}
	if due {
		t.ticks, t.averaged = 0, true
	}
}

func average(timings []timing, ticks int, restart bool) {
	for i := range timings {
		t := &timings[i]
		t.average = t.sum / time.Duration(ticks)
		if restart {
			t.sum = 0
		}
		average(t.stages, ticks, restart)
	}
}

// lines returns the table of times.
func (t *systemTimer) lines() []string {
	if len(t.timings) == 0 {
		return []string{"no systems were found to time"}
	}
	row := func(name string, took time.Duration) string {
		return fmt.Sprintf("%-24s %7.3f", shorten(name, 24), took.Seconds()*1000)
	}
	lines := []string{fmt.Sprintf("%-24s %7s", "system", "ms/tick")}
	var total time.Duration
	for _, system := range t.timings {
		total += system.average
		lines = append(lines, row(system.name, system.average))
		for _, stage := range system.stages {
			lines = append(lines, row("  "+stage.name, stage.average))
		}
	}
	return append(lines, row("total", total))
}

// nameOf returns the name of a system's function, without its package or receiver.
func nameOf(system ecs.System) string {
	name := path.Base(runtime.FuncForPC(reflect.ValueOf(system).Pointer()).Name())
	parts := strings.Split(strings.TrimSuffix(name, "-fm"), ".")
	last := len(parts) - 1
	for last > 1 && strings.Trim(strings.TrimPrefix(parts[last], "func"), "0123456789") == "" {
		last-- // a closure is known by the function that it is in
	}
	return strings.Join(parts[last:], ".")
}
