package render

// Reading the images of levels.

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // the formats that need no import in the game
	_ "image/jpeg"
	_ "image/png"
	"io"
	"io/fs"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon2d/tendon/archetypes/tiled"
)

// The limits of an image.
const (
	usualMaxSide   = 16384       // of a graphics card; the real limit is known once the window is open
	maxImagePixels = 8192 * 8192 // 256 MiB
)

// ImageError says that one of a level's images is missing or broken.
type ImageError struct {
	File    string // the image's path in Files
	Tileset string // the name of the tileset; "" for an image layer or a background
	Err     error
}

func (e *ImageError) Error() string {
	if e.Tileset == "" {
		return fmt.Sprintf("render: the image %q of an image layer: %v", e.File, e.Err)
	}
	return fmt.Sprintf("render: the image %q of the tileset %q: %v", e.File, e.Tileset, e.Err)
}

// Unwrap returns the cause, such as fs.ErrNotExist.
func (e *ImageError) Unwrap() error { return e.Err }

// imageKey names an image. Two tilesets may use one file with different transparent colours.
type imageKey struct {
	file        string
	transparent color.NRGBA
}

// tileImage is where a tile's pixels are.
type tileImage struct {
	image  *ebiten.Image
	source image.Rectangle // within the image
}

// levelImages are the images of some levels.
type levelImages struct {
	levels []*tiled.Level
	files  map[imageKey]*ebiten.Image // nil for one that could not be read
	tiles  map[*tiled.Tile]tileImage
	err    error
}

// Load reads the images that Levels use from Files, and lets go of those that are no longer used.
// It does nothing if Levels has not changed. Each image is read once, so to see a file that has changed, make a new Renderer.
//
// The error holds an [*ImageError] for each image that is missing or broken. The rest are still
// drawn. PNG, JPEG and GIF are read, and any other format whose decoder your game imports.
func (r *Renderer) Load() error {
	if !slices.Equal(r.images.levels, r.Levels) {
		r.images = loadImages(r.Files, r.Levels, &r.images)
	}
	return r.images.err
}

// loadImages returns the images of some levels, and takes from old those that it has.
func loadImages(files fs.FS, levels []*tiled.Level, old *levelImages) levelImages {
	fresh := levelImages{levels: slices.Clone(levels), files: map[imageKey]*ebiten.Image{}, tiles: map[*tiled.Tile]tileImage{}}
	var faults []error
	reported := map[imageKey]bool{}
	for _, level := range levels {
		if level == nil {
			faults = append(faults, errors.New("render: one of the Levels is nil; check the error from loading it"))
			continue
		}
		for tile := range level.Tiles() {
			if err := fresh.add(files, tile, old); err != nil && !reported[keyOf(tile)] {
				reported[keyOf(tile)] = true
				faults = append(faults, &ImageError{File: tile.Image, Tileset: tile.Tileset, Err: err})
			}
		}
	}
	fresh.err = errors.Join(faults...)
	return fresh
}

func keyOf(tile *tiled.Tile) imageKey { return imageKey{tile.Image, tile.Transparent} }

// add finds a tile's pixels. It returns the error of a file only for the first tile that uses it.
func (l *levelImages) add(files fs.FS, tile *tiled.Tile, old *levelImages) error {
	if tile.Image == "" {
		return nil
	}
	key := keyOf(tile)
	if _, tried := l.files[key]; !tried {
		l.files[key] = old.files[key]
		if l.files[key] == nil {
			pixels, err := readImage(files, key)
			if err != nil {
				return err
			}
			l.files[key] = ebiten.NewImageFromImage(pixels)
		}
	}
	sheet := l.files[key]
	if sheet == nil {
		return nil
	}
	source := sheet.Bounds()
	if !tile.Source.Empty() {
		source = source.Intersect(tile.Source) // a sheet's last row or column of tiles may be cut short
	}
	if source.Empty() {
		size := sheet.Bounds().Size()
		return fmt.Errorf("it is %d by %d pixels, and tile %d lies outside it, at %v", size.X, size.Y, tile.ID, tile.Source.Min)
	}
	l.tiles[tile] = tileImage{sheet, source}
	return nil
}

func readImage(files fs.FS, key imageKey) (image.Image, error) {
	if files == nil {
		return nil, errors.New("there are no Files to read it from; give the file system that the level came from")
	}
	// The header is checked first, as a small file may claim a size that would exhaust the memory.
	header, err := decodeFile(files, key.file, image.DecodeConfig)
	if err != nil {
		return nil, err
	}
	width, height := header.Width, header.Height
	maxSide := cmp.Or(ebiten.MaxImageSize(), usualMaxSide) - 1 // Ebitengine adds a pixel of padding
	if min(width, height) < 1 || max(width, height) > maxSide || width*height > maxImagePixels {
		return nil, fmt.Errorf("it is %d by %d pixels; the limits are 1 to %d on a side and %d in all", width, height, maxSide, maxImagePixels)
	}
	pixels, err := decodeFile(files, key.file, image.Decode)
	if err != nil || key.transparent.A == 0 {
		return pixels, err
	}
	return withoutColor(pixels, key.transparent), nil
}

// decodeFile applies image.Decode or image.DecodeConfig to a file.
func decodeFile[T any](files fs.FS, name string, decode func(io.Reader) (T, string, error)) (result T, err error) {
	file, err := files.Open(name)
	if err != nil {
		return result, err
	}
	defer file.Close()
	result, _, err = decode(file)
	if errors.Is(err, image.ErrFormat) {
		err = fmt.Errorf("%w; save it as a PNG, or import a decoder for its format", err)
	}
	return result, err
}

// withoutColor returns a copy of an image in which each pixel of one colour is transparent.
func withoutColor(original image.Image, key color.NRGBA) image.Image {
	keyed := image.NewNRGBA(original.Bounds())
	draw.Draw(keyed, keyed.Bounds(), original, original.Bounds().Min, draw.Src)
	for pixel := range slices.Chunk(keyed.Pix, 4) {
		if pixel[0] == key.R && pixel[1] == key.G && pixel[2] == key.B {
			clear(pixel)
		}
	}
	return keyed
}
