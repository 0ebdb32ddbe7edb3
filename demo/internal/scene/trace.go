package scene

// A stage's bodies as CSV.

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
)

// Trace writes rows for one stage. A body keeps its name and its place in the
// order for as long as it exists, and no other ever has that name.
type Trace struct {
	out    *csv.Writer
	stage  *Stage
	bodies []donburi.Entity
	names  map[donburi.Entity]string
	taken  map[string]bool
	counts map[string]int
}

// NewTrace starts a trace. Its header goes out with the first rows.
func NewTrace(out io.Writer, s *Stage) *Trace {
	t := &Trace{out: csv.NewWriter(out), stage: s, names: map[donburi.Entity]string{}, taken: map[string]bool{}, counts: map[string]int{}}
	_ = t.out.Write([]string{"tick", "time", "body", "x", "y", "vx", "vy", "angle", "spin"}) // Write reports any error
	return t
}

// Write adds a row for each body that is not static, at the present tick.
func (t *Trace) Write() error {
	s := t.stage
	for entry := range s.All(components.Velocity) {
		if _, known := t.names[entry.Entity()]; !known {
			t.names[entry.Entity()] = t.christen(entry)
			t.bodies = append(t.bodies, entry.Entity())
		}
	}
	t.bodies = slices.DeleteFunc(t.bodies, func(body donburi.Entity) bool { return !s.World.Valid(body) })
	number := func(x float64) string { return strconv.FormatFloat(x+0, 'g', -1, 64) } // adding 0 turns -0 into 0
	for _, body := range t.bodies {
		entry := s.World.Entry(body)
		if entry.HasComponent(components.Static) || !entry.HasComponent(components.Position) || !entry.HasComponent(components.Velocity) {
			continue
		}
		at, velocity := components.Position.Get(entry), components.Velocity.Get(entry)
		if err := t.out.Write([]string{
			strconv.Itoa(s.Ticks), number(s.Time), t.names[body], number(at.X), number(at.Y), number(velocity.X), number(velocity.Y),
			number(valueOf(entry, components.Rotation)), number(valueOf(entry, components.AngularVelocity)),
		}); err != nil {
			return err
		}
	}
	t.out.Flush()
	return t.out.Error()
}

func (t *Trace) christen(entry *donburi.Entry) string {
	base := valueOf(entry, Name)
	if base == "" {
		base = "body"
	}
	name := base
	for t.taken[name] {
		t.counts[base]++
		name = base + "-" + strconv.Itoa(t.counts[base]+1)
	}
	t.taken[name] = true
	return name
}

// valueOf returns a component's value, or zero if the entity has none.
func valueOf[T any](entry *donburi.Entry, component *donburi.ComponentType[T]) (value T) {
	if entry.HasComponent(component) {
		value = component.GetValue(entry)
	}
	return value
}
