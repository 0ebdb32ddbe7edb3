package ldtk

// Reading a project's file, and saying what is wrong with it.

import (
	"cmp"
	"fmt"
	"image/color"
	"io/fs"
	"path"
	"strings"

	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/archetypes/internal/source"
	"github.com/tendon2d/tendon/archetypes/ldtk/internal/schema"
	"github.com/tendon2d/tendon/physics"
)

// reader holds the state of one call to [Read].
type reader struct {
	files   source.Files
	file    string // the project's
	options Options
	decoder schema.Decoder
	source.Budgets

	err      *Error
	skipped  []*Error
	reported map[string]bool

	project    schema.Project
	layerDefs  map[int]*layerDef
	entityDefs map[int]schema.EntityDef
	tilesets   map[int]*tileset
	levelNames map[string]string // by IID
	entities   int               // how many have been read
	solid      bool              // something solid has been read
}

func newReader(files fs.FS, name string, options Options) *reader {
	return &reader{
		files: source.Files{FS: files}, file: name, options: options, Budgets: source.NewBudgets(),
		reported: map[string]bool{}, layerDefs: map[int]*layerDef{}, entityDefs: map[int]schema.EntityDef{},
		tilesets: map[int]*tileset{}, levelNames: map[string]string{},
	}
}

// read returns the chosen levels as one map. The result means nothing if r.err is set.
func (r *reader) read() *Map {
	whole := Error{File: r.file}
	if r.files.FS == nil {
		r.refuse(whole, "the file system is nil")
	} else if err := source.CheckOffset(r.options.Offset); err != nil {
		r.refuse(whole, "%w", err)
	} else {
		r.readProject()
	}
	if r.err != nil {
		return nil
	}
	r.readDefinitions()
	m := r.readWorld()
	if r.err != nil {
		return nil
	}
	resolveReferences(m)
	r.reportUnusedOptions()
	if !r.solid {
		r.skip(whole, setting.NothingSolid+"; draw on an IntGrid layer, or set Options.Solid")
	}
	m.Files, m.Skipped = r.files.Names, r.skipped
	return m
}

func (r *reader) readProject() {
	whole := Error{File: r.file}
	text, err := r.files.Read(r.file, "project")
	if err != nil {
		r.refuse(whole, "%w", err)
		return
	}
	line, err := schema.Decode(&r.decoder, r.file, text, &r.project)
	version := r.project.Version
	major, _, _ := strings.Cut(version, ".")
	switch {
	case major == "0": // first, because an old file also has values of other types
		r.refuse(whole, "the project is from LDtk %.20s, and must be from 1.0 or later; open it in a newer LDtk and save it", version)
	case err != nil:
		r.refuse(Error{File: r.file, Line: line}, "%w", err)
	case version == "" && strings.EqualFold(path.Ext(r.file), ".ldtkl"):
		r.refuse(whole, "this is one level's file; load the .ldtk project, and name the level in Options.Levels")
	case version == "":
		r.refuse(whole, "this is not an LDtk project: it has no jsonVersion")
	case major != "1":
		r.skip(whole, "the version %.20q is unknown, and is read as LDtk 1", version)
	}
}

func (r *reader) readDefinitions() {
	defs := r.project.Defs
	for _, def := range defs.Layers {
		r.layerDefs[def.UID] = r.readLayerDef(def)
	}
	for _, def := range defs.Entities {
		r.entityDefs[def.UID] = def
	}
	for _, def := range defs.Tilesets {
		r.tilesets[def.UID] = r.readTileset(def)
	}
}

// within returns the place of something that is inside outer.
func (r *reader) within(outer Error, kind, name, iid string) Error {
	place := fmt.Sprintf("%s %.80q", kind, name)
	if outer.Place != "" {
		place = outer.Place + ", " + place
	}
	return Error{File: outer.File, Line: cmp.Or(r.decoder.Line(outer.File, iid), outer.Line), Place: place}
}

// refuse keeps the first error. Reading then winds down.
func (r *reader) refuse(at Error, format string, args ...any) {
	if r.err == nil {
		at.Format, at.Err = "ldtk", fmt.Errorf(format, args...)
		r.err = &at
	}
}

// skip reports something that was left out, once.
func (r *reader) skip(at Error, format string, args ...any) {
	at.Format, at.Err = "ldtk", fmt.Errorf(format, args...)
	if text := at.Error(); !r.reported[text] {
		r.reported[text] = true
		r.skipped = append(r.skipped, &at)
	}
}

// spend reports whether reading may go on.
func (r *reader) spend(b *source.Budget, amount int64, at Error) bool {
	if err := b.Spend(amount); err != nil {
		r.refuse(at, "%w", err)
	}
	return r.err == nil
}

// inRange refuses a number that is too large, and reports whether reading may go on.
func (r *reader) inRange(at Error, what string, numbers ...float64) bool {
	if !source.InRange(numbers...) {
		r.refuse(at, "%s must be within ±%.0f", what, source.MaxCoordinate)
	}
	return r.err == nil
}

func (r *reader) color(at Error, text string) color.NRGBA {
	value, ok := setting.ParseColor(text)
	if !ok && text != "" {
		r.refuse(at, "the background colour is %.40q; it must be #RRGGBB", text)
	}
	return value
}

// fraction returns an opacity, which is 1 if the file does not give it.
func fraction(x *float64) float64 {
	if x == nil {
		return 1
	}
	return min(max(*x, 0), 1)
}

func vector(xy [2]float64) physics.Vec2 { return physics.V(xy[0], xy[1]) }
