package ccd

// Impacts that break things. The impact is first tried with no bounce. Its impulses grow in proportion as the approach
// is stopped, so if a piece would bear more than its strength, all the bodies get the share at which it reaches that.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// strain is what one breakable piece bears in the cluster that has been tried.
type strain struct {
	contact.Piece
	contact.Burden
	strength float64
	// Its hardest pressed contact, by its place in the cluster, and its side of that.
	hardest, side int
}

// share returns the share of the impact that the piece can bear. It is more than 1 if it can bear all.
func (s *strain) share() float64 { return s.strength / s.Impulse() }

// breakWeakest breaks, in turn, each piece that cannot stop the impact of a contact, until one of its own has broken or the rest hold.
// It keeps p.paths and the closing speed of m up to date, and returns the impulse that the contact has taken meanwhile.
func (p *Phase) breakWeakest(id contact.ID, m *manifold.Manifold, t float64, effort effort) (taken float64) {
	contacts := p.in.Contacts
	for m.Closing > 0 && !contacts.Rows[id].Skipped() {
		share, breaks := p.try(id, m, t, effort)
		if !breaks {
			break
		}
		p.Impacts++
		taken += float64(share * p.problem.Contacts[0].Impulse())
		p.announceBreaks(id, m, t, share)
		p.applyCluster(t, share)
		p.predictAgain(t, p.members...)
		contacts.PathsAt(&p.paths, id, t)
		m.Closing = m.ClosingSpeed(&p.paths[0], &p.paths[1], p.touchingDepth(m))
	}
	return taken
}

// try solves an impact with no bounce, and changes no body. If something breaks, it returns the share of the impact at which the first piece does.
func (p *Phase) try(id contact.ID, m *manifold.Manifold, t float64, effort effort) (share float64, breaks bool) {
	contacts, problem := p.in.Contacts, &p.problem
	neighbours := effort == exactly && p.needsCluster(contacts.Rows[id].Bodies, m)
	if !neighbours && !contacts.Rows[id].Fragile() {
		return 0, false
	}
	p.gatherCluster(id, m, t, tuning.BouncyBodies, true, neighbours)
	p.leaveCluster()
	share = 1
	if slices.ContainsFunc(p.gathered, func(id contact.ID) bool { return contacts.Rows[id].Fragile() }) {
		for i := range p.joints {
			problem.Joints = append(problem.Joints, &p.joints[i].Constraint)
		}
		tolerance := float64(tuning.BouncyTolerance * m.Closing)
		problem.Solve(0, impact.Accuracy{
			Passes: min(tuning.BouncyPasses, 1+tuning.ImpactWork/len(problem.Contacts)), Refinements: tuning.BouncyRefinements, Tolerance: tolerance, Enough: tolerance,
		})
		p.work += problem.Work
		p.listStrains()
		for i := range p.strains {
			share = min(share, p.strains[i].share())
		}
	}
	breaks = share < 1
	for i := range p.joints { // the joints carry what is applied, which may be nothing
		for k := range p.joints[i].Used() {
			if row := &p.joints[i].Rows[k]; breaks {
				row.Impulse *= share
			} else {
				row.Impulse = 0
			}
		}
	}
	p.loadJoints()
	return share, breaks
}

// listStrains sums the impulses of the solved cluster on each of its pieces.
func (p *Phase) listStrains() {
	contacts, solved := p.in.Contacts, p.problem.Contacts
	p.strains = p.strains[:0]
	for i, id := range p.gathered {
		for side := 0; side < 2 && contacts.Rows[id].Fragile() && solved[i].Impulse() > 0; side++ {
			piece, strength := contacts.PieceOf(id, side)
			at := slices.IndexFunc(p.strains, func(s strain) bool { return s.Piece == piece })
			if at < 0 {
				at = len(p.strains)
				p.strains = append(p.strains, strain{Piece: piece, strength: strength, hardest: i, side: side})
			}
			s := &p.strains[at]
			s.Add(solved[i].Impulse(), solved[i].Normal.Scale(float64(2*side-1)))
			if solved[i].Impulse() > solved[s.hardest].Impulse() {
				s.hardest, s.side = i, side
			}
		}
	}
}

// announceBreaks breaks the pieces that reach their strength at a share of the impact of a contact, whose manifold is m.
func (p *Phase) announceBreaks(struck contact.ID, m *manifold.Manifold, t, share float64) {
	contacts := p.in.Contacts
	for i := range p.strains {
		s := &p.strains[i]
		if !(s.share() <= share*(1+tuning.BreakTie)) {
			continue
		}
		id, own := p.gathered[s.hardest], *m
		var paths contact.Paths
		contacts.PathsAt(&paths, id, t)
		if id != struck {
			contacts.Load(id, &own)
		}
		point := contacts.Middle(id, &own, paths.Poses(), p.in.Lengths.Touch)
		contacts.Break(id, s.side, contact.Moment{Time: t, Point: point, Normal: own.Normal, Speed: m.Closing, Impulse: s.strength})
	}
}

// passThrough gives a contact that has broken in its impact the events of a bounce.
func (p *Phase) passThrough(id contact.ID, at contact.Moment) {
	if !p.in.Contacts.Rows[id].Touches() {
		p.in.Contacts.SetTouching(id, true, at)
	}
	p.in.Contacts.SetTouching(id, false, contact.Moment{Time: at.Time, Point: at.Point, Normal: at.Normal})
}
