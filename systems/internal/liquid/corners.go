package liquid

// How much each of several surfaces counts for a particle that is near them all.
//
// A surface counts as far as it stands out from a nearer one, so the next tile of a floor does not count at all. For a
// ratio r of their distances and a cosine c between their normals, the farther one's share is
//
//	(1 - c)·t²(2 - t), where t = (1 - c·r)/(1 - c)
//
// t is 1 where both are as near, and 0 where the farther one's point lies on the nearer one's plane. The force must
// include the gradient of the share, which must have no kink. Otherwise the liquid in a corner would boil.

import (
	"github.com/tendon2d/tendon/systems/internal/liquid/sph"
	"github.com/tendon2d/tendon/systems/internal/particle"
)

// portion is how much of a surface counts, as in [sph.Wall].
type portion struct{ share, steepening float64 }

// overlap is a share, with its derivatives.
type overlap struct{ share, byRatio, byCosine float64 }

func overlapOf(ratio, cosine float64) overlap {
	switch {
	case cosine <= 0:
		return overlap{share: 1}
	case cosine > parallelCosine || cosine*ratio >= 1:
		return overlap{}
	}
	t := (1 - float64(cosine*ratio)) / (1 - cosine)
	value, slope := float64(t*t*(2-t)), float64(t*(4-float64(3*t)))
	return overlap{(1 - cosine) * value, -cosine * slope, float64(slope*(t-ratio)) - value}
}

// apportion sets the portion of the last of some surfaces, which are in order of distance.
func (s *store) apportion(touches []particle.Touch, size float64) {
	last := len(touches) - 1
	own, least := &touches[last], float64(solidRadius*size/2)
	o, hider := overlap{share: 1}, 0
	for k, nearer := range touches[:last] {
		next := overlapOf(max(own.Distance, least)/max(nearer.Distance, least), own.Normal.Dot(nearer.Normal))
		if next.share < o.share && !s.scene.Obstacles[nearer.Obstacle].OneWay() {
			o, hider = next, k
		}
	}
	s.portions[last] = portion{share: o.share}
	nearer, obstacle := &touches[hider], &s.scene.Obstacles[own.Obstacle]
	if o.byRatio == 0 || nearer.Distance <= least || obstacle.OneWay() {
		return
	}
	wall := sph.Wall{Distance: own.Distance, Radius: s.scene.Carriers[obstacle.Carrier].Radius}
	nearness, cosine := wall.Nearness(size), own.Normal.Dot(nearer.Normal)
	ownBend, nearerBend, byDistance := s.scene.Curvature(own), s.scene.Curvature(nearer), o.byRatio/nearer.Distance
	// These are the parts of the share's gradient along the two normals.
	alongOwn := byDistance + float64(o.byCosine*(nearerBend-float64(cosine*ownBend)))
	alongNearer := float64(o.byCosine*(ownBend-float64(cosine*nearerBend))) - byDistance*own.Distance/nearer.Distance
	s.portions[last].steepening = -nearness * alongOwn
	s.portions[hider].steepening -= float64(nearness * alongNearer)
}
