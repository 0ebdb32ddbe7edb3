package topdown

// The stored form of the jobs and the followers.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/roadmap"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// farthest is beyond any point of a route, and leaves room to square it.
const farthest = 1e12

func appendPoints(dst []byte, points ...physics.Vec2) []byte {
	for _, p := range points {
		dst = wire.AppendFloats(dst, p.X, p.Y)
	}
	return dst
}

func readNumber(r *wire.Reader, limit float64) float64 {
	x := math.Float64frombits(r.Uint64())
	if !(math.Abs(x) <= limit) {
		r.Fail("a walker's route has the number %g", x)
	}
	return x
}

func readPoint(r *wire.Reader) physics.Vec2 {
	return physics.Vec2{X: readNumber(r, farthest), Y: readNumber(r, farthest)}
}

// Reset implements [plan.State].
func (p *Planner) Reset() { p.jobs, p.covered, p.coarse = [maxJobs]job{}, 0, false }

// Append implements [plan.State].
func (p *Planner) Append(dst []byte) []byte {
	for i := range p.jobs {
		j := &p.jobs[i]
		dst = append(dst, byte(wire.Bit(j.footprint != 0)))
		if j.footprint != 0 {
			dst = wire.AppendUint64(wire.AppendUint64(dst, j.footprint), j.usedIn)
			dst = wire.AppendCount(append(appendPoints(dst, j.Root, j.Aim), byte(j.Mode), j.restarts), j.progress)
		}
	}
	return append(wire.AppendCount(dst, p.covered), byte(wire.Bit(p.coarse)))
}

// Read implements [plan.State].
func (p *Planner) Read(r *wire.Reader) {
	p.Reset()
	for i := range p.jobs {
		if j := &p.jobs[i]; r.Bool() {
			j.footprint, j.usedIn = r.Uint64(), r.Uint64()
			j.Root, j.Aim = readPoint(r), readPoint(r)
			j.Mode, j.restarts, j.progress = roadmap.Mode(r.Index(int(roadmap.ModeCount))), r.Byte(), r.Index(math.MaxInt32)
		}
	}
	p.covered, p.coarse = r.Index(math.MaxInt32), r.Bool()
}

func (f *follower) flags() [9]*bool {
	return [...]*bool{&f.straight, &f.partial, &f.moving, &f.outdated, &f.unreachable, &f.resting, &f.huddled, &f.exact, &f.own}
}

// Append implements [plan.State].
func (f *follower) Append(dst []byte) []byte {
	var flags int
	for i, flag := range f.flags() {
		flags |= int(wire.Bit(*flag)) << i
	}
	dst = append(wire.AppendCount(dst, flags), f.count, f.at, f.wait, f.stalls, f.traffic, f.skipped, f.yielding, f.pressing, f.cornered, f.escaping, byte(f.want))
	dst = appendPoints(dst, f.goal, f.planned, f.shift, f.reviewed, f.aside)
	dst = wire.AppendUint64(wire.AppendFloats(dst, f.remaining, f.inherited, f.swerve, f.braking), f.footprint)
	if f.want != nothing {
		dst = wire.AppendFloats(appendPoints(dst, f.asked, f.target), f.need)
		dst = wire.AppendCount(append(dst, byte(f.stage), f.job), int(f.tried))
	}
	return appendPoints(dst, f.points[:f.count]...)
}

// Read implements [plan.State].
func (f *follower) Read(r *wire.Reader) {
	f.Reset()
	flags := r.Index(1 << len(f.flags()))
	for i, flag := range f.flags() {
		*flag = flags>>i&1 != 0
	}
	f.count = uint8(r.Index(maxPoints + 1))
	f.at = uint8(r.Index(int(f.count) + 1))
	f.wait, f.stalls, f.traffic, f.skipped, f.yielding = r.Byte(), r.Byte(), r.Byte(), r.Byte(), r.Byte()
	f.pressing, f.cornered, f.escaping = r.Byte(), r.Byte(), r.Byte()
	f.want = want(r.Index(int(wantCount)))
	f.goal, f.planned, f.shift, f.reviewed = readPoint(r), readPoint(r), readPoint(r), readPoint(r)
	f.aside = physics.Vec2{X: readNumber(r, 2), Y: readNumber(r, 2)}
	f.remaining, f.inherited = readNumber(r, math.MaxFloat64), readNumber(r, farthest)
	f.swerve, f.braking, f.footprint = readNumber(r, mostSwerve), readNumber(r, 2), r.Uint64()
	if f.want != nothing {
		f.asked, f.target, f.need = readPoint(r), readPoint(r), readNumber(r, math.Inf(1))
		f.stage, f.job, f.tried = stage(r.Index(int(stageCount))), uint8(r.Index(maxJobs+1)), uint16(r.Index(1<<maxJobs))
	}
	for i := range f.count {
		f.points[i] = readPoint(r)
	}
	f.headFor(f.at)
}
