// Command apicheck holds the public API to api.txt, which lists every exported
// name with its signature. Run it in the root of the module.
//
//	go run ./internal/apicheck          fail on any difference
//	go run ./internal/apicheck -write   record additions
//
// A line that is removed or changed fails either way, because it breaks games.
// To do that on purpose, delete the line from api.txt.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
)

const header = "# The public API. Record additions with: go run ./internal/apicheck -write\n"

func main() {
	write := flag.Bool("write", false, "record additions in api.txt")
	flag.Parse()
	if err := run(*write); err != nil {
		fmt.Fprintln(os.Stderr, "apicheck:", err)
		os.Exit(1)
	}
}

func run(write bool) error {
	packages, err := loadPublic()
	if err != nil {
		return err
	}
	var lines []string
	for _, pkg := range packages {
		lines = append(lines, describe(pkg)...)
	}
	if err := reconcile("api.txt", lines, write); err != nil {
		return err
	}
	fmt.Printf("api.txt matches: %d lines for %d packages\n", len(lines), len(packages))
	return nil
}

// reconcile compares the API's lines with those in file, and rewrites it if
// asked to and nothing would be lost.
func reconcile(file string, lines []string, write bool) error {
	text, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var recorded []string
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			recorded = append(recorded, line)
		}
	}
	if lost := without(recorded, lines); len(lost) > 0 {
		return fmt.Errorf("removed or changed, which breaks games that use them:\n\t%s\nrestore them, or delete their lines from %s if the break is meant",
			strings.Join(lost, "\n\t"), file)
	}
	if write {
		return os.WriteFile(file, []byte(header+strings.Join(lines, "\n")+"\n"), 0o644)
	}
	if added := without(lines, recorded); len(added) > 0 {
		return fmt.Errorf("exported but not in %s:\n\t%s\nif they are to be kept for ever, run: go run ./internal/apicheck -write",
			file, strings.Join(added, "\n\t"))
	}
	return nil
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}
