package render

// The triangles of a liquid. Its particles are blurred onto a grid, and marching squares finds the outline of the blur.

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	// blurRadius, in particle sizes, is enough to hide the bumps of a level surface.
	blurRadius = 1.75
	// surfaceLevel is the fullness at the outline. At a half, the outline would stop just short of the walls.
	surfaceLevel = 0.44
	// loneGain raises the blur of a single particle, which is too faint for surfaceLevel, until it is about one size across.
	loneGain = 1.35
	// cellPixels is the side of a cell on the screen, and leastCellPixels that when the particles are small there.
	cellPixels, leastCellPixels = 4, 1.5
)

// liquidGrid says how full of one liquid each node of a grid is. The nodes keep their places in the world, so the camera does not disturb the outline.
type liquidGrid struct {
	drops         []systems.Drop
	origin        physics.Vec2 // of the first node
	cell          float64
	columns, rows int
	nodes         []blur
}

// blur is what the particles give one node: in sum, and the nearest alone.
type blur struct{ sum, peak float32 }

// excess is positive inside the outline.
func (b blur) excess() float64 { return float64(max(b.sum, loneGain*b.peak)) - surfaceLevel }

// drawLiquid fills a liquid's outline with its sprite. No two triangles overlap, so it may be translucent.
func (r *Renderer) drawLiquid(f *figure) {
	g, world, entity := &r.liquid, f.entry.World, f.entry.Entity()
	g.drops = systems.Drops(world, entity, g.drops[:0])
	if !g.fill(systems.DropSize(world, entity), (1-r.fraction)*systems.TickDuration(world), r.batch.view, r.batch.camera.Zoom) {
		return
	}
	texture := f.sprite.texture()
	if f.sprite.Image != nil {
		texture.address = ebiten.AddressRepeat
	}
	r.batch.use(texture, tintOf(f.sprite.Color))
	brush := liquidBrush{&r.batch, f.sprite.placement(), f.pose, f.sprite.Smooth}
	for row := range g.rows - 1 {
		g.drawRow(row, &brush)
	}
}

// fill blurs the drops that may show, where they were some seconds ago. It reports whether there are any.
func (g *liquidGrid) fill(size, seconds float64, view physics.Bounds, zoom float64) bool {
	g.cell = max(min(cellPixels/zoom, size/2), size/4, leastCellPixels/zoom)
	radius := blurRadius * max(size, g.cell)
	near, shown := view.Inflate(radius), g.drops[:0]
	var box physics.Bounds
	for _, d := range g.drops {
		d.Position = d.Position.AddScaled(d.Velocity, -seconds)
		if !near.Contains(d.Position) {
			continue
		}
		own := physics.Bounds{Min: d.Position, Max: d.Position}
		if len(shown) == 0 {
			box = own
		}
		box, shown = box.Union(own), append(shown, d)
	}
	if len(shown) == 0 || size == 0 || !finite(near.Size()) {
		return false
	}
	box = box.Inflate(radius + 2*g.cell)
	g.origin = physics.V(math.Floor(box.Min.X/g.cell), math.Floor(box.Min.Y/g.cell)).Scale(g.cell)
	g.columns, g.rows = int(box.Size().X/g.cell)+2, int(box.Size().Y/g.cell)+2
	if count := g.columns * g.rows; count > cap(g.nodes) {
		g.nodes = make([]blur, 2*count)
	}
	g.nodes = g.nodes[:g.columns*g.rows]
	clear(g.nodes)
	// The blur (1 - r²/radius²)³ has a volume of π·radius²/4, so this weight makes a full region 1.
	weight := float32(4 * size * size / (math.Pi * radius * radius))
	for _, d := range shown {
		g.add(d.Position.Sub(g.origin).Scale(1/g.cell), radius/g.cell, weight)
	}
	return true
}

// add blurs one particle. Its place and its radius are in cells.
func (g *liquidGrid) add(at physics.Vec2, radius float64, weight float32) {
	left, right, step := int(at.X-radius)+1, int(at.X+radius)+1, float32(1/radius)
	for row := int(at.Y-radius) + 1; row <= int(at.Y+radius); row++ {
		x, y := float32(float64(left)-at.X)*step, float32(float64(row)-at.Y)*step
		nodes := g.nodes[row*g.columns+left : row*g.columns+right]
		for i := range nodes {
			if u := 1 - x*x - y*y; u > 0 {
				share := weight * u * u * u
				nodes[i] = blur{nodes[i].sum + share, max(nodes[i].peak, share)}
			}
			x += step
		}
	}
}

// drawRow draws the cells between a row of nodes and the next. A run of full cells is one rectangle.
func (g *liquidGrid) drawRow(row int, brush *liquidBrush) {
	above, below := g.nodes[row*g.columns:][:g.columns], g.nodes[(row+1)*g.columns:][:g.columns]
	cells := func(from, to int) [4]physics.Vec2 {
		return corners(physics.Bounds{
			Min: g.origin.AddScaled(physics.V(float64(from), float64(row)), g.cell),
			Max: g.origin.AddScaled(physics.V(float64(to), float64(row+1)), g.cell),
		})
	}
	run := 0 // the full cells before this one
	for column := range g.columns - 1 {
		if run == 0 && above[column].sum+below[column].sum+above[column+1].sum+below[column+1].sum == 0 {
			continue
		}
		excess := [4]float64{above[column].excess(), above[column+1].excess(), below[column+1].excess(), below[column].excess()}
		if min(excess[0], excess[1], excess[2], excess[3]) > 0 {
			run++
			continue
		}
		if run > 0 {
			brush.fillCell(cells(column-run, column), [4]float64{1, 1, 1, 1})
		}
		run = 0
		if max(excess[0], excess[1], excess[2], excess[3]) > 0 {
			brush.fillCell(cells(column, column+1), excess)
		}
	}
}

// liquidBrush lays a sprite on polygons of the world.
type liquidBrush struct {
	batch  *batch
	place  placement
	pose   physics.Pose
	smooth bool
}

func (b *liquidBrush) vertex(at physics.Vec2) uint32 {
	return b.batch.vertex(at, b.place.texel(b.pose.ToLocal(at)))
}

// fillCell fills the part of a rectangle in which the excess, which is given at its corners, is positive. That part is convex.
func (b *liquidBrush) fillCell(corners [4]physics.Vec2, excess [4]float64) {
	var points [6]physics.Vec2
	var leaves [6]bool // the edge from this point to the next is on the outline
	count, first := 0, b.batch.next()
	for i, here := range excess {
		next := (i + 1) % 4
		if here > 0 {
			points[count] = corners[i]
			count++
		}
		if here > 0 != (excess[next] > 0) {
			points[count], leaves[count] = corners[i].Lerp(corners[next], here/(here-excess[next])), here > 0
			count++
		}
	}
	for _, point := range points[:count] {
		b.vertex(point)
	}
	b.batch.fan(first)
	for i := range count {
		if next := (i + 1) % count; leaves[i] && b.smooth {
			b.fade(points[i], points[next], first+uint32(i), first+uint32(next))
		}
	}
}

// fade adds a strip one pixel wide outside an edge, whose ends are the vertices i and j, in which the colour fades away.
func (b *liquidBrush) fade(from, to physics.Vec2, i, j uint32) {
	outward, color := to.Sub(from).PerpBack().Unit().Scale(1/b.batch.camera.Zoom), b.batch.tint
	b.batch.tint = tint{}
	k, l := b.vertex(to.Add(outward)), b.vertex(from.Add(outward))
	b.batch.tint = color
	b.batch.triangle(i, j, k)
	b.batch.triangle(i, k, l)
}
