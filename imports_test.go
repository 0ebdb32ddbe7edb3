package tendon_test

// Which package may import which.

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const (
	module     = "github.com/tendon2d/tendon/"
	donburi    = "github.com/yohamta/donburi/..."
	ebitengine = "github.com/hajimehoshi/ebiten/v2/..."
	compress   = "github.com/klauspost/compress/..."
	images     = "golang.org/x/image/..."
	encodings  = "golang.org/x/text/..."
)

// engineLayers has the packages of systems/internal, from the lowest layer up, as
// docs/architecture.md draws them. Each may import only those that stand before it.
var engineLayers = [][]string{
	{"tuning", "prefetch", "parallel", "wire", "table", "deepcopy", "spatial"},
	{"manifold", "surface", "event", "kernel", "direct", "impact", "jointsolver"},
	{"body", "collider", "force", "solver", "broad", "contact", "joint"},
	{"overload", "group", "island", "narrow", "overlap", "ccd", "restraint", "area", "load"},
	{"query", "report", "character", "floor"},
	{"edit", "engine", "enginestate", "enginetest"},
	{"bridge", "catalog", "snapshot", "checkpoint"},
	{"replay", "carve", "navigate", "particle", "soft", "liquid"},
}

// knowsTheECS has the packages of systems/internal that may import donburi: the two highest layers.
func knowsTheECS() (patterns []string) {
	for _, name := range slices.Concat(engineLayers[len(engineLayers)-2:]...) {
		patterns = append(patterns, "systems/internal/"+name+"/...")
	}
	return patterns
}

// below returns the engine's packages that stand before the one in folder, and its own subfolders. It is empty if that is in no layer.
func below(folder string) (folders []string) {
	for _, name := range slices.Concat(engineLayers...) {
		tree := "systems/internal/" + name + "/..."
		folders = append(folders, tree)
		if matches(folder, tree) {
			return append(folders, "physics")
		}
	}
	return nil
}

// allowedImports returns what the package in folder may import beside the
// standard library. A pattern that ends in /... includes all below it.
func allowedImports(folder string) []string {
	switch {
	case matches(folder, "physics/..."):
		return []string{"physics/..."}
	case matches(folder, "components/..."):
		return []string{"components/...", "physics", donburi}
	case matches(folder, "archetypes"):
		return []string{"archetypes/internal/...", "internal/ecsstore", "components", "physics", donburi}
	case matches(folder, "archetypes/..."):
		return []string{"archetypes/...", "components", "physics", donburi, compress, encodings}
	case matches(folder, knowsTheECS()...):
		return append(below(folder), "components", "internal/invariants", "internal/ecsstore", donburi)
	case matches(folder, "systems/internal/..."):
		return below(folder)
	case matches(folder, "systems/debugdraw/..."):
		return []string{"systems/debugdraw/...", "systems", "components", "physics", donburi, ebitengine}
	case matches(folder, "systems/render/..."):
		return []string{"systems/render/...", "systems/debugdraw", "systems", "archetypes/...", "components", "physics", donburi, ebitengine, images}
	case matches(folder, "systems/..."):
		return append(knowsTheECS(), "components", "physics", donburi)
	}
	// The rest are programs, which use the public API as a game does.
	top, _, _ := strings.Cut(folder, "/")
	return []string{top + "/...", "physics", "components", "archetypes/...", "systems", "systems/debugdraw", "systems/render", donburi, ebitengine, images}
}

func matches(path string, patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		root, tree := strings.CutSuffix(pattern, "/...")
		return path == root || tree && strings.HasPrefix(path, root+"/")
	})
}

type listedPackage struct {
	ImportPath              string
	Standard, DepOnly       bool
	Imports, Deps, CgoFiles []string
}

// listPackages returns the module's packages and all that they depend on, by
// import path. The module's own paths are relative to it.
func listPackages(t *testing.T, target string) map[string]listedPackage {
	t.Helper()
	readSources(t) // so that an edit to any of them voids a cached result
	system, architecture, _ := strings.Cut(target, "/")
	command := exec.Command("go", "list", "-deps", "-json=ImportPath,Standard,DepOnly,Imports,Deps,CgoFiles", "./...")
	// With cgo off, go list would hide the files that use it.
	command.Env = append(os.Environ(), "CGO_ENABLED=1", "GOOS="+system, "GOARCH="+architecture)
	packages := map[string]listedPackage{}
	for decoder := json.NewDecoder(bytes.NewReader(output(t, command))); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages[strings.TrimPrefix(p.ImportPath, module)] = p
	}
	if _, ok := packages["physics"]; !ok {
		t.Fatal("go list did not find package physics")
	}
	return packages
}

func output(t *testing.T, command *exec.Cmd) []byte {
	t.Helper()
	var complaints bytes.Buffer
	command.Stderr = &complaints
	result, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, &complaints)
	}
	return result
}

func TestPackagesImportOnlyTheLayersBelowThemAndNoCgo(t *testing.T) {
	for _, target := range []string{"linux/amd64", "windows/amd64", "darwin/arm64", "js/wasm"} {
		packages := listPackages(t, target)
		for folder, p := range packages {
			if p.DepOnly {
				continue
			}
			if len(p.CgoFiles) > 0 {
				t.Errorf("%s: %s uses cgo in %v", target, folder, p.CgoFiles)
			}
			allowed := allowedImports(folder)
			for _, path := range p.Imports {
				path = strings.TrimPrefix(path, module)
				if !packages[path].Standard && !matches(path, allowed...) {
					t.Errorf("%s: %s imports %s, but may import only %v", target, folder, path, allowed)
				}
			}
		}
	}
}

func TestEachEnginePackageIsInALayer(t *testing.T) {
	for folder := range listPackages(t, "linux/amd64") {
		if matches(folder, "systems/internal/...") && below(folder) == nil {
			t.Errorf("%s is in no layer; add it to engineLayers and to docs/architecture.md", folder)
		}
	}
}

func TestTheEngineDoesNotDependOnTheECS(t *testing.T) {
	for folder, p := range listPackages(t, "linux/amd64") {
		if !matches(folder, "systems/internal/...") || matches(folder, knowsTheECS()...) {
			continue
		}
		if slices.ContainsFunc(p.Deps, func(path string) bool { return matches(path, donburi) }) {
			t.Errorf("%s depends on donburi, by way of a higher layer", folder)
		}
	}
}

func TestAServerLinksNeitherEbitengineNorCgo(t *testing.T) {
	packages := listPackages(t, "linux/amd64")
	for folder, p := range packages {
		if !matches(folder, "physics", "components", "archetypes/...", "systems") {
			continue
		}
		for _, path := range p.Deps {
			if matches(path, ebitengine, "github.com/ebitengine/...", "runtime/cgo") {
				t.Errorf("%s links %s", folder, path)
			}
		}
	}
}

func TestTheBenchmarkPeerStaysOutOfAGamesBuild(t *testing.T) {
	for _, file := range []string{"go.mod", "go.sum"} {
		if strings.Contains(readText(t, file), "github.com/jakecoffman/cp") {
			t.Errorf("%s names cp, which belongs in bench/ alone", file)
		}
	}
}
