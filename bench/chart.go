package main

// The main table's ratios, as an SVG bar chart.

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
)

const (
	chartWidth, chartFoot = 760, 48
	legendTop, legendLine = 44, 20
	barsLeft, barsWidth   = 124, 470
	barHeight, barPitch   = 12, 14
	sceneGap              = 8
)

type chart struct{ strings.Builder }

// drawChart draws a bar for each row that has a peer. The axis is logarithmic, so
// that a loss reaches as far to the left as the same win does to the right.
func drawChart(outcomes []outcome, peers []peer, workers int) string {
	outcomes = slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return !o.hasPeer() })
	low, high := -1.0, 1.0 // powers of two
	for _, o := range outcomes {
		low, high = min(low, math.Floor(math.Log2(o.ratio()))), max(high, math.Ceil(math.Log2(o.ratio())))
	}
	place := func(power float64) float64 { return barsLeft + barsWidth*(power-low)/(high-low) }

	var bars chart
	top := legendTop + legendLine*len(peers) + sceneGap
	y := top
	for i, o := range outcomes {
		if i == 0 || o.scene != outcomes[i-1].scene {
			y += sceneGap
			bars.text(barsLeft-8, y+barHeight-2, `text-anchor="end"`, o.scene)
		}
		style := fmt.Sprintf(`class="bar" fill="%s"`, o.peer.colour)
		if !allHold(o.tendon.figures) {
			style += ` fill-opacity="0.35"`
		}
		even, end := place(0), place(math.Log2(o.ratio()))
		bars.box(min(even, end), y, math.Abs(end-even), barHeight, style)
		bars.text(max(even, end)+6, y+barHeight-2, "", ratioCell(o))
		y += barPitch
	}
	bottom := y + sceneGap

	var c chart
	fmt.Fprintf(&c, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" `+
		`font-family="sans-serif" font-size="12" fill="#1f2937">`+"\n", chartWidth, bottom+chartFoot)
	c.WriteString("<title>Tendon's speed relative to other engines, by scene</title>\n")
	c.box(0, 0, chartWidth, bottom+chartFoot, `fill="#fff"`)
	c.text(16, 28, `font-size="16" font-weight="bold"`, "How many times as fast Tendon is (left of 1× it is slower)")
	for i, p := range peers {
		c.box(16, legendTop+legendLine*i, barHeight, barHeight, fmt.Sprintf(`fill="%s"`, p.colour))
		c.text(36, legendTop+legendLine*i+barHeight-2, "", "Against "+p.about)
	}
	for power := low; power <= high; power++ {
		style := `fill="#e4e7eb"`
		if power == 0 {
			style = `fill="#1f2937"`
		}
		c.box(place(power)-0.5, top, 1, bottom-top, style)
		c.text(place(power), bottom+14, `text-anchor="middle"`, axisLabel(power))
	}
	c.WriteString(bars.String())
	threads := "one thread"
	if workers != 1 {
		threads = "several threads"
	}
	c.text(16, bottom+38, `fill="#6b7280"`, fmt.Sprintf("The engines took turns in one process on %s. Tendon used %s, and each peer one.", runtime.GOARCH, threads))
	c.WriteString("</svg>\n")
	return c.String()
}

func axisLabel(power float64) string {
	if power < 0 {
		return fmt.Sprintf("1/%.0f×", math.Exp2(-power))
	}
	return fmt.Sprintf("%.0f×", math.Exp2(power))
}

func (c *chart) box(x float64, y int, width float64, height int, style string) {
	fmt.Fprintf(c, `<rect x="%.1f" y="%d" width="%.1f" height="%d" %s/>`+"\n", x, y, width, height, style)
}

func (c *chart) text(x float64, y int, style, words string) {
	fmt.Fprintf(c, `<text x="%.1f" y="%d" %s>%s</text>`+"\n", x, y, style, words)
}
