// Comparemaps draws Tiled maps with package render, and compares each with the picture from
// Tiled's own tmxrasterizer. It needs that program, and a display.
//
//	go run ./internal/comparemaps [-most percent] [-keep folder] [-against picture.png] map.tmx...
//
// tmxrasterizer shows no background colour and no parallax, and draws the outlines of objects
// that have no tile. So those are left out of both pictures.
package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon2d/tendon/systems/render"
)

func main() {
	most := flag.Float64("most", 0, "fail if more than this `percent` of a map's pixels differ")
	keep := flag.String("keep", "", "save both pictures of each map in this `folder`")
	against := flag.String("against", "", "compare with this PNG `file`, and not with tmxrasterizer")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() == 0 {
		log.Fatal("name at least one map")
	}
	var failures []error
	// Pixels can be read only while a window is open.
	compareAll := func(float64) error {
		for _, path := range flag.Args() {
			if err := compare(path, *against, *most, *keep); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", path, err))
			}
		}
		return ebiten.Termination
	}
	err := render.Window{Width: 64, Height: 64}.Run(compareAll, func(*ebiten.Image) {})
	if err = errors.Join(append(failures, err)...); err != nil {
		log.Fatal(err)
	}
}

func compare(path, against string, most float64, keep string) error {
	m, err := load(path)
	if err != nil {
		return err
	}
	var theirs *image.RGBA
	if against == "" {
		theirs, err = m.rasterize()
	} else {
		theirs, err = readPicture(against)
	}
	if err != nil {
		return err
	}
	ours := m.draw(theirs.Bounds())
	name, size := filepath.Base(path), ours.Bounds().Size()
	count := differences(ours, theirs)
	percent := 100 * float64(count) / float64(size.X*size.Y)
	fmt.Printf("%-45s %4d by %4d  %d pixels differ (%.4f%%)\n", name, size.X, size.Y, count, percent)
	if keep != "" {
		err = errors.Join(save(filepath.Join(keep, name+".render.png"), ours), save(filepath.Join(keep, name+".expected.png"), theirs))
	}
	if percent > most {
		return errors.Join(err, fmt.Errorf("more than %g%% of pixels differ", most))
	}
	return err
}

// differences counts the pixels that differ by more than rounding explains.
func differences(a, b *image.RGBA) (count int) {
	const rounding = 3 // of 255
	for at := 0; at < len(a.Pix); at += 4 {
		for i := at; i < at+4; i++ {
			if max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i]) > rounding {
				count++
				break
			}
		}
	}
	return count
}

func save(path string, picture image.Image) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, picture), file.Close())
}
