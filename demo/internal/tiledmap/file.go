package tiledmap

// Reading a map from the disk, and again when it is saved.

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tendon2d/tendon/archetypes/ldtk"
	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/demo/internal/scene"
)

// File is a map on the disk.
type File struct {
	Path     string
	Warnings io.Writer // gets what the map's reader left out

	stamps map[string]stamp // of each file that the map has used, by path
}

// stamp changes when a file is saved. It is zero for a file that is missing.
type stamp struct{ size, modified int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// Read returns the map as a scene.
func (f *File) Read() (scene.Scene, error) {
	path, err := filepath.Abs(f.Path)
	if err != nil {
		return scene.Scene{}, err
	}
	// A map may refer to any folder above its own, so its file system is the whole volume.
	root := filepath.VolumeName(path) + string(filepath.Separator)
	if f.stamps == nil {
		f.stamps = map[string]stamp{path: {}}
	}
	for known := range f.stamps { // before reading, so that a save meanwhile is noticed
		f.stamps[known] = stampOf(known)
	}
	watch := func(name string) string {
		name = filepath.Join(root, filepath.FromSlash(name))
		if _, known := f.stamps[name]; !known {
			f.stamps[name] = stampOf(name)
		}
		return name
	}
	files := watchedFiles{os.DirFS(root), watch}
	level, err := read(files, filepath.ToSlash(strings.TrimPrefix(path, root)))
	if refusal := (*tiled.Error)(nil); errors.As(err, &refusal) {
		refusal.File = watch(refusal.File)
	}
	if err != nil {
		return scene.Scene{}, err
	}
	for _, skipped := range level.Skipped {
		warning := *skipped
		warning.File = watch(warning.File)
		fmt.Fprintln(f.Warnings, "warning:", &warning)
	}
	return sceneOf(level, files, path, f.Warnings)
}

// read chooses the reader by the file's extension.
func read(files fs.FS, name string) (*tiled.Map, error) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".ldtk", ".ldtkl":
		return ldtk.Read(files, name, ldtk.Options{})
	}
	return tiled.Read(files, name, tiled.Options{})
}

// Reload reads the map again if it, or any file that it names, has changed since the last read.
func (f *File) Reload() (fresh scene.Scene, changed bool, err error) {
	for path, was := range f.stamps {
		if stampOf(path) != was {
			fresh, err = f.Read()
			return fresh, true, err
		}
	}
	return scene.Scene{}, false, nil
}

// watchedFiles notes each file that is asked for, so that even a missing one is watched.
type watchedFiles struct {
	fs.FS
	watch func(name string) string
}

func (w watchedFiles) Open(name string) (fs.File, error) {
	w.watch(name)
	return w.FS.Open(name)
}
