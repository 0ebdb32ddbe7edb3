package netplay

// Rollback: a peer guesses the other's input, and goes back when a guess was wrong.

import (
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/systems"
)

// window is how many ticks a peer remembers. It is more than the link can make it wait for an answer.
const window = 4 * (maxDelay + jitter + maxLostInARow)

// frame is what a peer remembers of one tick.
type frame struct {
	before     systems.Checkpoint
	hash       uint64 // of before
	own, other input  // other is a guess until it has been heard
	wentBack   int    // how many ticks were played again before this one
}

type peer struct {
	*game
	team     int
	from, to *link

	frames    [window]frame
	heard     int   // how many of the other's inputs have arrived
	latest    input // the last of those, which is the guess for all that follow
	confirmed int   // how many of its own inputs the other is known to have
	wrong     int   // the first tick that was played with a wrong guess, or else the present one
	rollbacks int
}

func (p *peer) frame(tick int) *frame { return &p.frames[tick%window] }

// begin corrects the past by what has arrived, and prepares the stage's next tick.
func (p *peer) begin(own input) {
	now := p.Ticks
	p.wrong = now
	p.from.receive(now, p.hear)
	if p.wrong < now {
		p.rollbacks++
		scene.Must(p.frame(p.wrong).before.Restore(p.World, kept...))
		for tick := p.wrong; tick < now; tick++ {
			p.prepare(tick)
			runPhysics(p.ECS)
			p.score()
		}
	}
	p.frame(now).own, p.frame(now).wentBack = own, now-p.wrong
	p.prepare(now)

	out := packet{first: p.confirmed, heard: p.heard}
	for tick := p.confirmed; tick <= now; tick++ {
		out.inputs = append(out.inputs, p.frame(tick).own)
	}
	p.to.send(out, now)
}

func (p *peer) hear(in packet) {
	p.confirmed = max(p.confirmed, in.heard)
	for ; p.heard < in.first+len(in.inputs); p.heard++ {
		f := p.frame(p.heard)
		p.latest = in.inputs[p.heard-in.first]
		if f.other != p.latest {
			f.other, p.wrong = p.latest, min(p.wrong, p.heard)
		}
	}
}

// prepare saves the state before a tick, and applies both inputs.
func (p *peer) prepare(tick int) {
	f := p.frame(tick)
	if err := f.before.Save(p.World, kept...); err != nil {
		panic(err) // the kept components are the scene's own
	}
	f.hash = scene.Must(systems.HashKept(p.World, kept...))
	if tick >= p.heard {
		f.other = p.latest
	}
	p.steer(p.team, f.own)
	p.steer(1-p.team, f.other)
}

// runPhysics is one tick of what Install adds. A game would call Update, but a stage counts those as new ticks.
func runPhysics(game *ecs.ECS) {
	for _, system := range [...]ecs.System{
		systems.Characters, systems.Gravity, systems.Integrate, systems.Broadphase, systems.Narrowphase, systems.Rewind, systems.Resolve,
	} {
		system(game)
	}
}
