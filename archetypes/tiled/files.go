package tiled

// Finding and opening the files that a map names.

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
)

func cleanPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) > 2 && name[1:3] == ":/"
}

// resolve returns the path that a reference in the given file stands for.
func resolve(file, reference string) string {
	if reference == "" {
		return ""
	}
	if reference = cleanPath(reference); isAbsolute(reference) {
		return reference
	}
	return path.Join(path.Dir(file), reference)
}

// open parses a file whose root must be of the given kind. If it cannot be
// read, the fault lies where it was named. It returns nil on an error.
func (r *reader) open(name, kind string, namedAt Error) *document.Element {
	switch {
	case r.err != nil:
		return nil
	case isAbsolute(name):
		r.refuse(namedAt, "the %s %q has an absolute path; it must be relative: %w", kind, name, fs.ErrInvalid)
		return nil
	case name == ".." || strings.HasPrefix(name, "../"):
		r.refuse(namedAt, "the %s %q lies outside the file system; pass one whose root holds both it and the map: %w", kind, name, fs.ErrInvalid)
		return nil
	}
	content, err := readAtMost(r.files, name, maxBytes-r.bytes+1)
	if err != nil {
		r.refuse(namedAt, "cannot read the %s %q: %w", kind, name, err)
		return nil
	}
	if r.bytes += len(content); r.bytes > maxBytes {
		r.refuse(Error{File: name}, "the map's files are larger than the limit of %d MiB", maxBytes>>20)
		return nil
	}
	r.result.Files = append(r.result.Files, name)
	root, line, err := document.Parse(name, content)
	switch {
	case err != nil:
		r.refuse(Error{File: name, Line: line}, "%w", err)
	case root.Name != kind:
		r.refuse(Error{File: name, Line: root.Line}, "this is a %s, and not a Tiled %s", root.Name, kind)
	default:
		return root
	}
	return nil
}

func readAtMost(files fs.FS, name string, size int) ([]byte, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var content bytes.Buffer
	if info, err := file.Stat(); err == nil && info.Size() > 0 { // growing step by step would take twice the memory
		content.Grow(int(min(info.Size(), int64(size))) + bytes.MinRead)
	}
	_, err = content.ReadFrom(io.LimitReader(file, int64(size)))
	return content.Bytes(), err
}
