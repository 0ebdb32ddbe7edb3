// Package source finds and reads the files of a level as text, for the readers of
// both Tiled and LDtk, and holds the limits that they share.
package source

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Clean returns a path in the form that io/fs uses, even if it was written on Windows.
func Clean(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) > 2 && name[1:3] == ":/"
}

// Resolve returns the path that a reference in the given file stands for.
func Resolve(file, reference string) string {
	if reference == "" {
		return ""
	}
	reference = Clean(reference)
	if isAbsolute(reference) {
		return reference
	}
	return path.Join(path.Dir(file), reference)
}

// Stem returns a file's name without its folder and extension.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// Files reads the files of one level, up to [MaxBytes] in all.
type Files struct {
	FS    fs.FS
	Names []string // of the files that have been read
	bytes int64
	sizes map[string]image.Point
}

// Read returns a file's text, in UTF-8 if it has a byte order mark and otherwise as it
// was saved. The kind, such as "tileset", is for the error.
func (f *Files) Read(name, kind string) (string, error) {
	switch {
	case isAbsolute(name):
		return "", fmt.Errorf("the %s %q has an absolute path; it must be relative: %w", kind, name, fs.ErrInvalid)
	case name == ".." || strings.HasPrefix(name, "../"):
		return "", fmt.Errorf("the %s %q lies outside the file system; pass one whose root holds both it and the map: %w", kind, name, fs.ErrInvalid)
	}
	text, err := f.read(name)
	if err != nil {
		return "", fmt.Errorf("cannot read the %s %q: %w", kind, name, err)
	}
	f.Names = append(f.Names, name)
	return text, nil
}

var errTooLarge = fmt.Errorf("the map's files are larger than the limit of %d MiB", MaxBytes>>20)

func (f *Files) read(name string) (string, error) {
	file, err := f.FS.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	if info.Size() > MaxBytes-f.bytes {
		return "", errTooLarge
	}
	var text strings.Builder
	text.Grow(int(max(info.Size(), 0))) // growing step by step would take twice the memory
	limited := &io.LimitedReader{R: file, N: MaxBytes - f.bytes + 1}
	_, err = io.Copy(&text, transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	f.bytes = MaxBytes + 1 - limited.N
	if f.bytes > MaxBytes {
		return "", errTooLarge
	}
	return text.String(), err
}

// ImageSize returns the size that the header of a PNG file gives, or zero if there is no such file.
func (f *Files) ImageSize(name string) image.Point {
	const longestHeader = 1 << 20
	if size, known := f.sizes[name]; known || !strings.EqualFold(path.Ext(name), ".png") {
		return size
	}
	var header image.Config
	if file, err := f.FS.Open(name); err == nil {
		header, _ = png.DecodeConfig(io.LimitReader(file, longestHeader)) // whoever draws it reports a broken image
		file.Close()
	}
	if f.sizes == nil {
		f.sizes = map[string]image.Point{}
	}
	f.sizes[name] = image.Pt(min(header.Width, MaxCoordinate), min(header.Height, MaxCoordinate))
	return f.sizes[name]
}
