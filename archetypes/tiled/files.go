package tiled

// Opening the files that a map names.

import (
	"slices"

	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
)

// open parses a file whose root must be of one of the given kinds. If it cannot be
// read, the fault lies where it was named. It returns nil on an error.
func (r *reader) open(name string, namedAt Error, kinds ...string) *document.Element {
	if r.err != nil {
		return nil
	}
	text, err := r.files.Read(name, kinds[0])
	if err != nil {
		r.refuse(namedAt, "%w", err)
		return nil
	}
	root, line, err := document.Parse(name, text)
	switch {
	case err != nil:
		r.refuse(Error{File: name, Line: line}, "%w", err)
	case !slices.Contains(kinds, root.Name):
		r.refuse(Error{File: name, Line: root.Line}, "this is a %s, and not a Tiled %s", root.Name, kinds[0])
	default:
		return root
	}
	return nil
}
