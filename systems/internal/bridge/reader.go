package bridge

// Reading the values of one row, and keeping the first that is bad.

import (
	"fmt"

	"github.com/tendon2d/tendon/physics"
)

// reader reads one row of a table.
type reader struct {
	row      int
	reported string // the component for which the entity has already been reported
	bad      string // the first bad component
	fault    Fault  // about that one, unless it has been reported
	// controller names the component whose fields are being checked one by one.
	controller string
}

// value returns the row's value in c, or absent if there is no such column.
func value[T comparable](r *reader, c *column[T], absent T) T {
	if c == nil {
		return absent
	}
	if stored := c.get(r.row); stored != nil {
		return *stored
	}
	if r.fails(c.component.Name()) {
		r.explain("nil", "give Set a pointer to a value, or use SetValue")
	}
	return absent
}

// fails notes a bad component, and reports whether the caller must explain it.
// The two steps are apart so that a fault which lasts is formatted only once.
func (r *reader) fails(component string) bool {
	if r.bad != "" {
		return false
	}
	r.bad, r.fault.Component = component, component
	return component != r.reported
}

func (r *reader) explain(value, reason string) { r.fault.Value, r.fault.Reason = value, reason }

func (r *reader) vector(c *column[physics.Vec2], limit float64) physics.Vec2 {
	v := value(r, c, physics.Vec2{})
	if !within(v, limit) && r.fails(c.component.Name()) {
		r.explain(fmt.Sprint(v), beyond(limit))
	}
	return v
}

func (r *reader) number(c *column[float64], absent, low, high float64) float64 {
	x := value(r, c, absent)
	if !(x >= low && x <= high) && r.fails(c.component.Name()) {
		r.explain(fmt.Sprint(x), mustBeFrom("it", low, high))
	}
	return x
}
