package liquid

// Dividing the particles into patches, each of which shares one search of the rigid world.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/liquid/sph"
	"github.com/tendon2d/tendon/systems/internal/particle"
	"github.com/tendon2d/tendon/systems/internal/table"
)

type patching struct {
	patches []patch
	members []int32 // the particles, patch by patch
	patchOf []int32 // by particle
	open    []int32 // by liquid: its latest patch, or -1
}

// patch is the particles of one liquid in a short length of one of the solver's strips.
type patch struct {
	region       particle.Region
	box          physics.Bounds // holds their expected paths, and all that they can feel from there
	liquid       int32
	first, count int32 // of its members
	strip        uint64
	left         float64
	// allowance is how far the region's obstacles may move before all its particles are looked at again, and travel how far they have.
	allowance, travel float64
	stepTravel        float64 // how far they have in the present step
}

func (s *store) membersOf(p *patch) []int32 { return s.members[p.first : p.first+p.count] }

// findPatches divides the solver's particles for a round of some seconds.
func (s *store) findPatches(seconds float64) {
	particles := s.solver.Particles
	s.patches, s.patchOf, s.open = s.patches[:0], table.Resize(s.patchOf, len(particles)), table.Resize(s.open, len(s.liquids))
	for i := range s.open {
		s.open[i] = -1
	}
	for i := range particles {
		at, strip := &particles[i], s.solver.Strip(i)
		end := at.Position.AddScaled(at.Velocity, seconds)
		k, middle := s.open[at.Material], (at.Position.X+end.X)/2
		if k < 0 || s.patches[k].strip != strip || middle > s.patches[k].left+float64(patchWidth*s.largest) {
			k = int32(len(s.patches))
			s.open[at.Material] = k
			s.patches = append(s.patches, patch{box: pointBox(at.Position), liquid: at.Material, strip: strip, left: middle})
		}
		p := &s.patches[k]
		include(&p.box, at.Position)
		include(&p.box, end)
		p.count++
		s.patchOf[i] = k
	}

	var first int32
	for k := range s.patches {
		p := &s.patches[k]
		p.box = p.box.Inflate(float64(patchMargin * s.liquids[p.liquid].Size))
		p.first = first
		first += p.count
		p.count = 0
	}
	s.members = table.Resize(s.members, len(particles))
	for i, k := range s.patchOf {
		p := &s.patches[k]
		s.members[p.first+p.count] = int32(i)
		p.count++
	}
}

// lookRound finds the obstacles of each patch, for a round of some seconds.
func (s *store) lookRound(seconds float64) {
	for k := range s.patches {
		p := &s.patches[k]
		s.scene.Look(&p.region, p.box, s.liquids[p.liquid].filter)
		if speed := s.scene.Speed(&p.region); speed > 0 {
			p.allowance = float64(speed*seconds) + float64(leastAllowance*s.liquids[p.liquid].Size)
		}
	}
}

// disc returns what a liquid's particles have in common for the scene.
func (l *liquid) disc() particle.Particle {
	return particle.Particle{Radius: float64(solidRadius * l.Size), Reach: float64(sph.WallReach * l.Size), InvMass: 1 / l.Mass()}
}
