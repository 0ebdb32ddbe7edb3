package main

// The two pictures of a map.

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/render"
)

// elapsed is how long the animations have run in both pictures.
const elapsed = 730 * time.Millisecond

type loadedMap struct {
	path     string
	world    donburi.World
	level    *tiled.Level
	renderer render.Renderer
	hidden   []string // the names of the layers that have outlines
}

func load(path string) (*loadedMap, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	root := filepath.VolumeName(path) + string(filepath.Separator) // a map may refer to any folder above its own
	m, files := &loadedMap{path: path, world: donburi.NewWorld()}, os.DirFS(root)
	m.level, err = tiled.Load(m.world, files, filepath.ToSlash(strings.TrimPrefix(path, root)), tiled.Options{})
	if err != nil {
		return nil, err
	}
	m.level.Background = color.NRGBA{}
	for _, part := range m.level.Parts {
		part.Background = color.NRGBA{}
	}
	for _, layer := range m.level.Layers {
		layer.Parallax = physics.V(1, 1)
		if slices.ContainsFunc(layer.Objects, func(o *tiled.Object) bool { return o.Tile == nil }) {
			m.hidden = append(m.hidden, layer.Name)
		}
	}
	for _, layer := range m.level.Layers {
		layer.Visible = layer.Visible && !slices.Contains(m.hidden, layer.Name)
	}
	m.renderer = render.Renderer{Levels: []*tiled.Level{m.level}, Files: files, Foreground: []string{}, Time: elapsed}
	return m, m.renderer.Load()
}

// rasterize returns Tiled's picture.
func (m *loadedMap) rasterize() (*image.RGBA, error) {
	folder, err := os.MkdirTemp("", "comparemaps")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	output := filepath.Join(folder, "map.png")
	arguments := []string{"--no-smoothing", "--advance-animations", strconv.FormatInt(elapsed.Milliseconds(), 10)}
	for _, name := range m.hidden {
		arguments = append(arguments, "--hide-layer", name)
	}
	if said, err := exec.Command("tmxrasterizer", append(arguments, m.path, output)...).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("tmxrasterizer: %w\n%s", err, said)
	}
	return readPicture(output)
}

func readPicture(path string) (*image.RGBA, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoded, err := png.Decode(file)
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Bounds(), decoded, image.Point{}, draw.Src)
	return picture, nil
}

// draw returns our picture. Like Tiled's, it has a margin for the layers that are offset up or to the left.
func (m *loadedMap) draw(area image.Rectangle) *image.RGBA {
	var margin physics.Vec2
	if m.level.Parts == nil {
		for _, layer := range m.level.Layers {
			margin = physics.V(min(margin.X, math.Floor(layer.Offset.X)), min(margin.Y, math.Floor(layer.Offset.Y)))
		}
	}
	screen := ebiten.NewImage(area.Dx(), area.Dy())
	defer screen.Deallocate()
	m.renderer.Draw(screen, m.world, render.Camera{Center: m.level.Bounds.Min.Add(margin)}, 1)
	picture := image.NewRGBA(area)
	screen.ReadPixels(picture.Pix)
	return picture
}
