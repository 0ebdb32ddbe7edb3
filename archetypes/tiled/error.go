package tiled

// Saying what is wrong, and where.

import (
	"cmp"
	"fmt"

	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
)

// Error explains why a map failed to load. In [Map.Skipped], it explains why a
// part of the map was left out.
type Error struct {
	File  string // the map, tileset, template or project that has the problem
	Line  int    // 0 if the problem concerns the whole file
	Place string // such as `layer "Ground"`; may be empty
	Err   error  // the cause
	// Format begins the message, such as "ldtk". It is empty for Tiled.
	Format string
}

// Error returns the file, the line, the place and the cause.
func (e *Error) Error() string {
	text := cmp.Or(e.Format, "tiled") + ": " + e.File
	if e.Line > 0 {
		text += fmt.Sprintf(":%d", e.Line)
	}
	if e.Place != "" {
		text += ": " + e.Place
	}
	return fmt.Sprintf("%s: %v", text, e.Err)
}

// Unwrap returns the cause, so that errors.Is finds [io/fs.ErrNotExist].
func (e *Error) Unwrap() error { return e.Err }

// at returns the place of an element, within whatever is being read.
func (r *reader) at(e *document.Element) Error {
	return Error{File: e.File, Line: e.Line, Place: r.place}
}

// enter names what is being read, until the returned function is called.
func (r *reader) enter(format string, args ...any) (leave func()) {
	outer := r.place
	r.place = fmt.Sprintf(format, args...)
	return func() { r.place = outer }
}

// refuse keeps the first error. Reading then winds down on harmless values.
func (r *reader) refuse(at Error, format string, args ...any) {
	if r.err == nil {
		at.Err = fmt.Errorf(format, args...)
		r.err = &at
	}
}

// skip reports something that was left out, once.
func (r *reader) skip(at Error, format string, args ...any) {
	at.Err = fmt.Errorf(format, args...)
	if text := at.Error(); !r.reported[text] {
		r.reported[text] = true
		r.skipped = append(r.skipped, &at)
	}
}
