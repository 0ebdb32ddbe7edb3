package polygon

// The exact test of which side of a line a point is on. It tries plain arithmetic, and
// where rounding could have changed the sign it adds up the terms without error, as a
// list of floats that do not overlap (the method of Dekker, Priest and Shewchuk).

import "math"

// orient returns 1 if c is on the left of the line from a to b, -1 if it is on the right, and 0 if it is on the line.
func orient(a, b, c Point) int {
	first, second := float64((b.X-a.X)*(c.Y-a.Y)), float64((b.Y-a.Y)*(c.X-a.X))
	doubt := float64(0x1p-50 * (math.Abs(first) + math.Abs(second)))
	switch {
	case first-second > doubt:
		return 1
	case second-first > doubt:
		return -1
	case doubt == 0 || c == b:
		return 0
	}
	return orientExactly(a, b, c)
}

func orientExactly(a, b, c Point) int {
	var room [12]float64
	sum := room[:0]
	for _, term := range [6][2]float64{{a.X, b.Y}, {-a.Y, b.X}, {b.X, c.Y}, {-b.Y, c.X}, {c.X, a.Y}, {-c.Y, a.X}} {
		product, rest := exactProduct(term[0], term[1])
		sum = addExactly(addExactly(sum, rest), product)
	}
	switch {
	case len(sum) == 0:
		return 0
	case sum[len(sum)-1] > 0:
		return 1
	}
	return -1
}

// addExactly adds x to a sum whose terms are not zero, do not overlap, and rise in size.
func addExactly(sum []float64, x float64) []float64 {
	kept := sum[:0]
	for _, term := range sum {
		total := x + term
		share := total - x
		rest := (x - (total - share)) + (term - share)
		if rest != 0 {
			kept = append(kept, rest)
		}
		x = total
	}
	if x != 0 {
		kept = append(kept, x)
	}
	return kept
}

// exactProduct returns the rounded product of x and y, and what the rounding left out.
func exactProduct(x, y float64) (product, rest float64) {
	xHigh, xLow := halves(x)
	yHigh, yLow := halves(y)
	product = float64(x * y)
	return product, float64(xLow*yLow) - (product - float64(xHigh*yHigh) - float64(xLow*yHigh) - float64(xHigh*yLow))
}

// halves splits x into two numbers of 26 bits, whose products need no rounding.
func halves(x float64) (high, low float64) {
	scaled := float64((1<<27 + 1) * x)
	high = scaled - (scaled - x)
	return high, x - high
}
