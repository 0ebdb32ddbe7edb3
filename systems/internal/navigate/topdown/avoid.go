package topdown

// Steering round other walkers.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
	"github.com/tendon2d/tendon/systems/internal/table"
)

const (
	// glanceSeconds is the time between two looks at the walkers ahead.
	glanceSeconds = 0.07
	// sightSizes is how far ahead a walker looks, in its own sizes.
	sightSizes = 6
	// mostSeen limits the walkers that are looked at in one cell of the grid.
	mostSeen = 12
	// berth is how wide a walker passes another, as a multiple of the distance at which they would touch.
	berth = 1.15
	// sameWayCosine tells a walker that is going the same way, which is followed and not passed.
	sameWayCosine = 0.6
	// oncomingCosine tells one that is coming the other way. Both then keep to their right, so that lanes form.
	oncomingCosine = -0.5
	// mostSwerve is the tangent of the sharpest turn aside.
	mostSwerve = 1.5
	// huddleStalls is the number of reviews without progress after which a walker stops beside one that has arrived.
	huddleStalls = 2
	// sidestepStalls is the number after which it tries to step round whatever holds it up.
	sidestepStalls = 3
)

// neighbor is what a walker sees of another.
type neighbor struct {
	course
	center physics.Vec2
	size   float64
	next   int32 // one more than the index of the one before it in its cell
}

// crowd is the walkers of one tick, in a hashed grid.
type crowd struct {
	members []neighbor
	heads   []int32 // by hash of a cell: one more than the index of its last member
	perCell float64
	sizes   float64 // their sum
}

func (c *crowd) begin() { c.members, c.sizes = c.members[:0], 0 }

func (c *crowd) add(w *walker, heading course) {
	c.members = append(c.members, neighbor{course: heading, center: w.position.Add(w.on.center), size: w.on.size})
	c.sizes += w.on.size
}

// cell returns the column or row at a coordinate.
func (c *crowd) cell(x float64) int64 { return int64(math.Floor(x * c.perCell)) }

func (c *crowd) slot(column, row int64) *int32 {
	return &c.heads[(column+row*0x9e37)&int64(len(c.heads)-1)]
}

func (c *crowd) index() {
	slots := 16
	for slots < 2*len(c.members) {
		slots *= 2
	}
	c.heads = c.heads[:0]
	table.Extend(&c.heads, slots)
	c.perCell = float64(len(c.members)) / (sightSizes * c.sizes)
	for i := range c.members {
		m := &c.members[i]
		slot := c.slot(c.cell(m.center.X), c.cell(m.center.Y))
		m.next, *slot = *slot, int32(i+1)
	}
}

// steer writes each walker's Move.
func (c *crowd) steer(walkers []walker, world *plan.World) {
	c.index()
	period := int(ticksIn(glanceSeconds, world))
	due := int(world.Tick % uint64(period))
	for i := range walkers {
		w, own := &walkers[i], &c.members[i]
		if i == due {
			c.glance(walkers, i)
			due += period
		}
		move := own.direction
		if w.swerve != 0 {
			move = move.AddScaled(move.Perp(), w.swerve).Scale(1 / math.Sqrt(1+float64(w.swerve*w.swerve)))
		}
		w.agent.Walker.Move = move.Scale(own.throttle)
	}
}

// glance chooses how far a walker turns aside for the nearest that is in its way.
func (c *crowd) glance(walkers []walker, index int) {
	w, own := &walkers[index], &c.members[index]
	w.swerve = 0
	if own.throttle == 0 {
		return
	}
	nearest, following := min(sightSizes*own.size, own.distance), false
	middle := own.center.AddScaled(own.direction, min(sightSizes*own.size, 1/c.perCell)/2)
	column, row := c.cell(middle.X-0.5/c.perCell), c.cell(middle.Y-0.5/c.perCell)
	for cell := range int64(4) {
		next := *c.slot(column+cell&1, row+cell>>1)
		for seen := 0; next != 0 && seen < mostSeen; seen++ {
			other, them := &c.members[next-1], &walkers[next-1]
			next = other.next
			offset := other.center.Sub(own.center)
			ahead, right, width := own.direction.Dot(offset), own.direction.Cross(offset), float64(berth*(own.size+other.size))
			if ahead <= 0 || math.Abs(right) >= width {
				continue
			}
			if w.stalls >= huddleStalls && w.agent.Goal.Radius == 0 && them.resting && them.goal == w.goal && offset.LengthSquared() < width*width {
				w.resting, w.huddled = true, true
			}
			alike := own.direction.Dot(other.direction)
			if ahead >= nearest {
				continue
			}
			if alike > sameWayCosine && them.controls.Speed >= 0.8*w.controls.Speed {
				following = following || ahead < width
				continue
			}
			nearest, w.swerve = ahead, swerveFor(ahead, right, width, alike < oncomingCosine)
		}
	}
	if w.swerve == 0 && !following && w.stalls >= sidestepStalls {
		// It tries each side in turn, for longer each time.
		w.swerve = mostSwerve * float64(1-2*(int(math.Sqrt(float64(w.stalls-sidestepStalls)))%2))
	}
}

// swerveFor returns the turn that takes a walker past another, which is some way ahead and to its right, at a given width.
func swerveFor(ahead, right, width float64, oncoming bool) float64 {
	keepRight := right <= 0 || oncoming && right < width/2
	if keepRight {
		return min((right+width)/ahead, mostSwerve)
	}
	return max((right-width)/ahead, -mostSwerve)
}
