package sideview

// The stored form of the planner and of a follower.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/graph"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/moves"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

const (
	// mostCount bounds each stored count, far above any that arises.
	mostCount = 1 << 30
	// largestNumber bounds each stored number, so that no product of a few overflows.
	largestNumber = 1e30
)

// Reset implements [plan.State].
func (p *Planner) Reset() {
	p.ledger.Reset()
	p.debt, p.turn, p.job = 0, 0, job{}
	p.search.Forget()
}

func (p *Planner) numbers() [7]*float64 {
	j := &p.job
	return [...]*float64{&j.request.From.X, &j.request.From.Y, &j.request.To.X, &j.request.To.Y, &j.request.Radius, &j.goal.X, &j.goal.Y}
}

func (p *Planner) counts() [4]*int { return [...]*int{&p.debt, &p.turn, &p.job.steps, &p.job.ticks} }

// Append implements [plan.State].
func (p *Planner) Append(dst []byte) []byte {
	numbers := p.numbers()
	dst = appendShunned(appendNumbers(p.ledger.Append(dst), numbers[:]), &p.job.request.Shunned)
	for _, count := range p.counts() {
		dst = wire.AppendCount(dst, min(*count, mostCount-1))
	}
	return append(dst, table.Bit(p.job.request.Climbing))
}

// Read implements [plan.State].
func (p *Planner) Read(r *wire.Reader) {
	p.search.Forget()
	p.ledger.Read(r)
	numbers := p.numbers()
	readNumbers(r, numbers[:])
	readShunned(r, &p.job.request.Shunned)
	for _, count := range p.counts() {
		*count = r.Index(mostCount)
	}
	p.job.request.Climbing = r.Bool()
}

func (f *follower) numbers() [20]*float64 {
	return [...]*float64{
		&f.route.Start.X, &f.route.Start.Y,
		&f.goal.X, &f.goal.Y, &f.radius, &f.axes.Right.X, &f.axes.Right.Y, &f.axes.Up.X, &f.axes.Up.Y,
		&f.rest, &f.clock, &f.last.X, &f.last.Y, &f.lastVelocity.X, &f.lastVelocity.Y, &f.anchor.X, &f.anchor.Y, &f.stalled, &f.failed.X, &f.failed.Y,
	}
}

func (f *follower) flags() [12]*bool {
	return [...]*bool{&f.route.Reached, &f.planned, &f.doubtful, &f.outdated, &f.wantsRoute, &f.searching, &f.flying, &f.detour, &f.astray, &f.committed, &f.displaced, &f.atEnd}
}

// Append implements [plan.State].
func (f *follower) Append(dst []byte) []byte {
	numbers := f.numbers()
	dst = appendShunned(appendNumbers(dst, numbers[:]), &f.shunned)
	for _, flag := range f.flags() {
		dst = append(dst, table.Bit(*flag))
	}
	dst = wire.AppendUint64(wire.AppendUint64(dst, f.profile), f.fingerprint)
	dst = wire.AppendCount(dst, f.turns)
	if f.flying {
		dst = appendMove(dst, &f.flight)
	}
	left := f.remaining()
	dst = wire.AppendCount(dst, len(left))
	for i := range left {
		dst = appendMove(dst, &left[i])
	}
	return dst
}

// Read implements [plan.State].
func (f *follower) Read(r *wire.Reader) {
	f.Reset()
	numbers := f.numbers()
	readNumbers(r, numbers[:])
	readShunned(r, &f.shunned)
	for _, flag := range f.flags() {
		*flag = r.Bool()
	}
	f.profile, f.fingerprint = r.Uint64(), r.Uint64()
	f.turns = r.Index(mostTurns + 1)
	if f.flying {
		f.flight = readMove(r)
	}
	for range r.Count(1 + 8*groundNumbers) {
		f.route.Moves = append(f.route.Moves, readMove(r))
	}
}

func appendShunned(dst []byte, s *graph.Shunned) []byte {
	for i := range s {
		dst = appendNumbers(dst, []*float64{&s[i][0].X, &s[i][0].Y, &s[i][1].X, &s[i][1].Y})
	}
	return dst
}

func readShunned(r *wire.Reader, s *graph.Shunned) {
	for i := range s {
		readNumbers(r, []*float64{&s[i][0].X, &s[i][0].Y, &s[i][1].X, &s[i][1].Y})
	}
}

// groundNumbers is how many of a move's numbers are stored if it is no flight.
const groundNumbers = 6

func moveNumbers(m *moves.Move) [17]*float64 {
	return [...]*float64{
		&m.To.X, &m.To.Y, &m.Speed, &m.Grip, &m.From.X, &m.From.Y,
		&m.Via, &m.Turn, &m.Aim, &m.Delay, &m.Interval, &m.Hold, &m.Seconds,
		&m.Catch.Min.X, &m.Catch.Min.Y, &m.Catch.Max.X, &m.Catch.Max.Y,
	}
}

func appendMove(dst []byte, m *moves.Move) []byte {
	dst = wire.AppendUint64(append(dst, byte(m.Kind)), m.Surroundings)
	numbers := moveNumbers(m)
	if !m.Kind.Flies() {
		return appendNumbers(dst, numbers[:groundNumbers])
	}
	dst = wire.AppendCount(appendNumbers(dst, numbers[:]), m.Presses)
	for _, point := range &m.Arc {
		dst = wire.AppendUint32(wire.AppendUint32(dst, math.Float32bits(point[0])), math.Float32bits(point[1]))
	}
	return dst
}

func readMove(r *wire.Reader) (m moves.Move) {
	m.Kind = moves.Kind(r.Index(int(moves.KindCount)))
	m.Surroundings = r.Uint64()
	numbers := moveNumbers(&m)
	if m.Kind.Flies() {
		readNumbers(r, numbers[:])
		m.Presses = r.Index(moves.MostAirJumps + 2)
		for i := range m.Arc {
			m.Arc[i] = [2]float32{math.Float32frombits(r.Uint32()), math.Float32frombits(r.Uint32())}
		}
	} else {
		readNumbers(r, numbers[:groundNumbers])
	}
	if !(m.Grip >= 1/largestNumber) {
		r.Fail("a move of a route has a grip of %g", m.Grip)
	}
	return m
}

func appendNumbers(dst []byte, numbers []*float64) []byte {
	for _, number := range numbers {
		dst = wire.AppendUint64(dst, math.Float64bits(*number))
	}
	return dst
}

func readNumbers(r *wire.Reader, numbers []*float64) {
	for _, number := range numbers {
		*number = math.Float64frombits(r.Uint64())
		if !(math.Abs(*number) <= largestNumber) {
			r.Fail("a character's route has the number %g", *number)
		}
	}
}
