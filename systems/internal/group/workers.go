package group

// Sharing the groups and the blocks between workers. No two move the same body, so their order changes nothing.

import (
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/parallel"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// jobs are bound once, so that running one allocates nothing.
type jobs struct {
	workers                        *parallel.Pool
	groupsJob, blocksJob, placeJob parallel.Job
	predictJob, flightsJob         parallel.Job
	entered                        []body.ID            // what predictJob takes
	groupStage                     func(*Phase, *group) // what groupsJob does
	blockStage                     func(*Phase, *block)
	chunk                          int              // how many groups a worker takes at a time
	scratch                        []direct.Scratch // for each chunk
}

// eachGroup takes the groups through a stage.
func (p *Phase) eachGroup(stage func(*Phase, *group)) {
	if len(p.groups) == 0 {
		return
	}
	chunks := 1
	if len(p.list) >= tuning.SharedConstraints {
		chunks += tuning.ChunksPerWorker * (p.workers.Size() - 1)
	}
	table.Extend(&p.scratch, chunks)
	p.groupStage, p.chunk = stage, (len(p.groups)+chunks-1)/chunks
	p.workers.Run(len(p.groups), p.chunk, p.groupsJob)
}

func (p *Phase) runGroups(from, to int) {
	for i := from; i < to; i++ {
		p.groups[i].Scratch = &p.scratch[from/p.chunk]
		p.groupStage(p, &p.groups[i])
	}
}

// eachBlock takes the blocks through a stage. Only the mesh's has immovable bodies, so workers share the others.
func (p *Phase) eachBlock(stage func(*Phase, *block)) {
	if len(p.revolutes) == 0 {
		return
	}
	stage(p, &p.blocks[0])
	p.bodies.Steps.Now[body.World] = kernel.Body{} // Otherwise an overflow in one mesh would spread through the world's body to all others.
	p.blockStage = stage
	p.workers.Run(len(p.blocks)-1, 1, p.blocksJob)
}

func (p *Phase) runBlocks(from, to int) {
	for i := from; i < to; i++ {
		p.blockStage(p, &p.blocks[1+i])
	}
}
