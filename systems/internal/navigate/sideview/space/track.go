package space

// Tracks: the lines along which a character moves without leaving its hold.

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Track is a floor that a character can walk along in both directions, or a ladder. It lies within one chunk.
type Track struct {
	// Points go toward +x on a floor. A ladder has two, and they go up.
	Points []physics.Vec2
	Box    physics.Bounds
	Footing
	OneWay, Ladder bool
	// Grab is how far to either side of a ladder's line the character can take hold.
	Grab float64
	// Hangs says that a ladder's bottom is in the air.
	Hangs bool

	Chunk *Chunk
	Index int // in the chunk's Tracks

	ends [2]curve // toward -x and toward +x
	// skipped says that a character which comes at a run to that end may cross over to a one-way floor instead.
	skipped [2]bool
	cut     bool // nothing may be joined to its end toward +x
}

// Place is a point of a track.
type Place struct {
	Track *Track
	At    physics.Vec2
}

// End returns the last point of a floor toward -x or +x, or of a ladder toward the bottom or the top, as way is negative or not.
func (t *Track) End(way float64) physics.Vec2 {
	if way < 0 {
		return t.Points[0]
	}
	return t.Points[len(t.Points)-1]
}

// segment returns the ends of the piece of a floor that is nearest to some x.
func (t *Track) segment(x float64) (from, to physics.Vec2) {
	i := sort.Search(len(t.Points)-2, func(i int) bool { return x <= t.Points[i+1].X })
	return t.Points[i], t.Points[i+1]
}

// At returns the point of a floor that is nearest to some x.
func (t *Track) At(x float64) physics.Vec2 {
	from, to := t.segment(x)
	x = max(from.X, min(x, to.X))
	return physics.V(x, from.Y+float64((to.Y-from.Y)*((x-from.X)/(to.X-from.X))))
}

// Heading returns the unit vector along a floor toward +x, at some x.
func (t *Track) Heading(x float64) physics.Vec2 {
	from, to := t.segment(x)
	return to.Sub(from).Unit()
}

// Departure returns the direction in which a character runs off one end of a floor. A round foot crosses a corner level.
// curved says that the floor bends on down there, so that the character may leave it more steeply.
func (t *Track) Departure(way float64) (heading physics.Vec2, curved bool) {
	end := t.ends[table.Bit(way > 0)]
	if end == corner {
		return physics.V(way, 0), false
	}
	return t.Heading(t.End(way).X).Scale(way), end == bulge
}

// Toward returns the point of a floor that is nearest to a point's x, or of a ladder to its y.
func (t *Track) Toward(point physics.Vec2) physics.Vec2 {
	if t.Ladder {
		return physics.V(t.Points[0].X, max(t.Box.Min.Y, min(point.Y, t.Box.Max.Y)))
	}
	return t.At(point.X)
}

func (c *Chunk) addTrack(t *Track) {
	t.Chunk, t.Index = c, len(c.Tracks)
	t.Box = physics.BoundsFromCorners(t.Points[0], t.Points[1])
	c.Tracks = append(c.Tracks, t)
}

// joinFloors makes tracks of the chunk's Floor edges. Such an edge runs from right to left.
func (b *builder) joinFloors(s *Space, c *Chunk) {
	b.floors = b.floors[:0]
	for i := range c.edges {
		if c.edges[i].Kind == Floor {
			b.floors = append(b.floors, &c.edges[i])
		}
	}
	slices.SortStableFunc(b.floors, func(p, q *Edge) int { return cmp.Compare(p.To.X, q.To.X) })
	for _, e := range b.floors {
		if e.From.X <= e.To.X { // so short that rounding has turned it
			e.Kind = Slant
			continue
		}
		continued := slices.IndexFunc(c.Tracks, func(t *Track) bool {
			end := t.End(1)
			return !t.cut && !e.cut[0] && math.Abs(end.X-e.To.X) <= s.Lengths.Flush && math.Abs(end.Y-e.To.Y) <= s.Lengths.Flush && t.OneWay == e.OneWay && t.Footing == e.footing
		})
		if continued < 0 {
			e.Track = &Track{Points: []physics.Vec2{e.To, e.From}, Footing: e.footing, OneWay: e.OneWay, ends: [2]curve{e.curve, e.curve}, cut: e.cut[1], skipped: e.skipped}
			c.addTrack(e.Track)
			continue
		}
		e.Track = c.Tracks[continued]
		e.Track.extend(e)
	}
}

func (t *Track) extend(e *Edge) {
	last := len(t.Points) - 1
	t.cut, t.skipped[1] = e.cut[1], e.skipped[1]
	if e.From.X <= t.Points[last].X {
		return
	}
	if sameDirection(t.Points[last].Sub(t.Points[last-1]), e.From.Sub(t.Points[last])) {
		t.Points = t.Points[:last]
	}
	t.Points = append(t.Points, e.From)
	t.Box = t.Box.Union(physics.Bounds{Min: e.From, Max: e.From})
	t.ends[1] = e.curve
}

// addLadder adds the tracks of a ladder. A character climbs while the line from its middle to its feet is in the ladder.
// One that is wider than the ladder may not fit on its middle, so it gets a track near each side too.
func (b *builder) addLadder(s *Space, c *Chunk, k *block) {
	half := float64(k.box.Size().X / 2)
	b.addLadderLine(s, c, k, k.box.Center().X, half)
	if inset := s.Lengths.Pixel; s.Box.Size().X > 2*half && half > 2*inset {
		b.addLadderLine(s, c, k, k.box.Min.X+inset, inset)
		b.addLadderLine(s, c, k, k.box.Max.X-inset, inset)
	}
}

func (b *builder) addLadderLine(s *Space, c *Chunk, k *block, x, grab float64) {
	low, high := k.box.Min.Y, k.box.Max.Y
	if k.end != 0 {
		start := len(b.faces)
		b.faces = convex{b.cores[k.start:k.end], k.radius}.appendFaces(b.faces, s.Lengths.Flush)
		shape := obstacle{faces: b.faces[start:]}
		inside, _ := shape.covers(&face{from: physics.V(x, low), to: physics.V(x, high)}, 0, false)
		low, high = low+float64(inside.from*(high-low)), low+float64(inside.to*(high-low))
		grab = min(grab, s.Lengths.Pixel)
	}
	middle := s.Box.Center()
	line := face{from: physics.V(x-middle.X, low-middle.Y+s.Lengths.Pixel), to: physics.V(x-middle.X, high-s.Box.Min.Y)}
	hangs := true
	for i := range b.obstacles { // a one-way floor stops a character unless the ladder goes on below it
		o := &b.obstacles[i]
		stand := o.box.Max.Y - s.Box.Min.Y
		if o.oneWay() && o.role == solid && o.box.Max.Y <= low+s.Lengths.Margin && stand > line.from.Y && o.grown.Min.X < line.from.X && line.from.X < o.grown.Max.X {
			line.from.Y, hangs = stand, false
		}
	}
	if low >= high || line.from.Y >= line.to.Y {
		return
	}
	b.beginSpans(line.from, line.to, c.box)
	for i := range b.obstacles {
		if o := &b.obstacles[i]; !o.oneWay() && o.grown.Overlaps(physics.Bounds{Min: line.from, Max: line.to}) {
			covered, _ := o.covers(&line, 0, false)
			b.removeSpan(covered)
		}
	}
	along := line.to.Sub(line.from)
	for _, left := range b.spans {
		if (left.to-left.from)*along.Y > s.tiny() {
			ends := []physics.Vec2{line.from.AddScaled(along, left.from), line.from.AddScaled(along, left.to)}
			c.addTrack(&Track{Points: ends, Ladder: true, Grab: grab, Hangs: hangs && left.from == 0})
		}
	}
}
