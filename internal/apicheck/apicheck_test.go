package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func linesOf(t *testing.T, source string) []string {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", "package p;"+source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("p", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return describe(pkg)
}

func TestEveryExportedNameIsListedWithItsSignature(t *testing.T) {
	got := linesOf(t, `
		const Limit = 4
		var Default, hidden Point
		type Point struct{ X float64; secret int }
		func (p Point) Length() float64 { return 0 }
		func (p *Point) Move(by ...float64) {}
		func (p Point) private() {}
		func Keep[T any](name string, visit func(value T) bool) (n int, err error) { return }`)
	want := []string{
		"p: var Default Point",
		"p: func Keep[T any](string, func(T) bool) (int, error)",
		"p: const Limit untyped int = 4",
		"p: type Point struct",
		"p: type Point is comparable",
		"p: field Point.X float64",
		"p: method (Point) Length() float64",
		"p: method (*Point) Move(...float64)",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestBreaksAreRefusedAndAdditionsMustBeRecorded(t *testing.T) {
	const same, grown, broken = "", "not in", "removed or changed"
	for _, c := range []struct{ name, before, after, verdict string }{
		{"renamed parameter", "func F(a int) {}", "func F(b int) {}", same},
		{"hidden field", "type T struct{}", "type T struct{ a int }", same},
		{"new function", "func F() {}", "func F() {}; func G() {}", grown},
		{"new field", "type T struct{}", "type T struct{ A int }", grown},
		{"removed function", "func F() {}; func G() {}", "func F() {}", broken},
		{"changed parameter", "func F(int) {}", "func F(int64) {}", broken},
		{"renumbered constant", "const (A = iota; B)", "const (A = iota; C; B)", broken},
		{"no longer comparable", "type T struct{}", "type T struct{ a []int }", broken},
		{"wider interface", "type I interface{ A() }", "type I interface{ A(); B() }", broken},
		{"pointer receiver", "type T int; func (T) M() {}", "type T int; func (*T) M() {}", broken},
		{"promoted field", "type t struct{ A int }; type T struct{ t }", "type t struct{}; type T struct{ t }", broken},
		{"generic method", "type T[V any] struct{}; func (T[V]) M(V) {}", "type T[V any] struct{}", broken},
	} {
		t.Run(c.name, func(t *testing.T) {
			file, after := filepath.Join(t.TempDir(), "api.txt"), linesOf(t, c.after)
			if err := reconcile(file, linesOf(t, c.before), true); err != nil {
				t.Fatal(err)
			}
			err := reconcile(file, after, false)
			if (err == nil) != (c.verdict == same) || err != nil && !strings.Contains(err.Error(), c.verdict) {
				t.Errorf("got %v, want %q", err, c.verdict)
			}
			for _, write := range []bool{true, false} {
				if err := reconcile(file, after, write); (err != nil) != (c.verdict == broken) {
					t.Errorf("on recording it (write %v): %v", write, err)
				}
			}
		})
	}
}
