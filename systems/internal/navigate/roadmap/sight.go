package roadmap

// Whether a straight leg is free, and what it costs.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// ways says in which directions a leg can be walked.
type ways uint8

const (
	forward ways = 1 << iota
	backward
)

func (w ways) reversed() ways { return w&forward<<1 | w&backward>>1 }

// leg is a segment, with what each test needs of it.
type leg struct {
	from, direction physics.Vec2
	length          float64
	bounds          physics.Bounds
}

// crossing is the stretch of a leg that is inside a costly area.
type crossing struct{ enter, leave, cost float64 }

// Cost returns the cost of walking straight from one place to another, which is infinite if that is blocked. A walker must be able to stand at both.
func (m *Map) Cost(from, to physics.Vec2) float64 {
	cost, open := m.sight(from, to, forward)
	if open == 0 {
		return math.Inf(1)
	}
	return cost
}

// sight returns the cost of a leg, and in which of some directions it is open. It follows the leg through the buckets.
func (m *Map) sight(from, to physics.Vec2, open ways) (cost float64, _ ways) {
	l := leg{from: from, length: from.Distance(to), bounds: physics.BoundsFromCorners(from, to)}
	if !(l.length > m.tolerance/16) {
		return l.length, open
	}
	l.direction = to.Sub(from).Scale(1 / l.length)
	m.stamp++
	m.crossings = m.crossings[:0]

	columns, rows := m.columns<<m.shift, m.rows<<m.shift
	start, end := from.Sub(m.origin).Scale(m.perBucket), to.Sub(m.origin).Scale(m.perBucket)
	column, row, lastRow := cellOf(start.X, columns), cellOf(start.Y, rows), cellOf(end.Y, rows)
	slope, rowStep, columnStep := 0.0, 1, 1
	if row != lastRow {
		slope = (end.X - start.X) / (end.Y - start.Y)
	}
	if end.Y < start.Y {
		rowStep = -1
	}
	if end.X < start.X {
		columnStep = -1
	}
	for {
		leaveAt := end.X
		if row != lastRow {
			leaveAt = start.X + float64(slope*(float64(row+(rowStep+1)/2)-start.Y))
		}
		lastColumn := cellOf(leaveAt, columns)
		for {
			if c, list := m.bucket(column, row); len(list) > 0 {
				open = m.meet(&l, c, list, open)
				if open == 0 {
					return 0, 0
				}
			}
			if (lastColumn-column)*columnStep <= 0 {
				break
			}
			column += columnStep
		}
		if row == lastRow {
			return l.length + m.surcharge(), open
		}
		row += rowStep
	}
}

// meet tests a leg against the obstacles of one bucket, and returns the ways that are still open.
func (m *Map) meet(l *leg, c *chunk, list []int32, open ways) ways {
	for _, i := range list {
		o := &c.obstacles[i]
		if o.stamp == m.stamp || !o.bounds.Overlaps(l.bounds) {
			continue
		}
		o.stamp = m.stamp
		switch {
		case o.cost != 0:
			if enter, leave := l.clip(o); enter < leave {
				m.crossings = append(m.crossings, crossing{enter, leave, o.cost})
			}
		case o.oneWay():
			open &^= l.barredBy(o, m.tolerance)
		case l.hits(o.core, o.radius-m.tolerance):
			return 0
		}
	}
	return open
}

// barredBy returns the direction in which a one-way obstacle closes the leg, if any. The leg may begin or end inside that.
func (l *leg) barredBy(o *obstacle, tolerance float64) ways {
	atStart, _ := o.depth(l.from)
	atEnd, _ := o.depth(l.from.AddScaled(l.direction, l.length))
	switch along := l.direction.Dot(o.side); {
	case along == 0 || max(atStart, atEnd) <= tolerance && !l.hits(o.core, o.radius-tolerance):
		return 0
	case along < 0:
		return forward
	}
	return backward
}

// local returns a point in the leg's frame: along it, and across.
func (l *leg) local(p physics.Vec2) physics.Vec2 {
	offset := p.Sub(l.from)
	return physics.Vec2{X: l.direction.Dot(offset), Y: l.direction.Cross(offset)}
}

// hits reports whether the leg comes within a radius of a core. Its ends do not, so it must pass near a vertex or cross an edge.
func (l *leg) hits(core []physics.Vec2, radius float64) bool {
	before := l.local(core[len(core)-1])
	for _, vertex := range core {
		p := l.local(vertex)
		if math.Abs(p.Y) < radius && p.X > 0 && p.X < l.length {
			return true
		}
		if (p.Y < 0) != (before.Y < 0) {
			if at := before.X + float64((p.X-before.X)*(before.Y/(before.Y-p.Y))); at > 0 && at < l.length {
				return true
			}
		}
		before = p
	}
	return false
}

// clip returns the stretch of the leg that is inside a costly area or on its edge.
func (l *leg) clip(o *obstacle) (enter, leave float64) {
	leave = l.length
	for i := range o.core {
		from, to := o.edge(i)
		along := to.Sub(from)
		inside, rate := along.Cross(l.from.Sub(from)), along.Cross(l.direction)
		switch {
		case rate > 0:
			enter = max(enter, -inside/rate)
		case rate < 0:
			leave = min(leave, -inside/rate)
		case inside < 0:
			return 0, 0
		}
	}
	return enter, leave
}

// surcharge returns what the crossings add to the cost of a leg. Where they overlap, the dearest counts.
func (m *Map) surcharge() (extra float64) {
	ahead := m.crossings
	if len(ahead) == 0 {
		return 0
	}
	slices.SortFunc(ahead, func(a, b crossing) int { return cmp.Compare(a.enter, b.enter) })
	for at := ahead[0].enter; len(ahead) > 0; {
		until, cost := math.Inf(1), 1.0
		for _, c := range ahead {
			if c.enter > at {
				until = min(until, c.enter)
				break
			}
			if c.leave > at {
				until, cost = min(until, c.leave), max(cost, c.cost)
			}
		}
		extra += float64((until - at) * (cost - 1))
		at = until
		for len(ahead) > 0 && ahead[0].leave <= at {
			ahead = ahead[1:]
		}
	}
	return extra
}

// NoDearer reports whether one cost is no more than another, but for rounding.
func NoDearer(cost, other float64) bool { return cost <= other*(1+1e-9) && !math.IsInf(cost, 1) }

// Straighten drops each point of a path that can be passed by at no extra cost, and returns the rest.
func (m *Map) Straighten(path []physics.Vec2) []physics.Vec2 {
	for before := len(path) + 1; len(path) > 2 && len(path) < before; {
		before = len(path)
		kept, behind := 1, m.Cost(path[0], path[1])
		for i := 1; i+1 < len(path); i++ {
			ahead := m.Cost(path[i], path[i+1])
			if straight := m.Cost(path[kept-1], path[i+1]); NoDearer(straight, behind+ahead) {
				behind = straight
				continue
			}
			path[kept], behind = path[i], ahead
			kept++
		}
		path = append(path[:kept], path[len(path)-1])
	}
	return path
}
