package contact_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/manifold"
)

func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

func check(t *testing.T, w *enginetest.World) {
	t.Helper()
	if w.Contacts.Check() != nil || w.Solver.Check() != nil {
		t.Fatal(w.Contacts.Check(), w.Solver.Check())
	}
}

func load(w *enginetest.World, id contact.ID) (m manifold.Manifold) {
	w.Contacts.Load(id, &m)
	return m
}

func firstOf(w *enginetest.World, a, b edit.Object) contact.ID {
	return w.Contacts.Pairs.Get(a.Collider, b.Collider)
}

// match returns two circles as the children with these numbers.
func match(a, b uint32) contact.Match {
	return contact.Match{{Number: a, Shape: physics.Circle(5)}, {Number: b, Shape: physics.Circle(5)}}
}

// apart returns a world of static ground and balls that have no contacts, and whose bodies do not move yet.
func apart(t *testing.T, balls int) (*enginetest.World, []edit.Object) {
	w := enginetest.New(t)
	w.Solver.SetH(1.0 / 256)
	objects := []edit.Object{w.Floor()}
	for i := range balls {
		objects = append(objects, w.Spawn(enginetest.Dynamic(physics.Circle(5)), enginetest.At(float64(100*i), -100)))
	}
	return w, objects
}

// stack returns a world in which two boxes of mass 1 have come to rest on the floor, and the contacts under them.
func stack(t *testing.T) (w *enginetest.World, lower, upper contact.ID) {
	w = enginetest.New(t)
	w.Settings.NoSleep = true
	floor := w.Floor()
	a := w.Spawn(enginetest.Dynamic(physics.Box(20, 10)), enginetest.At(300, -5))
	b := w.Spawn(enginetest.Dynamic(physics.Box(10, 10)), enginetest.At(300, -15))
	w.Run(40)
	return w, firstOf(w, floor, a), firstOf(w, a, b)
}

func TestTheStoreAgreesWithAMapThroughRandomChanges(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	w, objects := apart(t, 4)
	s := w.Contacts
	type expected struct {
		set      contact.Set
		manifold manifold.Manifold
	}
	want := map[event.Key]expected{}
	for step := range 1500 {
		i := r.IntN(len(objects) - 1)
		a, b := objects[i].Collider, objects[i+1+r.IntN(len(objects)-1-i)].Collider
		keyOf := func(child uint32) event.Key {
			return event.Key{A: uint64(a), B: uint64(b), Children: uint64(child) << 32}
		}
		ids := slices.Collect(s.OfPair(a, b))
		switch choice := r.IntN(100); {
		case choice == 0:
			s.Clear()
			clear(want)
		case choice < 5:
			s.Destroy(b, a)
			maps.DeleteFunc(want, func(key event.Key, _ expected) bool { return key.A == uint64(a) && key.B == uint64(b) })
		case choice < 30 || len(ids) == 0:
			prune := r.IntN(2) == 0
			var matches []contact.Match
			created := 0
			for child := range uint32(4) {
				_, present := want[keyOf(child)]
				if r.IntN(2) == 0 {
					matches = append(matches, match(child, 0))
					if !present {
						want[keyOf(child)] = expected{set: contact.Swept}
						created++
					}
				} else if prune {
					delete(want, keyOf(child))
				}
			}
			if len(s.Update(a, b, matches, prune, nil)) != created {
				t.Fatalf("step %d: Update does not return the %d new contacts", step, created)
			}
		default:
			id := ids[r.IntN(len(ids))]
			c := &s.Rows[id]
			c.Measured, c.Circles = true, false // A constraint then keeps the manifold that it is given.
			// These numbers are exact in float32, as a constraint keeps them.
			m := manifold.Manifold{Normal: vec(0, 1), Count: 1, SideA: float64(step), Forces: manifold.Forces{NormalForce: [2]float64{float64(step)}}}
			s.Save(id, &m)
			set := contact.Set(r.IntN(int(contact.Sleeping) + 1))
			s.Move(id, set)
			if set == contact.Resting && r.IntN(3) > 0 {
				s.Admit()
			}
			want[s.Key(id)] = expected{set, m}
		}

		check(t, w)
		for _, o := range objects {
			var keys []event.Key
			for id := range s.OfCollider(o.Collider) {
				c := &s.Rows[id]
				keys = append(keys, s.Key(id))
				if (expected{c.Set, load(w, id)}) != want[s.Key(id)] {
					t.Fatalf("step %d: contact %v is in set %d with %+v, want %+v", step, s.Key(id), c.Set, load(w, id), want[s.Key(id)])
				}
			}
			wantKeys := slices.DeleteFunc(slices.Collect(maps.Keys(want)), func(key event.Key) bool { return key.A != uint64(o.Collider) && key.B != uint64(o.Collider) })
			slices.SortFunc(keys, event.Key.Compare)
			slices.SortFunc(wantKeys, event.Key.Compare)
			if !slices.Equal(keys, wantKeys) || s.Len() != len(want) || o.Body != body.World && len(slices.Collect(s.OfBody(o.Body))) != len(keys) {
				t.Fatalf("step %d: collider %d has the contacts %v, want %v", step, o.Collider, keys, wantKeys)
			}
		}
	}
}

func TestTheSurfaceFollowsFromBothColliders(t *testing.T) {
	w := enginetest.New(t)
	belt, wheel := enginetest.Static(physics.Box(100, 10)), enginetest.Dynamic(physics.Circle(4))
	belt.Material, wheel.Material = physics.Material{Friction: 0.25, Restitution: 0.5}, physics.Material{Friction: 1, Restitution: 0.1}
	belt.SurfaceSpeed, wheel.SurfaceSpeed = 30, 5
	a, b := w.Spawn(belt, enginetest.At(0, 5)), w.Spawn(wheel, enginetest.At(0, -4))
	w.Begin()
	want := contact.Surface{Fixed: true, Curved: true, Thickness: 4, Friction: 0.5, Restitution: 0.5}
	c := &w.Contacts.Rows[firstOf(w, a, b)]
	if c.Surface != want || w.Contacts.SurfaceSpeed(c) != 30+5 {
		t.Errorf("the surface is %+v at a speed of %g, want %+v", c.Surface, w.Contacts.SurfaceSpeed(c), want)
	}
}

func TestAContactKnowsWhereItsPointsAreAndWhatItCarries(t *testing.T) {
	w, lower, upper := stack(t)
	for id, want := range map[contact.ID]struct{ y, halfWidth, load float64 }{lower: {0, 10, 2 * enginetest.Gravity}, upper: {-10, 5, enginetest.Gravity}} {
		m, at := load(w, id), w.Contacts.Centers(id)
		first, second := w.Contacts.Point(id, &m, 0, at), w.Contacts.Point(id, &m, 1, at)
		off := max(w.Contacts.Middle(id, &m, at, w.Lengths.Slop).Distance(vec(300, want.y)), math.Abs(first.Distance(second)-2*want.halfWidth))
		if !w.Contacts.Rows[id].Constraint() || off > w.Lengths.Slop || math.Abs(m.Load()/want.load-1) > 0.01 {
			t.Errorf("contact %d carries %g at %v and %v, want %+v", id, m.Load(), first, second, want)
		}
	}
}

func TestForcesOutliveAReopeningAndAChangeOfTickLength(t *testing.T) {
	w, lower, upper := stack(t)
	before := [2]manifold.Manifold{load(w, lower), load(w, upper)}
	w.Contacts.Reopen(lower)
	w.Bodies.Clock.BeginTick(1.0 / 1000)
	w.Contacts.BeginTick()
	check(t, w)
	for i, id := range [2]contact.ID{lower, upper} {
		m, c := load(w, id), &w.Contacts.Rows[id]
		if math.Abs(m.Load()/before[i].Load()-1) > 1e-6 || c.Set != contact.Resting || c.Constraint() != (id == upper) {
			t.Errorf("contact %d carries %g, want %g; it is %+v", id, m.Load(), before[i].Load(), c)
		}
	}
	w.Contacts.DropForces(upper)
	if load(w, upper).Forces != (manifold.Forces{}) || load(w, upper).Normal != before[1].Normal {
		t.Errorf("without its forces the manifold is %+v", load(w, upper))
	}
}

func TestASleepingContactGoesBackToWhereItWas(t *testing.T) {
	w, objects := apart(t, 1)
	id := w.Contacts.Update(objects[0].Collider, objects[1].Collider, []contact.Match{match(0, 0)}, true, nil)[0]
	for from, want := range map[contact.Set]contact.Set{contact.Resting: contact.Resting, contact.Swept: contact.Swept, contact.Separated: contact.Swept} {
		w.Contacts.Move(id, from)
		w.Contacts.Move(id, contact.Sleeping)
		asleep := w.Bodies.Status[objects[1].Body].Resting
		w.Contacts.ReopenBody(objects[1].Body)
		if w.Contacts.Rows[id].Set != want || asleep != 0 {
			t.Errorf("from set %d it wakes in set %d, want %d; asleep it counted %d times as resting", from, w.Contacts.Rows[id].Set, want, asleep)
		}
		check(t, w)
	}
}

func TestATickAndADisablingLastUntilTheNextTick(t *testing.T) {
	w, lower, upper := stack(t)
	s := w.Contacts
	a, b := s.Rows[upper].Colliders[0], s.Rows[upper].Colliders[1]
	s.Tick(lower).Due = 1
	s.Disable(b, a)
	later := s.Update(a, b, []contact.Match{match(1, 0)}, false, nil)[0]
	if s.Rows[upper].Blocks() || s.Rows[upper].Set != contact.Swept || s.Rows[later].Blocks() || !s.Rows[lower].Blocks() || !s.AnyDisabled() || s.Tick(lower).Due != 1 {
		t.Errorf("within the tick the contacts are %+v", s.Rows[1:])
	}
	s.BeginTick()
	if !s.Rows[upper].Blocks() || !s.Rows[later].Blocks() || s.AnyDisabled() || s.Tick(lower).Due != 0 {
		t.Errorf("in the next tick the contacts are %+v", s.Rows[1:])
	}
}

func TestTwoCollidersTouchFromTheFirstChildToTheLast(t *testing.T) {
	w, objects := apart(t, 1)
	s := w.Contacts
	sensor := match(2, 0)
	sensor[1].Sensor = true
	ids := s.Update(objects[0].Collider, objects[1].Collider, []contact.Match{match(0, 0), match(1, 0), sensor}, true, nil)
	s.BeginTick()
	for _, change := range []struct {
		child    int
		touching bool
		time     float64
	}{{0, true, 2}, {0, false, 6}, {1, true, 1}, {1, false, 4}, {2, true, 3}} {
		s.SetTouching(ids[change.child], change.touching, contact.Moment{Time: change.time, Normal: vec(0, -1)})
	}
	s.Announce()
	s.Destroy(objects[0].Collider, objects[1].Collider)

	key := event.Key{A: 1, B: 2}
	want := []event.Event{
		{Kind: event.SensorExited, A: 2, B: 1, Key: key}, // Destroying a contact has no time.
		{Kind: event.ContactBegan, A: 1, B: 2, Time: 1, Normal: vec(0, -1), Key: key},
		{Kind: event.SensorEntered, A: 2, B: 1, Time: 3, Normal: vec(0, 1), Key: key},
		{Kind: event.ContactEnded, A: 1, B: 2, Time: 6, Normal: vec(0, -1), Key: key},
	}
	var got []event.Event
	for e := range w.Events.All {
		got = append(got, *e)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the events are\n%+v, want\n%+v", got, want)
	}
}

func TestCheckNamesEachFault(t *testing.T) {
	type row = *contact.Contact
	for want, corrupt := range map[string]func(w *enginetest.World, lower, upper row){
		"out of place in the list": func(w *enginetest.World, lower, upper row) { // Immovable colliders should come first.
			w.Colliders.Flags[upper.Colliders[1]] &^= collider.Dynamic
			w.Colliders.Flags[lower.Colliders[0]] |= collider.Dynamic
		},
		"colliders are out of order": func(w *enginetest.World, _, upper row) { w.Colliders.Identity[upper.Colliders[0]].Serial = 99 },
		"not those of its colliders": func(_ *enginetest.World, _, upper row) { upper.Bodies[0] = body.World },
		"out of place in its pair": func(w *enginetest.World, _, upper row) {
			w.Contacts.Pairs.Set(upper.Colliders[0], upper.Colliders[1], 0)
		},
		"has a constraint, or lacks one": func(_ *enginetest.World, lower, _ row) { lower.Set = contact.Swept },
		"not in its set's list":          func(w *enginetest.World, _, _ row) { w.Contacts.Lists[contact.Swept][0].ID = 0 },
		"sensor must be swept":           func(_ *enginetest.World, lower, _ row) { lower.Sensing = contact.SensorA },
		"separated contact must be": func(w *enginetest.World, _, upper row) {
			w.Contacts.Move(w.Contacts.Pairs.Get(upper.Colliders[0], upper.Colliders[1]), contact.Separated)
		},
		"it sleeps, but a body moves": func(w *enginetest.World, _, upper row) {
			w.Contacts.Move(w.Contacts.Pairs.Get(upper.Colliders[0], upper.Colliders[1]), contact.Sleeping)
		},
		"2 contacts have 2 ids and 3": func(w *enginetest.World, lower, _ row) { w.Solver.Add(9, lower.Bodies[0], lower.Bodies[1], 0) },
		"counts 0 resting contacts":   func(w *enginetest.World, lower, _ row) { w.Bodies.Status[lower.Bodies[1]].Resting = 0 },
	} {
		w, lower, upper := stack(t)
		w.Contacts.Move(upper, contact.Swept)
		check(t, w)
		corrupt(w, &w.Contacts.Rows[lower], &w.Contacts.Rows[upper])
		if !strings.Contains(fmt.Sprint(w.Contacts.Check()), want) {
			t.Errorf("the fault is %v, want %q", w.Contacts.Check(), want)
		}
	}
}
