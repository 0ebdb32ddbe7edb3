package liquid

// Putting pools to sleep, and waking them. A pool is the drops that lie together, of whichever liquids.

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/particle"
	"github.com/tendon2d/tendon/systems/internal/spatial"
	"github.com/tendon2d/tendon/systems/internal/table"
)

type sleepers struct {
	pools []pool
	zones []zone // pool by pool

	zoneGrid, patchGrid boxGrid
	zonesIndexed        bool
	parents             []int32   // by patch, for union-find
	groups              []group   // likewise; only a root's counts
	settled             []verdict // by carrier
}

// verdict is what the particles so far say of a body.
type verdict uint8

const (
	unknown verdict = iota
	yes
	no
)

// pool is some drops that sleep. Each of them names it.
type pool struct {
	signature particle.Signature // of its zones
	disturbed bool               // it is about to wake
}

// zone is the box of a patch that has gone to sleep. A change in it wakes the pool.
type zone struct {
	box          physics.Bounds
	pool, liquid int32
}

// group is the patches that may become one pool.
type group struct {
	restless  bool
	signature particle.Signature
	pool      int32 // as in drop
}

// boxGrid finds those of some numbered boxes that overlap another.
type boxGrid struct {
	grid  *spatial.Grid
	count int32
	found []int32
}

func (g *boxGrid) reset(cell float64) {
	if g.grid == nil {
		g.grid = spatial.NewGrid(cell)
	}
	for ; g.count > 0; g.count-- {
		g.grid.Remove(g.count - 1)
	}
}

func (g *boxGrid) add(box physics.Bounds) {
	g.grid.Put(g.count, box)
	g.count++
}

// overlapping returns them in no fixed order. The list is good until the next call.
func (g *boxGrid) overlapping(box physics.Bounds) []int32 {
	g.found = slices.DeleteFunc(g.grid.Query(box, g.found[:0]), func(id int32) bool { return !g.grid.Box(id).Overlaps(box) })
	return g.found
}

// Asleep implements [bridge.Fluid].
func (s *store) Asleep(entity donburi.Entity) bool {
	l := s.find(entity)
	return l != nil && len(l.drops) > 0 && l.sleeping == len(l.drops)
}

// disturb has the next wakeDisturbed wake a drop's pool.
func (s *store) disturb(d *drop) {
	if d.pool != 0 {
		s.pools[d.pool-1].disturbed = true
	}
}

// wakeDisturbed wakes the pools that are marked, and reports whether there were any.
func (s *store) wakeDisturbed() bool {
	if !slices.ContainsFunc(s.pools, func(p pool) bool { return p.disturbed }) {
		return false
	}
	renumbered, kept := append(s.renumbered[:0], 0), s.pools[:0] // by a drop's number for the pool
	for _, p := range s.pools {
		if p.disturbed {
			renumbered = append(renumbered, 0)
		} else {
			kept = append(kept, p)
			renumbered = append(renumbered, int32(len(kept)))
		}
	}
	s.renumbered, s.pools, s.zonesIndexed = renumbered, kept, false
	for i := range s.zones {
		s.zones[i].pool = renumbered[s.zones[i].pool+1] - 1
	}
	s.zones = slices.DeleteFunc(s.zones, func(z zone) bool { return z.pool < 0 })
	for i := range s.dormant {
		s.dormant[i].place = renumbered[s.dormant[i].place+1] - 1
	}
	s.dormant = slices.DeleteFunc(s.dormant, func(v placedVisit) bool { return v.place < 0 })
	for i := range s.liquids {
		l := &s.liquids[i]
		if l.sleeping == 0 {
			continue
		}
		l.sleeping = 0
		for k := range l.drops {
			d := &l.drops[k]
			if d.pool != 0 && renumbered[d.pool] == 0 {
				d.still = 0
			}
			d.pool = renumbered[d.pool]
			l.sleeping += int(table.Bit(d.pool != 0))
		}
	}
	return true
}

// sign returns the signature of all that bears on a liquid's drops in a box, and whether something there keeps them awake.
func (s *store) sign(box physics.Bounds, l *liquid) (signature particle.Signature, restless bool) {
	if !l.active || l.neverSleeps || s.world.Config.NoSleep {
		return 0, true
	}
	signature, restless = s.scene.Sign(box, l.filter)
	return signature.WithBits(uint64(l.signature)), restless
}

// wakeBodies wakes those that a liquid may no longer hold up, as drops have been removed or its settings have changed.
func (s *store) wakeBodies() {
	for i := range s.liquids {
		l := &s.liquids[i]
		now := l.sign()
		if now != l.signature && l.signature != 0 && len(l.drops) > 0 {
			s.noteEmptied(l.extent())
		}
		l.signature = now
	}
	for _, box := range s.emptied {
		s.scene.WakeIn(box.Inflate(emptiedMargin * max(s.largest, defaultSize*s.world.Config.UnitsPerMeter)))
	}
	s.emptied = s.emptied[:0]
}

// wakeChanged wakes each pool whose surroundings are not as they were when it fell asleep.
func (s *store) wakeChanged() {
	var sum particle.Signature
	for i, z := range s.zones {
		p := &s.pools[z.pool]
		signature, restless := s.sign(z.box, &s.liquids[z.liquid])
		sum += signature
		p.disturbed = p.disturbed || restless
		if i+1 == len(s.zones) || s.zones[i+1].pool != z.pool {
			p.disturbed, sum = p.disturbed || sum != p.signature, 0
		}
	}
	s.wakeDisturbed()
}

// wakeNearPatches wakes each pool that a drop which is awake may reach, and reports whether there was any.
func (s *store) wakeNearPatches() bool {
	if len(s.zones) == 0 {
		return false
	}
	if !s.zonesIndexed {
		s.zonesIndexed = true
		s.zoneGrid.reset(s.world.Engine().Lengths.Cell)
		for i := range s.zones {
			s.zoneGrid.add(s.zones[i].box)
		}
	}
	for k := range s.patches {
		p := &s.patches[k]
		for _, i := range s.zoneGrid.overlapping(p.box) {
			if z := &s.zones[i]; z.liquid == p.liquid || s.meets(z.liquid, p.liquid) {
				s.pools[z.pool].disturbed = true
			}
		}
	}
	return s.wakeDisturbed()
}

// settleBodies lets the slow bodies sleep whose particles have all been still for long. The particles never
// quite stop jostling a body, and they could not sleep while it was awake.
func (s *store) settleBodies() {
	if !s.every(sleepInterval) {
		return
	}
	s.settled = table.Resize(s.settled, len(s.scene.Carriers))
	clear(s.settled)
	for k := range s.wet {
		w := &s.wet[k]
		p, c := &s.solver.Particles[w.index], &s.scene.Carriers[w.carrier]
		l := &s.liquids[p.Material]
		if l.drops[p.Tag].still < settleTime || c.Speed() > jostledSpeed*l.Size {
			s.settled[w.carrier] = no
		} else if s.settled[w.carrier] == unknown {
			s.settled[w.carrier] = yes
		}
	}
	for k, answer := range s.settled {
		if answer == yes {
			s.scene.LetSleep(&s.scene.Carriers[k])
		}
	}
}

// sleepStillPools puts each group of patches to sleep whose drops have all been slow for long enough.
func (s *store) sleepStillPools() {
	if s.world.Config.NoSleep || !s.every(sleepInterval) || !s.groupPatches() {
		return
	}
	for k := range s.patches {
		if p, g := &s.patches[k], &s.groups[s.root(int32(k))]; !g.restless {
			signature, restless := s.sign(p.box, &s.liquids[p.liquid])
			g.signature, g.restless = g.signature+signature, restless
		}
	}
	first := len(s.zones)
	for k := range s.patches {
		p, g := &s.patches[k], &s.groups[s.root(int32(k))]
		if g.restless {
			continue
		}
		if g.pool == 0 {
			s.pools = append(s.pools, pool{signature: g.signature})
			g.pool = int32(len(s.pools))
		}
		s.zones, s.zonesIndexed = append(s.zones, zone{p.box, g.pool - 1, p.liquid}), false
		l := &s.liquids[p.liquid]
		l.sleeping += int(p.count)
		for _, m := range s.membersOf(p) {
			d := &l.drops[s.solver.Particles[m].Tag]
			d.velocity, d.drift, d.pool = physics.Vec2{}, physics.Vec2{}, g.pool
		}
	}
	slices.SortStableFunc(s.zones[first:], func(a, b zone) int { return int(a.pool - b.pool) })
	for _, v := range s.sensed {
		if v.place >= 0 && s.groups[s.root(v.place)].pool != 0 {
			s.dormant = append(s.dormant, placedVisit{v.visit, s.groups[s.root(v.place)].pool - 1})
		}
	}
}

// groupPatches joins the patches that overlap. It does nothing, and reports false, if none is still.
func (s *store) groupPatches() (someStill bool) {
	s.parents, s.groups = table.Resize(s.parents, len(s.patches)), table.Resize(s.groups, len(s.patches))
	for k := range s.patches {
		p := &s.patches[k]
		drops := s.liquids[p.liquid].drops
		restless := slices.ContainsFunc(s.membersOf(p), func(m int32) bool {
			return drops[s.solver.Particles[m].Tag].still < sleepTime
		})
		s.parents[k], s.groups[k] = int32(k), group{restless: restless}
		someStill = someStill || !restless
	}
	if !someStill {
		return false
	}
	s.patchGrid.reset(s.world.Engine().Lengths.Cell)
	for k := range s.patches {
		p := &s.patches[k]
		for _, other := range s.patchGrid.overlapping(p.box) {
			if its := s.patches[other].liquid; its == p.liquid || s.meets(its, p.liquid) {
				a, b := s.root(int32(k)), s.root(other)
				s.parents[a] = b
				s.groups[b].restless = s.groups[b].restless || s.groups[a].restless
			}
		}
		s.patchGrid.add(p.box)
	}
	return true
}

func (s *store) root(patch int32) int32 {
	for s.parents[patch] != patch {
		s.parents[patch] = s.parents[s.parents[patch]]
		patch = s.parents[patch]
	}
	return patch
}
