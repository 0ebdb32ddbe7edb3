package main

// Finding the public packages and reading their types.

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// loadPublic returns the module's public packages, in order of path.
func loadPublic() ([]*types.Package, error) {
	paths, err := goList("-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./...")
	if err != nil {
		return nil, err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !isPublic(path) })
	slices.Sort(paths)

	rows, err := goList(append([]string{"-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}, paths...)...)
	if err != nil {
		return nil, err
	}
	compiled := map[string]string{}
	for _, row := range rows {
		path, file, _ := strings.Cut(row, " ")
		compiled[path] = file
	}
	reader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(compiled[path])
	})
	packages := make([]*types.Package, len(paths))
	for i, path := range paths {
		if packages[i], err = reader.Import(path); err != nil {
			return nil, err
		}
	}
	return packages, nil
}

// isPublic reports whether games are meant to import the package at path.
func isPublic(path string) bool {
	return !slices.ContainsFunc(strings.Split(path, "/"), func(folder string) bool {
		return folder == "internal" || folder == "demo" || folder == "examples" || folder == "docs"
	})
}

func goList(arguments ...string) ([]string, error) {
	command := exec.Command("go", append([]string{"list"}, arguments...)...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == '\n' }), nil
}
