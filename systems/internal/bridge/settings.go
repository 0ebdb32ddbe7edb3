package bridge

// Checking the fields of a controller's component, and filling in their defaults.

import (
	"cmp"
	"fmt"
	"math"

	"github.com/tendon2d/tendon/components"
)

// input checks that a field is finite.
func (r *reader) input(name string, x float64) {
	if !(math.Abs(x) <= math.MaxFloat64) {
		r.badField(name, x, "finite")
	}
}

// setting checks that a field is from 0 to most, and puts standard in place of 0.
func (r *reader) setting(name string, x *float64, standard, most float64) {
	if !(*x >= 0 && *x <= most) {
		r.badField(name, *x, fmt.Sprintf("from 0 to %g", most))
	}
	*x = cmp.Or(*x, standard)
}

// optional is like setting, for a field that may also be Off.
func (r *reader) optional(name string, x *float64, standard, most float64) {
	if !(*x >= 0 && *x <= most) && *x != components.Off {
		r.badField(name, *x, fmt.Sprintf("from 0 to %g, or components.Off", most))
	}
	*x = cmp.Or(*x, standard)
}

func (r *reader) badField(name string, x float64, allowed string) {
	if r.fails(r.controller) {
		r.explain(fmt.Sprintf("{%s:%v}", name, x), fmt.Sprintf("its %s must be %s", name, allowed))
	}
}

// on returns an optional field, or 0 if that is Off.
func on(x float64) float64 { return max(x, 0) }

// runUp returns the acceleration that reaches a speed in some seconds, which may be Off.
func runUp(speed, seconds float64) float64 {
	if seconds > 0 {
		return speed / seconds
	}
	return math.Inf(1)
}
