package main

// The reports that run one job at a size and at ten times that. Its cost should grow about as fast.

import (
	"io"
	"slices"
)

// job is a scene that can be built at any size.
type job struct {
	unit  string // what the size counts
	size  int    // the smaller one
	build func(size int) *scene
	// plain, if set, builds the scene without the feature whose cost is in question.
	plain func(size int) *scene
}

func costReports() []report {
	row := func(name, title string, j job) report { return report{name, title, j.print} }
	return []report{
		row("l-shapes", "L-shaped bodies land on one floor, beside plain boxes", job{"Bodies", 400, landing(lShape()), landing(plainBox())}),
		row("shards", "Shards whose layer ignores itself, born on one spot", job{"Shards", 500, shards, nil}),
		row("chain", "A hinged chain falls into a pit", job{"Links", 20, chainInPit, nil}),
		row("rag-dolls", "Rag dolls fall into a heap", job{"Dolls", 40, dollHeap, nil}),
		row("buried", "A box is buried in tiles", job{"Tiles touched", 160, buriedBox, nil}),
		row("plank", "A plank lands on tiles", job{"Tiles touched", 100, plankOnTiles, nil}),
		row("tile-edit", "One tile changes in every tick, far from sleepers, beside no change", job{"Sleepers", 2000, editedMap, sleepersOnMap}),
		row("blast", "A blast in a pile of boxes, with sleep off", job{"Boxes", 2000, blast, nil}),
		row("sensors", "One sensor of radius 60 for every four circles of a pile, beside the bare pile", job{"Circles", 200, sensedPile, barePile}),
		row("bullets", "2,000 bullets in a room", job{"Pixels a second", 5000, bullets, nil}),
		row("characters", "Characters in a heap, beside plain bodies", job{"Characters", 100, heap(true), heap(false)}),
		row("horde", "Walkers chase one that circles, beside a pile of as many circles", job{"Walkers", 200, horde, barePile}),
	}
}

func (j job) print(m method, out io.Writer) {
	titles := []string{j.unit, "ms (worst)", "Against the row above", "Worst ÷ median", "Megabytes"}
	if j.plain != nil {
		titles = append(titles, "Plain, ms (worst)", "Against plain")
	}
	printHeader(out, titles...)
	var smaller float64
	for _, size := range []int{j.size, 10 * j.size} {
		contenders := []contender{inTendon(j.build(size), m.workers)}
		if j.plain != nil {
			contenders = append(contenders, inTendon(j.plain(size), m.workers))
		}
		results := m.timing().compare(contenders...)
		r := results[0]
		cells := []string{rounded(float64(size)), meanAndWorst(r), against(r.mean(), smaller), against(r.worst(), r.median()), rounded(r.bytes / 1e6)}
		if j.plain != nil {
			cells = append(cells, meanAndWorst(results[1]), against(r.mean(), results[1].mean()))
		}
		printRow(out, cells...)
		smaller = r.mean()
	}
}

// median is in milliseconds.
func (r result) median() float64 {
	return 1000 * slices.Sorted(slices.Values(r.least))[len(r.least)/2].Seconds()
}
