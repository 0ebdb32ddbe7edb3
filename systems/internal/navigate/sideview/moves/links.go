package moves

// The links from a track that take no flight, and the flights that are likely to land.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/space"
)

// Link is a move from one track to another.
type Link struct {
	Move
	Target *space.Track
}

// linkSearch is the working memory of Links.
type linkSearch struct {
	from       *space.Track
	links      []Link
	candidates []*space.Track
	endings    [2]space.Ending // of from, toward -x and +x
}

var ways = [2]float64{-1, 1}

// likelyDepth is how many jumps' heights below a track another may be, for Links to aim at it.
const likelyDepth = 1.5

// Links returns the links from a track that a few likely tries find, with at most one to each other track. They are good until the next call.
func (m *Mover) Links(from *space.Track) []Link {
	s := &m.search
	s.from, s.links = from, s.links[:0]
	s.candidates = m.Candidates(from, max(likelyDepth*m.JumpHeight, m.Space.Box.Size().Y), s.candidates[:0])
	for _, t := range s.candidates {
		m.linkByLadder(from, t)
	}
	if from.Ladder {
		m.leaveLadder()
	} else {
		m.leaveFloor()
	}
	for _, t := range s.candidates {
		if s.wants(t) && m.JumpHeight > 0 {
			m.aimAt(t)
		}
	}
	return s.links
}

// wants reports whether a track has no link yet.
func (s *linkSearch) wants(t *space.Track) bool {
	for i := range s.links {
		if s.links[i].Target == t {
			return false
		}
	}
	return true
}

func (s *linkSearch) add(kind Kind, from, to physics.Vec2, target *space.Track) {
	s.links = append(s.links, Link{Move{Kind: kind, From: from, To: to}, target})
}

// attempt tries a flight, keeps it if it lands on a track that has no link yet, and reports whether that is the target.
func (m *Mover) attempt(move Move, target *space.Track) bool {
	s := &m.search
	place, ok := m.try(s.from, &move, target, s.wants)
	if ok {
		s.links = append(s.links, Link{move, place.Track})
	}
	return ok && place.Track == target
}

// linkByLadder links two ladders that continue each other, or a ladder and a floor that is in reach of it.
func (m *Mover) linkByLadder(from, to *space.Track) {
	l := &m.Space.Lengths
	switch {
	case from.Ladder && to.Ladder:
		if from.Box.Inflate(l.Flush).Overlaps(to.Box) {
			at := to.Toward(from.Box.Center())
			m.search.add(Climb, at, at, to)
		}
	case to.Ladder:
		if onFloor, onLadder, ok := m.meeting(from, to); ok {
			m.search.add(Climb, onFloor, onLadder, to)
		}
	case from.Ladder:
		if onFloor, onLadder, ok := m.meeting(to, from); ok {
			m.search.add(Walk, onLadder, onFloor, to)
		}
	}
}

// meeting returns where a character can change between a floor and a ladder, which crosses it or passes just beside it.
func (m *Mover) meeting(floor, ladder *space.Track) (onFloor, onLadder physics.Vec2, ok bool) {
	l := &m.Space.Lengths
	x := ladder.Box.Min.X
	onFloor = floor.At(x)
	if onFloor.X == x {
		return onFloor, onFloor, onFloor.Y >= ladder.Box.Min.Y-l.Slop && onFloor.Y <= ladder.Box.Max.Y+l.Slop
	}
	way := math.Copysign(1, x-onFloor.X)
	onFloor = floor.At(onFloor.X - float64(way*m.Brink()))
	onLadder = physics.V(x, onFloor.Y)
	if math.Abs(x-onFloor.X) > ladder.Grab-l.Slop || onFloor.Y < ladder.Box.Min.Y || onFloor.Y > ladder.Box.Max.Y-l.Margin {
		return onFloor, onLadder, false
	}
	_, ending := m.Space.Next(floor, way)
	return onFloor, onLadder, ending == space.Ledge && m.Space.Trace(onFloor.Add(physics.V(0, l.Touch)), onLadder.Sub(onFloor), true).Edge == nil
}

// far is a distance beyond any flight, to aim at for full speed.
func (m *Mover) far() float64 { return float64(2 * widestReach * m.Space.Side()) }

// leaveFloor adds the steps to the next floors, and the flights that go wherever they happen to land.
func (m *Mover) leaveFloor() {
	s := &m.search
	for i, way := range ways {
		var next space.Place
		next, s.endings[i] = m.Space.Next(s.from, way)
		if s.endings[i] == space.Onward {
			s.add(Walk, s.from.End(way), next.At, next.Track)
		}
	}
	for i, way := range ways {
		if s.endings[i] != space.Ledge {
			continue
		}
		edge := s.from.End(way).X
		m.attempt(m.fall(way, m.Speed, edge+float64(way*m.far())), nil)
		m.attempt(m.fall(way, m.Creep(), edge+float64(way*(m.Space.Radius+m.Brink()))), nil)
	}
	if s.from.OneWay {
		m.attempt(m.drop(s.from.Box.Center().X, s.from.Box.Center().X), nil)
	}
}

func (m *Mover) leaveLadder() {
	if from := m.search.from; from.Hangs {
		m.attempt(Move{Kind: LetGo, From: from.End(-1), Flight: Flight{Aim: from.Box.Min.X}}, nil)
	}
}

func (m *Mover) fall(way, speed, aim float64) Move {
	return Move{Kind: Fall, Speed: float64(way * speed), From: m.search.from.End(way), Flight: Flight{Aim: aim}}
}

func (m *Mover) drop(x, aim float64) Move {
	return Move{Kind: Drop, From: Inside(m.search.from, x, m.Brink()), Flight: Flight{Aim: aim}}
}

// jump returns a full jump from the point of the track that is nearest to another.
func (m *Mover) jump(near physics.Vec2, speed, aim float64) Move {
	from := m.search.from
	move := Move{Kind: Jump, Speed: speed, Flight: Flight{Aim: aim, Presses: 1, Hold: m.fullHold()}}
	if from.Ladder {
		inset := min(m.Space.Lengths.Margin, from.Box.Size().Y/2)
		move.Kind, move.Speed = Leap, 0
		move.From = physics.V(from.Box.Min.X, max(from.Box.Min.Y+inset, min(near.Y, from.Box.Max.Y-inset)))
	} else {
		move.From = Inside(from, near.X, m.Brink())
	}
	return move
}

// Inside returns the point of a floor that is nearest to some x, and at least an inset from its ends if it is long enough.
func Inside(t *space.Track, x, inset float64) physics.Vec2 {
	inset = min(inset, t.Box.Size().X/2)
	return t.At(max(t.Box.Min.X+inset, min(x, t.Box.Max.X-inset)))
}

// Footing returns the point of the ground that is nearest to a place, and has some way to go on both sides without a
// drop or a step. Where there is not so much room, it is the middle of what there is. A wall needs no room.
func (m *Mover) Footing(place space.Place, room float64) physics.Vec2 {
	var lacking [2]float64
	for i, way := range ways {
		end, ending := m.Space.Stroll(place, place.At.X+float64(2*way*room))
		lacking[i] = room - math.Abs(end.At.X-place.At.X)
		if ending == space.Blocked {
			lacking[i] -= room - m.Space.Lengths.Slop
		}
	}
	shift := max(lacking[0], 0) - max(lacking[1], 0)
	if lacking[0]+lacking[1] > 0 {
		shift = (lacking[0] - lacking[1]) / 2
	}
	end, _ := m.Space.Stroll(place, place.At.X+shift)
	return end.At
}

// aimPoint returns the point of a target to aim at from a point, and the Catch if it is a ladder.
func (m *Mover) aimPoint(target *space.Track, from physics.Vec2) (aim physics.Vec2, catch physics.Bounds) {
	if !target.Ladder {
		place, width := space.Place{Track: target, At: target.At(from.X)}, m.Space.Box.Size().X
		if target.Box.Size().X < 2*width { // it may be a scrap of a longer floor, cut off by the border of a chunk
			return m.Footing(place, width), catch
		}
		return Inside(target, from.X, width), catch
	}
	inset := physics.V(float64(-0.75*target.Grab), min(m.pixel, target.Box.Size().Y/4))
	return target.Toward(from), physics.Bounds{Min: target.Box.Min.Add(inset), Max: target.Box.Max.Sub(inset)}
}

// aimAt tries the likely flights to one track.
func (m *Mover) aimAt(target *space.Track) {
	s := &m.search
	from := s.from
	if !from.Ladder && !target.Ladder && m.jumpThrough(target) {
		return
	}
	for i, way := range ways {
		// The flight arrives moving this way, so it comes in over the target's other end.
		entry, exit := target.End(-way), from.End(way)
		if target.Ladder {
			entry = target.Toward(exit)
		}
		beyond := (target.End(way).X-exit.X)*way > 0
		switch {
		case from.Ladder:
			if beyond && m.jumpAcross(entry, way, target) {
				return
			}
		case entry.Y > from.At(entry.X).Y+m.Space.Lengths.Slop && (entry.X-from.End(-way).X)*way > 0:
			if m.jumpUp(entry, way, target) {
				return
			}
		case beyond && (s.endings[i] != space.Onward || target.Ladder):
			if m.jumpAcross(exit, way, target) {
				return
			}
		}
	}
}

// jumpThrough tries going straight up or down through a one-way floor, to a floor that is above or below this one.
func (m *Mover) jumpThrough(target *space.Track) bool {
	from := m.search.from
	low, high := max(from.Box.Min.X, target.Box.Min.X), min(from.Box.Max.X, target.Box.Max.X)
	if low >= high {
		return false
	}
	x := (low + high) / 2
	if target.At(x).Y < from.At(x).Y {
		return from.OneWay && m.attempt(m.drop(x, x), target)
	}
	return target.OneWay && m.tryJumps(m.jump(physics.V(x, 0), 0, x), target.At(x), target)
}

// jumpUp tries jumps onto a higher track, over one of its ends: first at a run, and then from just below that end.
func (m *Mover) jumpUp(entry physics.Vec2, way float64, target *space.Track) bool {
	if !target.Ladder {
		if _, ending := m.Space.Next(target, -way); ending != space.Ledge {
			return false
		}
	}
	aim, catch := m.aimPoint(target, entry)
	rise := entry.Y - m.search.from.At(entry.X).Y
	before := float64(m.Speed * m.apexTime * min(0.3+float64(rise/m.JumpHeight/2), 0.9))
	running := m.jump(physics.V(entry.X-float64(way*before), 0), float64(way*m.Speed), aim.X)
	standing := m.jump(physics.V(entry.X-float64(way*m.Brink()), 0), 0, aim.X)
	running.Catch, standing.Catch = catch, catch
	if m.tryJumps(running, aim, target) {
		return true
	}
	return math.Abs(standing.From.X-entry.X) < before && m.tryJumps(standing, aim, target)
}

// jumpAcross tries flights from one end of the track to a track that lies beyond that, and is not much higher.
func (m *Mover) jumpAcross(exit physics.Vec2, way float64, target *space.Track) bool {
	s := &m.search
	aim, catch := m.aimPoint(target, exit)
	speed := float64(way * m.Speed)
	ending := s.endings[slices.Index(ways[:], way)]
	if !s.from.Ladder && ending == space.Ledge && aim.Y < exit.Y {
		if seconds, _, _ := m.longestHang(aim.Y-exit.Y, 0); seconds*m.Speed >= math.Abs(aim.X-exit.X)-m.Space.Box.Size().X {
			fall := m.fall(way, min(m.Speed, max(m.Creep(), math.Abs(aim.X-exit.X)/seconds)), aim.X)
			fall.Catch = catch
			if m.attempt(fall, target) {
				return true
			}
		}
	}
	if s.from.Ladder {
		exit.Y += float64(m.JumpHeight / 4)
	} else if ending == space.Blocked {
		speed = 0
	}
	jump := m.jump(exit, speed, aim.X)
	jump.Catch = catch
	return m.tryJumps(jump, aim, target)
}

// tryJumps tries a take-off with a short jump if that might do, then a full one, and then with air jumps.
func (m *Mover) tryJumps(move Move, aim physics.Vec2, target *space.Track) bool {
	rise, width := aim.Y-move.From.Y, m.Space.Box.Size().X
	if target.Ladder {
		rise = min(rise, max(target.Box.Min.Y-move.From.Y, -m.JumpHeight))
	}
	needed := (math.Abs(aim.X-move.From.X) - width) / (m.Speed + math.Abs(m.search.from.Belt))
	for jumps := 1; jumps <= 1+m.airJumps; jumps++ {
		seconds, interval, ok := m.longestHang(rise, jumps)
		if !ok || seconds < needed {
			continue
		}
		if jumps == 1 && rise < m.JumpHeight/2 && needed < seconds/2 && !target.Ladder {
			short := move
			short.Hold = m.ticks(m.apexTime / 3)
			if m.attempt(short, target) {
				return true
			}
		}
		move.Presses = jumps
		move.Interval = max(m.ticks(m.apexTime+float64((interval-m.apexTime)*needed/seconds*0.9)), 2*m.Tick)
		if m.attempt(move, target) {
			return true
		}
	}
	return false
}
