package main

// A CPU profile of Tendon's timed ticks and nothing else.

import (
	"io"
	"os"
	"runtime"
	"runtime/pprof"
)

// profile warms up a world for every scene and round before it starts the
// profiler, which cannot be paused.
func (m method) profile(out io.Writer, chosen []benchmark, path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()

	scenes, worlds := make([]*scene, len(chosen)), make([][]simulation, len(chosen))
	for i, b := range chosen {
		scenes[i] = b.build()
		for range m.rounds {
			worlds[i] = append(worlds[i], inTendon(scenes[i], m.workers).warmedUp())
		}
	}
	runtime.GC()
	if err := pprof.StartCPUProfile(file); err != nil {
		return err
	}
	printHeader(out, "Scene", "Tendon, ms a tick", "Worst tick")
	for i, s := range scenes {
		r := newResult(s)
		for _, running := range worlds[i] {
			m.timeTicks(running, s, &r)
		}
		printRow(out, chosen[i].name, rounded(r.mean()), rounded(r.worst()))
	}
	pprof.StopCPUProfile()
	return file.Close()
}
