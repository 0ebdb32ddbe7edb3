package narrow_test

// The fast paths reuse manifolds and skip contacts. These tests hold them against
// fresh measurements of every pair, and against a world that takes no fast path.

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

func must(shape physics.Shape, err error) physics.Shape {
	if err != nil {
		panic(err)
	}
	return shape
}

// pile is a scene in which bodies fall on some ground and settle.
type pile struct {
	shapes, ground string
	seed           uint64
}

func eachPile(t *testing.T, test func(*testing.T, pile)) {
	var seed uint64
	for _, shapes := range []string{"circles", "boxes", "mixed"} {
		for _, ground := range []string{"floor", "compound", "kinematic"} {
			seed++
			t.Run(shapes+" on "+ground, func(t *testing.T) { test(t, pile{shapes, ground, seed}) })
		}
	}
}

func (p pile) build(t *testing.T) *enginetest.World {
	r := rand.New(rand.NewPCG(p.seed, 1))
	between := func(low, high float64) float64 { return low + (high-low)*r.Float64() }
	w := enginetest.New(t)
	w.Settings.NoSleep = true
	parts := []physics.Shape{physics.Box(20, 200).Offset(-70, -100), physics.Box(20, 200).Offset(70, -100)}
	for i := range 8 {
		parts = append(parts, physics.Box(20, 20).Offset(float64(20*i-70), 10))
	}
	tray := enginetest.Static(must(physics.Compound(parts...)))
	switch p.ground {
	case "floor":
		w.Floor()
		w.Spawn(enginetest.Static(parts[0]), body.State{})
		w.Spawn(enginetest.Static(parts[1]), body.State{})
	case "compound":
		w.Spawn(tray, body.State{})
	case "kinematic":
		tray.Kind, tray.Turns = body.Kinematic, true
		w.Spawn(tray, body.State{Velocity: vec(5, -3), Spin: 0.25})
	}
	for i := range 24 {
		width, height := between(10, 18), between(10, 18)
		choices := []physics.Shape{
			physics.Circle(width / 2), physics.Box(width, height), physics.Capsule(width+4, 8), physics.RoundedBox(width, height, 2),
			must(physics.Polygon(vec(-width/2, 6), vec(0, -height/2), vec(width/2, 6))),
			must(physics.Compound(physics.Box(width, 5), physics.Box(5, height))),
		}
		def := enginetest.Dynamic(choices[map[string]int{"circles": 0, "boxes": 1, "mixed": i % len(choices)}[p.shapes]])
		def.Mass = between(0.5, 3)
		if i%5 == 0 {
			def.Material.Restitution = 0.3
		}
		w.Spawn(def, body.State{Position: vec(float64(i%4*28-42), float64(-16-i/4*27)), Velocity: vec(between(-40, 40), 0), Angle: between(-3, 3), Spin: between(-2, 2)})
	}
	return w
}

// partsAt returns a contact's shapes at a time of the tick, without the contact store's own geometry.
func partsAt(w *enginetest.World, c *contact.Contact, time float64) (parts [2]surface.Part) {
	for side, id := range c.Colliders {
		parts[side] = partAt(w, id, int(c.Child(side)), time)
	}
	return parts
}

func partAt(w *enginetest.World, id collider.ID, child int, time float64) surface.Part {
	part := surface.Part{Shape: w.Colliders.Of(id).Shape.Part(child), Pose: w.Colliders.Placement(id).Pose}
	if !w.Colliders.Is(id, collider.Static) {
		var path physics.Motion
		w.Bodies.PathAt(&path, w.Colliders.Body[id], time)
		part.Pose = path.Pose()
	}
	return part
}

func gapOf(parts [2]surface.Part) float64 {
	return -physics.Nearest(parts[0].Shape, parts[0].Pose, parts[1].Shape, parts[1].Pose, 0).Depth
}

func eachContact(w *enginetest.World, visit func(contact.ID, *contact.Contact)) {
	for id := range contact.ID(len(w.Contacts.Rows)) {
		if w.Contacts.Rows[id].Colliders[0] != 0 {
			visit(id, &w.Contacts.Rows[id])
		}
	}
}

func TestTheFastPathsAgreeWithFreshMeasurements(t *testing.T) {
	eachPile(t, func(t *testing.T, p pile) {
		w := p.build(t)
		var reused, separated int
		for range 150 {
			w.Prepare()
			w.Begin()
			eachContact(w, func(id contact.ID, c *contact.Contact) {
				switch {
				case c.Constraint():
					reused++
					checkConstraint(t, w, id)
				case c.Set == contact.Separated:
					separated++
					checkSeparated(t, w, id)
				}
			})
			checkNoTouchIsMissed(t, w)
			w.Finish()
		}
		if reused < 1000 || separated < 100 {
			t.Errorf("only %d constraints and %d separated contacts were checked", reused, separated)
		}
	})
}

func checkConstraint(t *testing.T, w *enginetest.World, id contact.ID) {
	t.Helper()
	var m manifold.Manifold
	w.Contacts.Load(id, &m)
	l, c := &w.Lengths, &w.Contacts.Rows[id]
	at := w.Contacts.Origins(id)
	parts := partsAt(w, c, 0)
	gap, truth := m.GapAt(at[0], at[1]), gapOf(parts)
	along := -surface.Along(&parts[0], &parts[1], m.Normal, at[0].Center).Depth
	slide := at[1].Center.Sub(at[0].Center).Distance(m.Line)
	turn := 0.0
	if m.TurnRadiusA != 0 {
		turn = math.Abs(at[0].Angle - m.AngleA)
	}
	if m.TurnRadiusB != 0 {
		turn = max(turn, math.Abs(at[1].Angle-m.AngleB))
	}

	var fault string
	switch {
	case slide > l.Reuse+1e-6 || turn > tuning.LooseReuse*tuning.ReuseAngle+1e-6:
		fault = "its bodies have moved too far for reuse"
	case c.Curved && slide > l.Touch+1e-6:
		fault = "a curved shape has slid, which turns the normal"
	case m.Clearance(at[0], at[1]) > truth+l.Touch:
		fault = "its clearance is no lower bound"
	case c.Ruling != contact.Nearest: // The surface rules have chosen another normal on purpose.
	case c.Circles && max(math.Abs(gap-truth), truth-along) > l.Touch/100:
		fault = "two circles are not measured to a hundredth of Touch"
	case gap > truth+l.Slop:
		fault = "it hides more than slop of overlap"
	case gap < truth-l.Slop-slide: // A corner that slides off an edge gains at most the slide.
		fault = "it holds the shapes apart"
	case along < truth-l.Slop-slide-turn*float64(m.TurnRadiusA+m.TurnRadiusB):
		fault = "its normal no longer separates the shapes"
	}
	if fault != "" {
		t.Fatalf("tick %d, contact %v: %s. The gap is %g, truly %g, and %g along the normal, after a slide of %g and a turn of %g",
			w.Bodies.Clock.Tick, w.Contacts.Key(id), fault, gap, truth, along, slide, turn)
	}
}

func checkSeparated(t *testing.T, w *enginetest.World, id contact.ID) {
	t.Helper()
	for _, time := range []float64{0, enginetest.Duration / 2, enginetest.Duration} {
		gap := gapOf(partsAt(w, &w.Contacts.Rows[id], time))
		if gap <= w.Lengths.Margin-w.Lengths.Touch {
			t.Fatalf("tick %d: contact %v is separated, but its gap is %g after %g s", w.Bodies.Clock.Tick, w.Contacts.Key(id), gap, time)
		}
	}
}

func checkNoTouchIsMissed(t *testing.T, w *enginetest.World) {
	t.Helper()
	type child struct {
		collider collider.ID
		number   uint32
	}
	watched := map[[2]child]bool{}
	eachContact(w, func(_ contact.ID, c *contact.Contact) {
		a, b := child{c.Colliders[0], c.Child(0)}, child{c.Colliders[1], c.Child(1)}
		watched[[2]child{a, b}] = c.Set == contact.Resting || c.Set == contact.Swept
		watched[[2]child{b, a}] = watched[[2]child{a, b}]
	})
	var children []child
	var parts []surface.Part
	var boxes []physics.Bounds
	for object := range w.All {
		for i := range w.DefOf(object).Shape.NumParts() {
			part := partAt(w, object.Collider, i, 0)
			children = append(children, child{object.Collider, uint32(i)})
			parts = append(parts, part)
			boxes = append(boxes, part.Shape.Bounds(part.Pose).Inflate(w.Lengths.Touch))
		}
	}
	for i, a := range children {
		for k, b := range children[:i] {
			if !boxes[i].Overlaps(boxes[k]) || w.Colliders.Body[a.collider] == w.Colliders.Body[b.collider] || watched[[2]child{a, b}] {
				continue
			}
			if gapOf([2]surface.Part{parts[i], parts[k]}) <= w.Lengths.Touch {
				t.Fatalf("tick %d: %+v and %+v touch, but have no resting or swept contact", w.Bodies.Clock.Tick, a, b)
			}
		}
	}
}

// beginAfresh begins a tick in which every contact gets a new manifold and the scalar classification.
func beginAfresh(w *enginetest.World) {
	w.Prepare()
	eachContact(w, func(id contact.ID, _ *contact.Contact) { w.Contacts.Reopen(id) })
	w.Begin()
}

func TestAWorldWithNoFastPathChoosesTheSameSetsAndStaysClose(t *testing.T) {
	eachPile(t, func(t *testing.T, p pile) {
		var resting, borderline int
		for _, start := range []int{20, 45, 110} {
			// Impacts magnify any difference, so the two can be compared for only a few ticks.
			fast, plain := p.build(t), p.build(t)
			fast.OnFault, plain.OnFault = nil, nil // The test above checks the invariants of these ticks.
			fast.Run(start)
			plain.Run(start)
			for tick := range 5 {
				fast.Prepare()
				fast.Begin()
				beginAfresh(plain)
				if tick == 0 { // Only now do the two have the same state.
					same, different := compareSets(t, fast, plain)
					resting += same
					borderline += different
				}
				fast.Finish()
				plain.Finish()
			}
			for object := range fast.All {
				distance := fast.StateOf(object).Position.Distance(plain.StateOf(object).Position)
				if distance > fast.Lengths.Margin {
					t.Errorf("5 ticks after tick %d, the two %+v are %g apart", start, object, distance)
				}
			}
		}
		if resting < 40 || borderline > resting/10 {
			t.Errorf("%d contacts rest in both worlds, and %d in only one", resting, borderline)
		}
	})
}

// compareSets returns how many contacts rest in both worlds, and how many borderline ones in only one.
// Swept and separated count as one set, since an older manifold may give a looser or tighter bound.
func compareSets(t *testing.T, fast, plain *enginetest.World) (same, borderline int) {
	t.Helper()
	if fast.Contacts.Len() != plain.Contacts.Len() {
		t.Fatalf("the worlds have %d and %d contacts", fast.Contacts.Len(), plain.Contacts.Len())
	}
	l := &fast.Lengths
	eachContact(fast, func(id contact.ID, c *contact.Contact) {
		twinID := contact.ID(0)
		for other := range plain.Contacts.OfPair(c.Colliders[0], c.Colliders[1]) {
			if plain.Contacts.Rows[other].Children == c.Children {
				twinID = other
			}
		}
		if twinID == 0 {
			t.Fatalf("contact %v has no twin", fast.Contacts.Key(id))
		}
		twin := &plain.Contacts.Rows[twinID]
		var reused, fresh manifold.Manifold
		fast.Contacts.Load(id, &reused)
		plain.Contacts.Load(twinID, &fresh)
		if c.Rests() == twin.Rests() && (!c.Rests() || reused.Speculative == fresh.Speculative) {
			if c.Rests() {
				same++
			}
			return
		}

		// A case is borderline if the two manifolds fall on either side of a threshold, or if such a case supports one of its bodies.
		at := fast.Contacts.Origins(id)
		sides := func(m *manifold.Manifold) [5]bool {
			gap := m.GapAt(at[0], at[1])
			return [5]bool{gap < -l.Slop, gap <= l.Slop, gap < l.Margin+max(m.Closing, 0)*enginetest.Duration, m.Closing < -l.Creep, m.Gap <= l.Margin}
		}
		explained := sides(&reused) != sides(&fresh) || c.Ruling != twin.Ruling
		for _, of := range c.Bodies {
			explained = explained || fast.Bodies.Status[of].Mode != plain.Bodies.Status[of].Mode
		}
		if !explained {
			t.Errorf("tick %d: contact %v is in set %d with %+v, but afresh in set %d with %+v", fast.Bodies.Clock.Tick, fast.Contacts.Key(id), c.Set, reused, twin.Set, fresh)
		}
		borderline++
	})
	return same, borderline
}
