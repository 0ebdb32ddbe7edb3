// Package engine is the simulation, apart from any ECS. A tick is the methods
// Integrate, Broadphase, Narrowphase, Rewind and Resolve of [World], in that order.
//
// Two bodies whose boxes in the index overlap have a link. While their swept
// boxes overlap, each pair of their convex pieces has a contact. A contact is
// held, by the contact solver, or watched, by the queue of impacts. A body with
// a held contact is supported, and moves in sub-steps; any other follows its
// parabola in closed form.
//
// No result depends on where anything is stored, or on which links exist
// without contacts: whatever has an order follows the keys of the contacts.
package engine

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/pool"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/spatial"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// World is one simulation.
type World struct {
	Lengths  tuning.Lengths
	Rules    surface.Rules
	NoSleep  bool
	Steering bool // characters are controlled in this tick
	Workers  int  // the most goroutines to use; 0 means one for each core

	Tick    uint64       // how many ticks have begun
	Gravity physics.Vec2 // of the last tick to begin
	Counts  Counts

	nextSerial uint64
	dt         float64

	// Bodies. The slices that are indexed by ID keep what the broadphase scans dense.
	bodyPool   pool.Pool[Body]
	bodies     []*Body          // by ID; nil where free
	boxes      []physics.Bounds // by ID: holds the body through this tick
	fats       []physics.Bounds // by ID: its box in the index, which holds the other
	busy       []bool           // by ID: awake, or edited before this tick
	freeIDs    []int32
	movers     []*Body // all that are not static
	awake      []*Body
	characters []*Body // in order of creation
	edited     []*Body // since the last tick began
	stirred    []*Body // what edited was when this tick began
	waking     []*Body
	changed    []*Body // whose State is not what Integrate made it

	// Links.
	grid     *spatial.Grid
	tree     spatial.Tree
	linkPool pool.Pool[link]
	links    []linkEntry
	refitted []int32 // the bodies whose links are out of date
	near     []*link // those that may need contacts
	marks    []uint32
	mark     uint32

	// Contacts.
	contactPool pool.Pool[contact]
	active      []*contact // with a busy body; in order of key as far as sorted
	sorted      int
	fresh       []*contact // to be judged and join active

	jointState
	tickState
	scratch
	Query queryState
	senses

	transitions []transition
	pending     []Event
	events      []Event
}

// tickState lasts from Narrowphase to the end of Resolve.
type tickState struct {
	held        []*contact // held[:placed] are in the solver
	placed      int
	watched     []*contact
	sensors     []*contact
	restless    []*contact // held, and moving too much for one manifold to last the tick
	unsure      []*contact // to be judged again when the sub-step ends
	rollers     []*contact
	stuck       []*contact // born overlapping
	nearby      []nearby
	supported   []*Body
	solved      []*Body // by index in the solver
	carriers    []*Body // the kinematic ones among those
	deflected   []*Body // solved, and hit in this sub-step
	parked      []parked
	switchedOff []*link

	solver  solver.Solver
	queue   impact.Queue[*contact]
	cluster impact.Cluster

	step        uint32  // counts sub-steps for ever
	h           float64 // the length of one
	from, until float64 // the present one
	work        int
}

// scratch is memory that is kept only to be used again.
type scratch struct {
	ids, order        []int32
	piecesA, piecesB  []Piece
	neighbours        []surface.Part
	merged, batch     []*contact
	again, candidates []*contact
	members, shoved   []*Body
	reported          []*contact
	listedLinks       []*link
	pairs             []solver.Pair
	lanes             []solver.Lane
}

// Counts says how much there was to do in the last tick.
type Counts struct{ Bodies, Awake, Pairs, Contacts, Impacts, Parked int }

// New returns an empty world with the given units to a metre.
func New(unitsPerMeter float64) *World {
	lengths := tuning.For(unitsPerMeter)
	return &World{Lengths: lengths, Rules: surface.NewRules(lengths), grid: spatial.NewGrid(lengths.Cell)}
}

// Bodies returns every body by its ID, with nil for the IDs that are free.
func (w *World) Bodies() []*Body { return w.bodies }

// Search appends the ID of each body that may overlap box, in no fixed order.
func (w *World) Search(box physics.Bounds, dst []int32) []int32 {
	return w.tree.Query(box, w.grid.Query(box, dst))
}
