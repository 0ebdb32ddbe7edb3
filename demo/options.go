package main

// The command line.

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"strings"
)

type options struct {
	scene, tiledMap, record string
	save, replay            string
	list, trace, echo, auto bool
	ticks                   int
}

// parseOptions reads the arguments, and writes the usage to out if they ask for it.
func parseOptions(arguments []string, out io.Writer) (o options, err error) {
	flags := flag.NewFlagSet("demo", flag.ContinueOnError)
	flags.StringVar(&o.scene, "scene", "", "start the scene of this `name` (default platformer)")
	flags.BoolVar(&o.list, "list", false, "name the scenes")
	flags.StringVar(&o.tiledMap, "map", "", "play this .tmx, .tmj, .world or .ldtk `file`, and reload it when it is saved")
	flags.BoolVar(&o.trace, "trace", false, "open no window, and print every tick as CSV")
	flags.IntVar(&o.ticks, "ticks", 300, "the last tick of -trace or -record")
	flags.BoolVar(&o.echo, "echo", false, "print the same CSV while the window runs, for the last tick of each frame")
	flags.BoolVar(&o.auto, "auto", false, "let the scene play itself")
	flags.StringVar(&o.record, "record", "", "film the scene into this GIF `file`")
	flags.StringVar(&o.save, "save", "", "record the scene's run into this new `file`, for -replay")
	flags.StringVar(&o.replay, "replay", "", "play the recording in this `file`, which any game may have made")
	flags.SetOutput(io.Discard)
	if err := flags.Parse(arguments); err != nil {
		if errors.Is(err, flag.ErrHelp) {
			flags.SetOutput(out)
			flags.Usage()
		}
		return o, fmt.Errorf("%w; -help lists the flags", err)
	}
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	switch {
	case flags.NArg() > 0:
		err = fmt.Errorf("%q is not a flag; name a scene with -scene, or a map with -map", flags.Arg(0))
	case o.ticks < 0:
		err = fmt.Errorf("-ticks is %d; it must be 0 or more", o.ticks)
	case given["ticks"] && !o.trace && o.record == "":
		err = errors.New("-ticks needs -trace or -record")
	case given["map"] && o.tiledMap == "":
		err = errors.New("-map needs the name of a file")
	case given["map"] && given["scene"]:
		err = errors.New("give -scene or -map, not both")
	case given["save"] && o.save == "", given["replay"] && o.replay == "":
		err = errors.New("-save and -replay need the name of a file")
	case given["replay"] && (given["scene"] || given["map"] || given["save"] || o.auto):
		err = errors.New("-replay plays a file, so it does not go with -scene, -map, -save or -auto")
	case o.trace && o.record != "":
		err = errors.New("give -trace or -record, not both")
	case given["record"] && !strings.HasSuffix(strings.ToLower(o.record), ".gif"):
		err = fmt.Errorf("-record writes a GIF, and %q does not end in .gif", o.record)
	}
	if given["replay"] && !given["ticks"] && o.trace {
		o.ticks = math.MaxInt
	}
	return o, err
}
