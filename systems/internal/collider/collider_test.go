package collider_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

var (
	lengths = tuning.For(100)
	ball    = collider.Def{Shape: physics.Circle(5)}
)

func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

// twoTiles is a map of a plain tile and a one-way sensor tile.
type twoTiles struct{}

func (twoTiles) Bounds() physics.Bounds { return physics.Bounds{Max: vec(32, 16)} }
func (twoTiles) CellSize() physics.Vec2 { return vec(16, 16) }

func (twoTiles) Children(_ physics.Bounds, material physics.Material, dst []collider.Child) []collider.Child {
	square := physics.Box(16, 16)
	return append(dst,
		collider.Child{Shape: square, Cell: collider.Cell{Offset: vec(8, 8)}, Material: material},
		collider.Child{Number: 1, Shape: square, Sensor: true, Cell: collider.Cell{Offset: vec(24, 8), Side: vec(1, 0)}},
	)
}

type rig struct {
	*collider.Store
	bodies *body.Store
	serial uint64
}

func newRig() *rig {
	bodies := body.NewStore()
	return &rig{Store: collider.NewStore(bodies, &lengths), bodies: bodies}
}

// add makes a collider and, unless it is static, a body for it.
func (r *rig) add(kind body.Kind, def collider.Def, state body.State) collider.ID {
	of := body.World
	if kind != body.Static {
		carrier := body.Def{Kind: kind, Turns: true}
		if kind == body.Dynamic {
			carrier.Mass = 1
		}
		of = r.bodies.Add(body.Identity{Serial: r.serial + 1})
		r.bodies.Define(of, &carrier, def.Geometry(&carrier))
		r.bodies.State[of] = state
		r.bodies.Place(of)
	}
	return r.addTo(of, def, state)
}

func (r *rig) addTo(of body.ID, def collider.Def, state body.State) collider.ID {
	r.serial++
	id := r.Add(body.Identity{Serial: r.serial})
	if of != body.World {
		r.Attach(id, of)
	}
	r.Define(id, &def, &state)
	return id
}

func dumbbell(t *testing.T) physics.Shape {
	shape, err := physics.Compound(physics.Circle(4).Offset(-20, 3), physics.Box(30, 2).Offset(0, 3), physics.Box(10, 10).Offset(20, 3))
	if err != nil {
		t.Fatal(err)
	}
	return shape
}

func TestMeasureGivesTheFarthestPointAndTheThinnestPart(t *testing.T) {
	for _, c := range []struct {
		shape physics.Shape
		pivot physics.Vec2
		want  collider.Size
	}{
		{physics.Circle(5), vec(0, 0), collider.Size{Radius: 5, Thickness: 5, Round: true}},
		{physics.Circle(5).Offset(3, 4), vec(3, 4), collider.Size{Radius: 5, Thickness: 5, Round: true}},
		{physics.Circle(5), vec(3, 4), collider.Size{Radius: 10, Thickness: 5}},
		{physics.Box(8, 6), vec(0, 0), collider.Size{Radius: 5, Thickness: 3}},
		{physics.Capsule(20, 6), vec(0, 0), collider.Size{Radius: 10, Thickness: 3}},
		{dumbbell(t), vec(0, 3), collider.Size{Radius: math.Hypot(25, 5), Thickness: 1}},
	} {
		def := collider.Def{Shape: c.shape}
		got := def.Measure(c.pivot)
		if math.Abs(got.Radius-c.want.Radius) > 1e-12 || math.Abs(got.Thickness-c.want.Thickness) > 1e-12 || got.Round != c.want.Round {
			t.Errorf("a %v about %v measures %+v, want %+v", c.shape, c.pivot, got, c.want)
		}
	}
}

func TestOnlyABodyThatTurnsGetsInertiaAndAPivot(t *testing.T) {
	def := collider.Def{Shape: physics.Box(8, 6).Offset(4, 3)}
	got := def.Geometry(&body.Def{Kind: body.Dynamic, Mass: 3, Turns: true})
	if got.Pivot.Distance(vec(4, 3)) > 1e-12 || math.Abs(1/got.InvInertia-3*(8*8+6*6)/12.0) > 1e-9 || math.Abs(got.TurnRadius-5) > 1e-12 {
		t.Errorf("a box that turns has %+v", got)
	}
	got = def.Geometry(&body.Def{Kind: body.Dynamic, Mass: 3})
	if got != (body.Geometry{Radius: 10, Thickness: 3}) {
		t.Errorf("a box that cannot turn has %+v", got)
	}
	got = ball.Geometry(&body.Def{Kind: body.Dynamic, Mass: 2, Turns: true})
	if got.TurnRadius != 0 || math.Abs(1/got.InvInertia-2*5*5/2.0) > 1e-9 {
		t.Errorf("a ball has %+v", got)
	}
}

func TestWhichCollidersCanCollide(t *testing.T) {
	type object struct {
		kind body.Kind
		def  collider.Def
	}
	filtered := func(filter collider.Filter) object {
		return object{body.Dynamic, collider.Def{Shape: ball.Shape, Filter: filter}}
	}
	sensor, tiles := collider.Def{Shape: ball.Shape, Sensor: true}, collider.Def{Tiles: twoTiles{}}
	dynamic, kinematic, static := object{body.Dynamic, ball}, object{body.Kinematic, ball}, object{body.Static, ball}
	for name, c := range map[string]struct {
		a, b          object
		free, jointed bool // whether they collide, without a joint and with one
	}{
		"two dynamic":            {dynamic, dynamic, true, false},
		"dynamic and static":     {dynamic, static, true, false},
		"dynamic and kinematic":  {dynamic, kinematic, true, false},
		"two kinematic":          {kinematic, kinematic, false, false},
		"kinematic and static":   {kinematic, static, false, false},
		"a sensor and kinematic": {object{body.Static, sensor}, kinematic, true, true},
		"a sensor and dynamic":   {object{body.Dynamic, sensor}, dynamic, true, true},
		"a sensor and static":    {object{body.Static, sensor}, static, false, false},
		"two sensors":            {object{body.Dynamic, sensor}, object{body.Dynamic, sensor}, false, false},
		"tiles and kinematic":    {object{body.Static, tiles}, kinematic, true, false},
		"two tile maps":          {object{body.Static, tiles}, object{body.Kinematic, tiles}, false, false},
		"an ignored layer":       {filtered(collider.Filter{In: 1, Ignore: 6}), filtered(collider.Filter{In: 2}), false, false},
		"another layer":          {filtered(collider.Filter{In: 1, Ignore: 4}), filtered(collider.Filter{In: 2}), true, false},
		"one group":              {filtered(collider.Filter{Group: -3}), filtered(collider.Filter{Group: -3}), false, false},
		"two groups":             {filtered(collider.Filter{Group: 3}), filtered(collider.Filter{Group: 4}), true, false},
	} {
		r := newRig()
		a, b := r.add(c.a.kind, c.a.def, body.State{}), r.add(c.b.kind, c.b.def, body.State{})
		for joints, want := range []bool{c.free, c.jointed} {
			r.Exempt.Set(r.Body[a], r.Body[b], int32(joints))
			if r.CanCollide(a, b) != want || r.CanCollide(b, a) != want {
				t.Errorf("%s, with %d joints: CanCollide is not %v both ways", name, joints, want)
			}
		}
	}
}

func TestATileMapComesFirstAndOtherwiseTheOlder(t *testing.T) {
	r := newRig()
	removed, older := r.add(body.Static, ball, body.State{}), r.add(body.Dynamic, ball, body.State{})
	r.Remove(removed)
	newer := r.add(body.Dynamic, collider.Def{Shape: dumbbell(t)}, body.State{}) // It takes the lower id.
	tiles := r.add(body.Static, collider.Def{Tiles: twoTiles{}}, body.State{})
	for _, want := range [][2]collider.ID{{older, newer}, {tiles, older}, {tiles, newer}} {
		for i := range 2 {
			first, second := r.Ordered(want[i], want[1-i])
			if [2]collider.ID{first, second} != want {
				t.Errorf("the order is %d, %d; want %v", first, second, want)
			}
		}
	}
}

func TestABodyListsItsCollidersAsTheyComeAndGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	r := newRig()
	want := map[body.ID][]collider.ID{}
	for range 3 {
		id := r.add(body.Dynamic, ball, body.State{})
		want[r.Body[id]] = []collider.ID{id}
	}
	for step := range 500 {
		of := 1 + random.Int32N(3)
		if len(want[of]) > 0 && random.IntN(2) == 0 {
			i := random.IntN(len(want[of]))
			r.Remove(want[of][i])
			want[of] = slices.Delete(want[of], i, i+1)
		} else {
			want[of] = append(want[of], r.addTo(of, ball, body.State{}))
		}
		slices.Sort(want[of])
		got := slices.Sorted(r.OfBody(of))
		if !slices.Equal(got, want[of]) || r.Check() != nil || len(got) > 1 && r.CanCollide(got[0], got[1]) {
			t.Fatalf("step %d: body %d has %v, want %v; the fault is %v", step, of, got, want[of], r.Check())
		}
	}
}

func TestAnEditIsFlaggedForExactlyTheNextTick(t *testing.T) {
	r := newRig()
	moved, changed, removed := r.add(body.Static, ball, body.State{}), r.add(body.Static, ball, body.State{}), r.add(body.Static, ball, body.State{})
	r.MarkEdited(moved, collider.Teleported)
	r.MarkEdited(moved, 0)
	r.MarkEdited(changed, 0)
	r.MarkEdited(removed, 0)
	r.Remove(removed)
	if r.Is(moved, collider.Edited) || r.Pending(moved) != collider.Edited|collider.Teleported {
		t.Error("the edit does not wait for the tick")
	}
	r.BeginTick()
	if !slices.Equal(r.Edited, []collider.ID{moved, changed}) || !r.Is(moved, collider.Teleported) || r.Is(changed, collider.Teleported) || !r.Is(changed, collider.Edited) {
		t.Errorf("%v are edited, and the flags are %b", r.Edited, r.Flags)
	}
	r.MarkEdited(changed, 0)
	r.ForgetEdits()
	r.BeginTick()
	if len(r.Edited) != 0 || r.Is(moved, collider.Edited|collider.Teleported) || r.Is(changed, collider.Edited) {
		t.Errorf("%v are still edited", r.Edited)
	}
}

func TestTilesInheritWhatTheyDoNotSetThemselves(t *testing.T) {
	def := collider.Def{Tiles: twoTiles{}, Side: vec(0, -1), Material: physics.Material{Friction: 0.3}}
	children := def.Children(def.Tiles.Bounds(), make([]collider.Child, 1))
	kept, plain, own := children[0], children[1], children[2]
	if kept.OneWay() || plain.Side != def.Side || plain.Sensor || plain.Material != def.Material || own.Side != vec(1, 0) || !own.Sensor {
		t.Errorf("the children are %+v", children)
	}
	def.Sensor = true
	if !def.Children(def.Tiles.Bounds(), nil)[0].Sensor {
		t.Error("a tile of a sensor is solid")
	}
}

func TestBoundsAndChildrenHoldAColliderAllAlongItsPath(t *testing.T) {
	const tick = 1.0 / 60
	random := rand.New(rand.NewPCG(1, 3))
	within := func(size float64) float64 { return size * (2*random.Float64() - 1) }
	shapes := []physics.Shape{physics.Circle(5).Offset(2, 1), physics.Box(30, 4).Offset(9, 0), physics.Capsule(20, 6), dumbbell(t)}
	for try := range 400 {
		r := newRig()
		kind := body.Kind(try / len(shapes) % 3)
		state := body.State{Position: vec(within(500), within(500)), Angle: within(3)}
		if kind != body.Static {
			state.Velocity, state.Spin = vec(within(900), within(900)), within(200)*random.Float64()*random.Float64()
		}
		shape := shapes[try%len(shapes)]
		id := r.add(kind, collider.Def{Shape: shape}, state)
		carrier := r.Carrier(id)
		path := physics.Motion{Position: state.Position, Angle: state.Angle}
		if kind != body.Static {
			path = r.bodies.StatePath(carrier)
			r.bodies.Motion[carrier].SetTravel(path.Travel(tick), math.Abs(state.Spin)*tick)
		}
		r.Enclose(id)
		if r.Frame(id).Position != state.Position || r.Angle(id) != state.Angle {
			t.Fatalf("try %d: the frame is %+v, want %+v", try, r.Frame(id), state)
		}
		for k := range 11 {
			then := path.After(tick * float64(k) / 10)
			for i := range shape.NumParts() {
				child := r.Of(id).Part(i)
				box := child.Shape.Bounds(then.Pose())
				padded := box.Inflate(lengths.Pad - 1e-9)
				framed := child.Shape.Bounds(r.FrameAt(id, body.Pose{Center: then.Position, Angle: then.Angle}))
				if !r.Bounds[id].ContainsBounds(padded) || !r.ChildBounds(id, &child).ContainsBounds(padded) || framed.Center().Distance(box.Center()) > 1e-9 {
					t.Fatalf("try %d: part %d is at %v, outside %v or %v, or its frame puts it at %v", try, i, box, r.Bounds[id], r.ChildBounds(id, &child), framed)
				}
				corner := then.Pose().ToWorld(child.Shape.Vertex(0))
				if !slices.Contains(r.ChildrenNear(id, physics.Bounds{Min: corner, Max: corner}, nil), child) {
					t.Fatalf("try %d: part %d is not near its own corner", try, i)
				}
			}
		}
	}
}

func TestAChildPathFollowsItsOffsetInTheCarrier(t *testing.T) {
	offset := vec(24, 8)
	for _, state := range []body.State{{Position: vec(5, 6), Angle: 1}, {Angle: 1, Velocity: vec(3, 4)}, {Angle: 1, Velocity: vec(3, 4), Spin: 2}} {
		r := newRig()
		kind := body.Kinematic
		if state.Velocity == vec(0, 0) {
			kind = body.Static
		}
		id := r.add(kind, collider.Def{Tiles: twoTiles{}}, state)
		carrier := r.bodies.StatePath(r.Carrier(id))
		got := r.ChildPath(id, offset, &carrier).After(0.5).Pose().Position
		want := state.Position.AddScaled(state.Velocity, 0.5).Add(offset.Rotate(state.Angle + 0.5*state.Spin))
		if got.Distance(want) > 1e-12 {
			t.Errorf("%+v: the child is at %v, want %v", state, got, want)
		}
	}
}

func TestCheckNamesEachFault(t *testing.T) {
	const first, second, free = 1, 2, 3
	for want, corrupt := range map[string]func(*rig){
		"the free collider 3":        func(r *rig) { r.Flags[free] = collider.Moving },
		"collider 1 has no shape":    func(r *rig) { r.Define(first, &collider.Def{}, &body.State{}) },
		"its body has the status":    func(r *rig) { r.Flags[first] |= collider.Moving },
		"not in the list of its":     func(r *rig) { r.Body[first] = r.Body[second] },
		"teleported, but not edited": func(r *rig) { r.Flags[second] |= collider.Teleported },
		"3 ids are in use":           func(r *rig) { r.Add(body.Identity{}) },
	} {
		r := newRig()
		for range 3 {
			r.add(body.Dynamic, ball, body.State{})
		}
		r.Remove(free)
		sound := r.Check()
		corrupt(r)
		if sound != nil || !strings.Contains(fmt.Sprint(r.Check()), want) {
			t.Errorf("the fault is %v before and %v after, want %q", sound, r.Check(), want)
		}
	}
}
