package tendon_test

// Every Go block in the README and the manual is code that compiles, and every
// link between files leads somewhere.

import (
	"context"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestGoInTheDocsIsAProgramThatRunsOrAnExcerpt(t *testing.T) {
	sources := readSources(t)
	for _, page := range pages(t) {
		blocks, err := goBlocks(readText(t, page))
		if err != nil {
			t.Errorf("%s: %v", page, err)
		}
		for _, b := range blocks {
			t.Run(fmt.Sprintf("%s:%d", filepath.Base(page), b.line), func(t *testing.T) {
				switch {
				case isExcerpt(b.code, sources) && !b.hasPrints: // it is compiled where it stands, beside any files that it embeds
				case b.isProgram():
					runProgram(t, b)
				case !isExcerpt(b.code, sources):
					t.Errorf("this is neither a whole program nor consecutive lines of a compiled file:\n%s", b.code)
				}
			})
		}
	}
}

func TestLinksInTheDocsLeadToAFileAndAHeading(t *testing.T) {
	for _, page := range pages(t) {
		for _, target := range localLinks(readText(t, page)) {
			name, anchor, _ := strings.Cut(target, "#")
			file := page
			if name != "" {
				file = filepath.Join(filepath.Dir(page), name)
			}
			if _, err := os.Stat(file); err != nil {
				t.Errorf("%s links to %s: %v", page, target, err)
			} else if anchor != "" && !slices.Contains(anchors(readText(t, file)), anchor) {
				t.Errorf("%s links to %s, but %s has no such heading", page, target, file)
			}
		}
	}
}

// pages returns the paths of the manual's pages and the README.
func pages(t *testing.T) []string {
	t.Helper()
	manual, err := filepath.Glob("docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	return append(manual, "README.md")
}

var (
	fencedCode  = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	inlineCode  = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// localLinks returns the targets of a page's links and images, except URLs.
func localLinks(markdown string) (targets []string) {
	prose := inlineCode.ReplaceAllString(fencedCode.ReplaceAllString(markdown, ""), "")
	for _, match := range link.FindAllStringSubmatch(prose, -1) {
		if !strings.Contains(match[1], "://") {
			targets = append(targets, match[1])
		}
	}
	return targets
}

// anchors returns the name that a link uses for each of a page's headings.
func anchors(markdown string) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(fencedCode.ReplaceAllString(markdown, ""), -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}

// block is a fenced block of Go.
type block struct {
	line      int
	code      string
	prints    string // the text block that comes next under the same heading
	hasPrints bool
}

func (b block) isProgram() bool {
	code := unindent(b.code)
	return strings.Contains(code, "\npackage main\n") && strings.Contains(code, "\nfunc main() {")
}

func goBlocks(markdown string) ([]block, error) {
	var blocks []block
	var fence, language, body string
	opened, afterGo := 0, false
	for i, line := range strings.Split(markdown, "\n") {
		trimmed := strings.TrimSpace(line)
		switch {
		case fence == "" && (strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~")):
			info := strings.TrimLeft(trimmed, trimmed[:1])
			fence, body, opened = strings.TrimSuffix(trimmed, info), "", i+1
			language, _, _ = strings.Cut(strings.ToLower(strings.TrimSpace(info)), " ")
		case fence == "":
			afterGo = afterGo && !strings.HasPrefix(line, "#")
		case trimmed != fence:
			body += line + "\n"
		default:
			if afterGo && language == "text" {
				last := &blocks[len(blocks)-1]
				last.prints, last.hasPrints = body, true
			}
			if afterGo = language == "go" || language == "golang"; afterGo {
				blocks = append(blocks, block{line: opened, code: body})
			}
			fence = ""
		}
	}
	if fence != "" {
		return blocks, fmt.Errorf("the block at line %d is never closed", opened)
	}
	return blocks, nil
}

// runProgram builds b against this module, runs it and checks what it prints.
// A program that opens a window never ends, so it is only built.
func runProgram(t *testing.T, b block) {
	folder := t.TempDir()
	source, program := filepath.Join(folder, "main.go"), filepath.Join(folder, "main.exe")
	if err := os.WriteFile(source, []byte(b.code), 0o644); err != nil {
		t.Fatal(err)
	}
	output(t, exec.Command("go", "build", "-ldflags=-s -w", "-o", program, source)) // links in half the time
	if (strings.Contains(b.code, "ebiten.RunGame") || strings.Contains(b.code, "render.Run")) && !b.hasPrints {
		t.Log("built but not run, because it opens a window")
		return
	}
	limit, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	command := exec.CommandContext(limit, program)
	command.Dir = folder
	if got := string(output(t, command)); b.hasPrints && unindent(got) != unindent(b.prints) {
		t.Errorf("it prints\n%s\nbut the page says\n%s", got, b.prints)
	}
}

// isExcerpt reports whether code is whole, consecutive lines of one of the
// unindented sources.
func isExcerpt(code string, sources []string) bool {
	lines := unindent(code)
	return strings.TrimSpace(code) != "" &&
		slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, lines) })
}

// unindent trims each line of text and puts a newline on both sides of it.
func unindent(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}

// readSources returns, unindented, each Go file of the repository that is
// compiled for Linux or the browser, tests included.
func readSources(t *testing.T) (sources []string) {
	t.Helper()
	linux, browser := build.Default, build.Default
	linux.GOOS, linux.GOARCH = "linux", "amd64"
	browser.GOOS, browser.GOARCH = "js", "wasm"
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		name := entry.Name()
		if entry.IsDir() && (name == "testdata" || name[0] == '.' || name[0] == '_') {
			return filepath.SkipDir
		}
		if entry.IsDir() || filepath.Ext(name) != ".go" {
			return nil
		}
		for _, target := range []build.Context{linux, browser} {
			compiled, err := target.MatchFile(filepath.Dir(path), name)
			if err != nil {
				return err
			}
			if compiled {
				sources = append(sources, unindent(readText(t, path)))
				break
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestOutputBelongsToTheGoBlockJustBeforeIt(t *testing.T) {
	page := "```go\na\n```\nprints\n```text\n1\n```\n```go\nb\n```\n# Next\n```text\n2\n```\n  ```go\nc\n  ```\n```sh\nd\n```\n```text\n3\n```\n"
	want := []block{{1, "a\n", "1\n", true}, {8, "b\n", "", false}, {15, "c\n", "", false}}
	if got, err := goBlocks(page); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	if _, err := goBlocks("```go\na\n"); err == nil {
		t.Error("a block that is never closed was accepted")
	}
}

func TestAnExcerptMayDifferOnlyInIndentation(t *testing.T) {
	sources := []string{unindent("func f() {\n\ta := 10\n\tb := 2\n\tc := 3\n}\n")}
	for code, want := range map[string]bool{
		"a := 10\n    b := 2\n": true,
		"a := 1\n":              false,
		"a := 10\nc := 3\n":     false,
		"b := 2\na := 10\n":     false,
		"\n":                    false,
	} {
		if got := isExcerpt(code, sources); got != want {
			t.Errorf("%q: got %v, want %v", code, got, want)
		}
	}
}

func TestLinksAndHeadingsAreFoundOutsideCode(t *testing.T) {
	page := "# Using donburi's `a/b`\n[`x`](x.md#y) `f[T](v)` [z](https://example.com)\n```sh\n# no\ng[0](w)\n```\n![i](i.png)\n"
	if got, want := localLinks(page), []string{"x.md#y", "i.png"}; !slices.Equal(got, want) {
		t.Errorf("links: got %q, want %q", got, want)
	}
	if got, want := anchors(page), []string{"using-donburis-ab"}; !slices.Equal(got, want) {
		t.Errorf("anchors: got %q, want %q", got, want)
	}
}
