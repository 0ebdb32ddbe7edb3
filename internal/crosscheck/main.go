// Crosscheck type-checks the module and all that it imports for other systems, without cgo.
// It finds what would not compile there, in a small part of the time that compiling takes.
//
//	go run ./internal/crosscheck windows/amd64 darwin/arm64
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "crosscheck: name at least one target, such as windows/amd64")
		os.Exit(2)
	}
	for _, target := range os.Args[1:] {
		if err := check(".", target); err != nil {
			fmt.Fprintf(os.Stderr, "crosscheck: %s: %v\n", target, err)
			os.Exit(1)
		}
		fmt.Println(target)
	}
}

// listed is a package as go list describes it.
type listed struct {
	ImportPath, Dir string
	Standard        bool
	GoFiles         []string
	ImportMap       map[string]string // for vendored packages
}

// check returns the first error in the packages under a folder, or in what they import.
func check(folder, target string) error {
	system, architecture, _ := strings.Cut(target, "/")
	command := exec.Command("go", "list", "-deps", "-json=ImportPath,Dir,Standard,GoFiles,ImportMap", "./...")
	command.Dir, command.Stderr = folder, os.Stderr
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture)
	output, err := command.Output()
	if err != nil {
		return fmt.Errorf("go list: %w", err)
	}
	c := checker{files: token.NewFileSet(), sizes: types.SizesFor("gc", architecture), done: map[string]*types.Package{"unsafe": types.Unsafe}}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); { // each follows all that it imports
		c.current = listed{}
		if err := decoder.Decode(&c.current); err != nil {
			return err
		}
		if err := c.checkCurrent(); err != nil {
			return err
		}
	}
	return nil
}

type checker struct {
	files   *token.FileSet
	sizes   types.Sizes
	done    map[string]*types.Package
	current listed
}

func (c *checker) checkCurrent() (err error) {
	p := &c.current
	if c.done[p.ImportPath] != nil {
		return nil
	}
	parsed := make([]*ast.File, len(p.GoFiles))
	for i, name := range p.GoFiles {
		parsed[i], err = parser.ParseFile(c.files, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
	}
	config := types.Config{Importer: c, Sizes: c.sizes, IgnoreFuncBodies: p.Standard}
	c.done[p.ImportPath], err = config.Check(p.ImportPath, c.files, parsed, nil)
	return err
}

// Import implements [types.Importer].
func (c *checker) Import(path string) (*types.Package, error) {
	if vendored := c.current.ImportMap[path]; vendored != "" {
		path = vendored
	}
	if c.done[path] == nil {
		return nil, fmt.Errorf("go list did not name %s", path)
	}
	return c.done[path], nil
}
