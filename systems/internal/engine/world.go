// Package engine is the simulation, apart from any ECS. A tick is the methods
// Integrate, Broadphase, Narrowphase, Rewind and Resolve of [World], in that order.
//
// Two bodies whose boxes in the index overlap are a pair. While their swept
// boxes overlap they have a link, with a contact for each two of their convex
// pieces that may meet. A contact is held, by the contact solver, or watched, by
// the queue of impacts. A body with a held contact is supported, and moves in
// sub-steps; any other follows its parabola in closed form.
//
// In a pile, few contacts are read in a tick. The held ones are residents, which
// the solver keeps (resident.go), and those that stay apart are idle (idle.go).
//
// No result depends on where anything is stored, on the boxes in the index or on
// the number of workers: whatever has an order follows the keys of the contacts.
package engine

import (
	"sync/atomic"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/crew"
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
	// Publish is told of the bodies whose State a stage has set. Workers may call it at once, for different bodies.
	Publish func([]*Body)

	Tick    uint64       // how many ticks have begun
	Gravity physics.Vec2 // of the last tick to begin
	Counts  Counts

	nextSerial uint64
	dt         float64

	// Bodies. The slices that are indexed by ID keep what the broadphase scans dense.
	bodyPool    pool.Pool[Body]
	detailsPool pool.Pool[details]
	bodies      []*Body          // by ID; nil where free
	boxes       []physics.Bounds // by ID: holds the body through this tick
	fats        []physics.Bounds // by ID: its box in the index, which holds the other
	escaped     []byte           // by ID: 1 if the index is yet to be told of that
	status      []status         // by ID
	paces       []byte           // by ID
	holds       []uint32         // by ID: what Narrowphase has yet to add to Body.holds
	degrees     []uint32         // by ID, if it moves: how many boxes its own overlaps
	slots       []int32          // by ID: Body.slot
	freeIDs     []int32
	awake       []*Body
	awakeIDs    []int32     // of awake
	halted      atomic.Bool // some of those are at rest after all
	anyRoused   atomic.Bool // some may have that status
	relist      bool        // awake and awakeIDs are not the lively bodies
	sleepers    bool        // some body may be asleep
	characters  []*Body     // in order of creation
	edited      []*Body     // since the last tick began
	stirred     []*Body     // what edited was when this tick began
	waking      []*Body
	changed     []*Body // whose State must be set or published again

	// Pairs and links.
	grid      *spatial.Grid
	fixtures  *spatial.Fixtures
	pairs     []spatial.Pair
	scan      spatial.Scan
	finders   [6]finder
	dormant   int     // pairs[:dormant] have no busy body
	refitted  []int32 // the bodies whose pairs are out of date
	near      []nearPair
	thronged  bool // degrees is filled
	bypassing bool // some body is bypassed
	linkPool  pool.Pool[link]
	links     spatial.Table[link]

	// Contacts.
	contactPool pool.Pool[contact]
	active      []*contact // with a busy body; in order of key as far as sorted
	sorted      int
	residents   [][]*contact // by hall, as their lanes are; not in active
	idling      []*contact   // nor are these
	idlers      []idler      // of idling
	fresh       []*contact   // to be judged and join active

	crew crew.Crew
	jobs jobs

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
	held        []*contact    // held[:placed] are in the solver
	heldPairs   []solver.Pair // of held, by ID until they are placed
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
	seated      []*Body // solved, as the residents last saw it
	carriers    []*Body // the kinematic ones among those
	deflected   []*Body // solved, and hit in this sub-step
	parked      []parked
	switchedOff [][2]int32  // the IDs of the pairs that the game has disabled
	stopped     int         // Rewind has pulled back supported[:stopped]
	odd         atomic.Bool // some contact that was just placed is a ghost, resists rolling or is lopsided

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
	ids, order               []int32
	piecesA, piecesB         []Piece
	neighbours               []surface.Part
	batch                    []*contact
	again, candidates        []*contact
	members, shoved          []*Body
	reported                 []*contact
	listed                   [][2]*Body
	verdicts                 []verdict
	judging                  []*contact
	squeezes                 []squeeze
	roomFor, roomForContacts int // see makeRoom
	touched                  []firstTouch
	outcomes                 []byte
	keys                     []keyed
	lanes                    []solver.Lane
}

// Counts says how much there was to do in the last tick.
type Counts struct{ Bodies, Awake, Pairs, Contacts, Impacts, Parked int }

// New returns an empty world with the given units to a metre.
func New(unitsPerMeter float64) *World {
	lengths := tuning.For(unitsPerMeter)
	w := &World{Lengths: lengths, Rules: surface.NewRules(lengths), grid: spatial.NewGrid(lengths.Cell), fixtures: spatial.NewFixtures(lengths.Cell)}
	w.ground.details = &details{}
	w.bindJobs()
	return w
}

// Bodies returns every body by its ID, with nil for the IDs that are free.
func (w *World) Bodies() []*Body { return w.bodies }

// Search appends the ID of each body that may overlap box, in no fixed order.
func (w *World) Search(box physics.Bounds, dst []int32) []int32 {
	return w.fixtures.Query(box, w.grid.Query(box, dst))
}
