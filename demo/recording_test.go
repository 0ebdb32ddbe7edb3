package main

// Recordings of the scenes.

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/play"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/systems"
)

func TestEverySceneIsRecordedAndScrubbedWithTheSameHashes(t *testing.T) {
	const ticks = 90
	for _, chosen := range allScenes() {
		t.Run(chosen.Name, func(t *testing.T) {
			session := play.Session{Scenes: []scene.Scene{chosen}, Autoplay: true}
			frame := func(controls play.Controls) {
				if err := session.Frame(controls, 0); err != nil {
					t.Fatal(err)
				}
			}
			if err := session.Open(0); err != nil {
				t.Fatal(err)
			}
			frame(play.Controls{Commands: play.Record})
			session.Stage.Automatic = true
			hashes := []uint64{systems.Hash(session.Stage.World)}
			for range ticks {
				session.Stage.Step(scene.Input{})
				hashes = append(hashes, systems.Hash(session.Stage.World))
			}
			frame(play.Controls{Commands: play.Record})
			frame(play.Controls{Commands: play.Pause})
			for _, x := range []float64{paint.Width - 16, paint.Width / 2, 16} { // the timeline's end, middle and start
				frame(play.Controls{Buttons: scene.Click, Pointer: scene.XY(x, paint.Height-40)})
				want := int(float64(ticks) * (x - 16) / (paint.Width - 32))
				// A rollback is recorded as it was played, so it makes the recording longer.
				if !chosen.Shared && (session.Stage.Ticks != want || systems.Hash(session.Stage.World) != hashes[want]) {
					t.Errorf("a click at %g shows tick %d, want the world as it was at tick %d", x, session.Stage.Ticks, want)
				}
			}
			frame(play.Controls{})
			for session.Stage.Ticks < session.Playback.Replay.Len() && session.Playback.Problem() == nil {
				frame(play.Controls{Commands: play.Step})
			}
			if err := session.Playback.Problem(); err != nil || systems.Hash(session.Stage.World) != hashes[ticks] {
				t.Errorf("the recording ends with another hash, or with the error %v", err)
			}
		})
	}
}

func TestASavedRunTracesAsItRanAndSaysIfItIsCutShort(t *testing.T) {
	file := filepath.Join(t.TempDir(), "run.replay")
	ran := strings.ReplaceAll(output(t, "-scene", "throw", "-trace", "-ticks", "40", "-save", file), ",box,", ",body,")
	withoutTime := func(trace string) (rows []string) { // a replay sums its time, where a scene divides
		for line := range strings.Lines(trace) {
			fields := strings.SplitN(line, ",", 3)
			rows = append(rows, fields[0]+fields[2])
		}
		return rows
	}
	if replayed := output(t, "-replay", file, "-trace"); strings.Join(withoutTime(replayed), "") != strings.Join(withoutTime(ran), "") {
		t.Errorf("the replay is\n%s\nand the run was\n%s", replayed, ran)
	}
	info, err := os.Stat(file)
	if err == nil {
		err = os.Truncate(file, info.Size()-40)
	}
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := run([]string{"-replay", file, "-trace"}, &out); err == nil || !strings.Contains(err.Error(), "cut short") || !strings.Contains(out.String(), "\n30,") {
		t.Errorf("printed\n%s\nand returned %v", &out, err)
	}
}
