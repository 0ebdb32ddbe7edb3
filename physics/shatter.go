package physics

// Breaking a shape into the cells of a Voronoi diagram.

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/tendon2d/tendon/physics/internal/polygon"
)

// MaxShards is the most shards that [Shatter] makes.
const MaxShards = 1024

// Shatter breaks shape into count shards, which are smaller near a point, and returns them
// as [Subtract] does. No material is lost. A concave shape may give more than count, as a
// shard may fall into several pieces. The same seed gives the same shards on every machine.
func Shatter(shape Shape, point Vec2, count int, seed uint64) ([]Shape, error) {
	if err := checkOperands("Shatter", shape); err != nil {
		return nil, err
	}
	if err := checkPoints("Shatter", []Vec2{point}); err != nil {
		return nil, err
	}
	if count < 1 || count > MaxShards {
		return nil, fmt.Errorf("physics: Shatter: %d shards, and the count must be from 1 to %d", count, MaxShards)
	}
	solid, err := overlayParts(shape.allParts(), nil, polygon.Union)
	if err != nil {
		return nil, named("Shatter", err)
	}
	if count == 1 || len(solid) == 0 {
		return shape.pieces(), nil
	}
	set, sites := sortedSet(solid), shardSites(solid, point, count, seed)
	var shards []Shape
	for i := range sites {
		cell, box := voronoiCell(sites, i, set.root.bounds)
		var near []Shape
		set.root.visit(&box, 0, func(_ int, part Shape) bool {
			near = append(near, part)
			return true
		})
		var overlay polygon.Overlay
		addParts(&overlay, polygon.Subject, near)
		overlay.Add(polygon.Clip, ringOf(cell))
		rings, err := overlay.Rings(polygon.Intersection)
		if err != nil {
			return nil, named("Shatter", err)
		}
		parts, err := partsOf(rings)
		if err != nil {
			return nil, named("Shatter", err)
		}
		shards = append(shards, piecesOf(parts)...)
	}
	sortPieces(shards)
	return shards, nil
}

// shardSites returns up to count different points inside some polygons, closer together near a point. Each is the
// best of several random tries: the one that has most room, measured against its distance from that point.
func shardSites(parts []Shape, point Vec2, count int, seed uint64) []Vec2 {
	const tries = 8
	source := rand.NewPCG(seed, 0) // its numbers are fixed by its definition, unlike those of a Rand's methods
	random := func() float64 { return float64(float64(source.Uint64()>>11) * 0x1p-53) }
	var triangles [][3]Vec2
	var areas []float64 // of each triangle and all before it, doubled
	total, box := 0.0, parts[0].g.bounds
	for _, part := range parts {
		v := part.g.vertices
		for i := 2; i < len(v); i++ {
			total += v[i-1].Sub(v[0]).Cross(v[i].Sub(v[0]))
			triangles, areas = append(triangles, [3]Vec2{v[0], v[i-1], v[i]}), append(areas, total)
		}
		box = box.Union(part.g.bounds)
	}
	size := box.Size().Length()
	var sites []Vec2
	for range count {
		best, most := Vec2{}, 0.0
		for range tries {
			i, _ := slices.BinarySearch(areas, random()*total)
			t, u, v := triangles[i], random(), random()
			site := t[0].AddScaled(t[1].Sub(t[0]), min(u, v)).AddScaled(t[2].Sub(t[0]), 1-max(u, v))
			room := size
			for _, other := range sites {
				room = min(room, site.Distance(other))
			}
			if score := room / (site.Distance(point) + float64(size/16)); score > most {
				best, most = site, score
			}
		}
		if most > 0 {
			sites = append(sites, best)
		}
	}
	return sites
}

// voronoiCell returns the points in and round a box that are nearer to one site than to any other, and their bounds.
func voronoiCell(sites []Vec2, own int, box Bounds) (cell []Vec2, bounds Bounds) {
	box = box.Inflate(float64(box.Size().Length() / 16))
	cell = []Vec2{box.Min, {box.Max.X, box.Min.Y}, box.Max, {box.Min.X, box.Max.Y}}
	var kept []Vec2
	for _, other := range sites {
		middle, outward := sites[own].Lerp(other, 0.5), other.Sub(sites[own])
		kept = kept[:0]
		for i := range cell {
			_, a, b := corner(cell, i)
			beyondA, beyondB := outward.Dot(a.Sub(middle)), outward.Dot(b.Sub(middle))
			if beyondA <= 0 {
				kept = append(kept, a)
			}
			if beyondA < 0 && beyondB > 0 || beyondA > 0 && beyondB < 0 {
				kept = append(kept, a.AddScaled(b.Sub(a), beyondA/(beyondA-beyondB)))
			}
		}
		cell, kept = kept, cell
	}
	bounds = Bounds{sites[own], sites[own]}
	for _, p := range cell {
		bounds = bounds.Union(Bounds{p, p})
	}
	return cell, bounds
}
