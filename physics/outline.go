package physics

// Splitting a concave outline into convex parts: clip ears, then rejoin
// neighbours while they stay convex (Hertel and Mehlhorn).

import (
	"fmt"
	"slices"
)

// Outline returns the filled polygon through points, which may be concave and in
// either winding order. If the outline crosses or touches itself, Outline returns
// an error that says where.
func Outline(points ...Vec2) (Shape, error) {
	ring, err := simpleRing("Outline", points)
	if err != nil {
		return failed(err)
	}
	if len(ring) <= MaxVertices && reflexCorner(ring) < 0 {
		s := convex(0, ring...)
		return s, s.Err()
	}
	pieces, err := clipEars(ring)
	if err != nil {
		return failed(err)
	}
	var parts []Shape
	for _, piece := range rejoin(ring, pieces) {
		vertices := make([]Vec2, len(piece))
		for i, index := range piece {
			vertices[i] = ring[index]
		}
		parts = append(parts, convex(0, withoutStraights(vertices)...))
	}
	s := join(parts)
	return s, s.Err()
}

// clipEars returns triangles that fill ring, as indices into it.
func clipEars(ring []Vec2) ([][]int, error) {
	left := make([]int, len(ring))
	for i := range left {
		left[i] = i
	}
	var triangles [][]int
	for i, misses := 0, 0; len(left) > 2; i = (i + 1) % len(left) {
		a, b, c := corner(left, i)
		switch {
		case isEar(ring, left, a, b, c):
			triangles = append(triangles, []int{a, b, c})
		case misses > len(left) && turn(ring[a], ring[b], ring[c]) == 0: // a sliver with no area
		case misses > 2*len(left):
			return nil, fmt.Errorf("physics: Outline: the outline is too fine to split near %v", ring[b])
		default:
			misses++
			continue
		}
		left, misses = slices.Delete(left, i, i+1), 0
	}
	if len(triangles) == 0 {
		return nil, fmt.Errorf("physics: Outline: the outline has no area near %v", ring[0])
	}
	return triangles, nil
}

func isEar(ring []Vec2, left []int, a, b, c int) bool {
	p, q, r := ring[a], ring[b], ring[c]
	if turn(p, q, r) <= 0 || turn(q, r, p) <= 0 || turn(r, p, q) <= 0 {
		return false
	}
	box := BoundsFromCorners(p, q).Union(Bounds{r, r}).Inflate(MinSize)
	for _, i := range left {
		if v := ring[i]; box.Contains(v) && i != a && i != b && i != c &&
			turn(p, q, v) >= 0 && turn(q, r, v) >= 0 && turn(r, p, v) >= 0 {
			return false
		}
	}
	return true
}

// rejoin merges pieces across the cuts between them.
func rejoin(ring []Vec2, pieces [][]int) [][]int {
	const most = 16 // vertices to a part: collision time grows with their square
	owner := map[[2]int]int{}
	for p, piece := range pieces {
		for i := 0; i < len(piece); i++ {
			_, from, to := corner(piece, i)
			q, ok := owner[[2]int{to, from}]
			if !ok || len(piece)+len(pieces[q])-2 > most {
				continue
			}
			other := pieces[q]
			j := slices.Index(other, from)
			around := slices.Concat(other[j+1:], other[:j]) // ends with to
			merged := slices.Concat(piece[:i+1], around[:len(around)-1], piece[i+1:])
			if bendsOut(ring, merged) {
				piece, pieces[q] = merged, nil
				i += len(around) - 1
			}
		}
		pieces[p] = piece
		for i := range piece {
			_, from, to := corner(piece, i)
			owner[[2]int{from, to}] = p
		}
	}
	return slices.DeleteFunc(pieces, func(piece []int) bool { return piece == nil })
}

func bendsOut(ring []Vec2, piece []int) bool {
	for i := range piece {
		if a, b, c := corner(piece, i); turn(ring[a], ring[b], ring[c]) < 0 {
			return false
		}
	}
	return true
}
