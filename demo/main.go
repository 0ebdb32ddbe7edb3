// Demo is a small platformer and a gallery of scenes, built on Tendon's public API.
//
//	go run ./demo                                 play
//	go run ./demo -list                           name the scenes
//	go run ./demo -scene throw -trace -ticks 40   print one as CSV, with no display
//	go run ./demo -map level.tmx                  play a Tiled or LDtk map
//	go run ./demo -replay bug.replay              scrub through a recording
//	go run ./demo/serve                           play in a browser
//
// The smallest example is in firstgame, and a larger one is in internal/platformer.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/tendon2d/tendon/demo/internal/basics"
	"github.com/tendon2d/tendon/demo/internal/film"
	"github.com/tendon2d/tendon/demo/internal/gallery"
	"github.com/tendon2d/tendon/demo/internal/netplay"
	"github.com/tendon2d/tendon/demo/internal/platformer"
	"github.com/tendon2d/tendon/demo/internal/play"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/demo/internal/tiledmap"
	"github.com/tendon2d/tendon/demo/internal/window"
	"github.com/tendon2d/tendon/systems"
)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func allScenes() []scene.Scene {
	return slices.Concat([]scene.Scene{platformer.Scene()}, gallery.Scenes(), []scene.Scene{netplay.Scene()}, basics.Scenes())
}

func run(arguments []string, out io.Writer) error {
	o, err := parseOptions(arguments, out)
	if err != nil {
		return err
	}
	session := &play.Session{Scenes: allScenes(), Autoplay: o.auto}
	if o.list {
		_, err := fmt.Fprintln(out, listing(session.Scenes))
		return err
	}
	if o.tiledMap != "" {
		file := &tiledmap.File{Path: o.tiledMap, Warnings: os.Stderr}
		first, err := file.Read()
		if err != nil {
			return err
		}
		session.Scenes, session.Reload = slices.Insert(session.Scenes, 0, first), file.Reload
	}
	index := slices.IndexFunc(session.Scenes, func(s scene.Scene) bool { return o.scene == "" || s.Name == o.scene })
	if index < 0 {
		return fmt.Errorf("there is no scene %q. The scenes are:\n%s", o.scene, listing(session.Scenes))
	}
	if o.auto && session.Scenes[index].Start().Autoplay == nil {
		return fmt.Errorf("-auto: the scene %s cannot play itself", session.Scenes[index].Name)
	}
	if o.echo && !o.trace {
		session.Echo = out
	}
	if o.replay != "" {
		return watch(session, o, out)
	}
	if err := session.Open(index); err != nil {
		return err
	}
	if o.save != "" {
		return save(session, o, out)
	}
	return show(session, o, out)
}

// show runs the session's stage as a trace, as a film or in a window.
func show(session *play.Session, o options, out io.Writer) error {
	switch {
	case o.trace:
		return trace(session.Stage, o, out)
	case o.record != "":
		return record(session, o)
	}
	return window.Run(session)
}

func listing(scenes []scene.Scene) string {
	var lines []string
	for _, s := range scenes {
		lines = append(lines, fmt.Sprintf("%-11s %s", s.Name, s.About))
	}
	return strings.Join(lines, "\n")
}

func trace(stage *scene.Stage, o options, out io.Writer) error {
	stage.Automatic = o.auto
	rows := scene.NewTrace(out, stage)
	for {
		if err := rows.Write(); err != nil || stage.Ticks >= o.ticks {
			return err
		}
		stage.Step(scene.Input{})
	}
}

func record(session *play.Session, o options) error {
	const longest = 30 // seconds, since all the frames are held in memory
	seconds := float64(o.ticks) * systems.TickDuration(session.Stage.World)
	if pace := session.Stage.Scene.Pace; pace != 0 {
		seconds /= pace
	}
	if seconds > longest {
		return fmt.Errorf("-record: %d ticks of this scene last %.0f seconds, and the limit is %d; lower -ticks", o.ticks, seconds, longest)
	}
	frames, err := window.Record(session, max(1, int(math.Round(seconds*film.FrameRate))))
	if err != nil {
		return err
	}
	var animation bytes.Buffer
	if err := film.Encode(&animation, frames); err != nil {
		return err
	}
	return os.WriteFile(o.record, animation.Bytes(), 0o644)
}
