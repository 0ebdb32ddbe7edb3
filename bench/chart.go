package main

// The main table's ratios, as an SVG bar chart.

import (
	"fmt"
	"strings"
)

const (
	chartWidth, chartTop, chartFoot = 720, 88, 52
	barsLeft, barsWidth             = 104, 470
	barHeight, rowHeight            = 14, 42

	oursStyle      = `fill="#c2570c"`
	missedStyle    = `fill="#f3cfb3"`
	referenceStyle = `fill="#e4e7eb" stroke="#6b7280" stroke-dasharray="3 2"`
)

type chart struct {
	strings.Builder
	scale float64 // pixels for a ratio of 1
}

func drawChart(outcomes []outcome, workers int) string {
	longest := 1.0
	for _, o := range outcomes {
		longest = max(longest, o.ratio(), o.box2D)
	}
	c := chart{scale: barsWidth / longest}
	bottom := chartTop + rowHeight*len(outcomes)
	threads := "one thread"
	if workers != 1 {
		threads = "several threads"
	}

	fmt.Fprintf(&c, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" `+
		`font-family="sans-serif" font-size="12" fill="#1f2937">`+"\n", chartWidth, bottom+chartFoot)
	c.WriteString("<title>Speed relative to cp, by scene</title>\n")
	c.box(0, 0, chartWidth, bottom+chartFoot, `fill="#fff"`)
	c.text(16, 28, `font-size="16" font-weight="bold"`, "Times as fast as cp (longer is better)")
	c.box(16, 44, barHeight, barHeight, oursStyle)
	c.text(36, 55, "", "Tendon, Go, "+threads)
	c.box(230, 44, barHeight, barHeight, referenceStyle)
	c.text(250, 55, "", "Box2D v3, C with AVX2, one thread (reference)")

	for i, o := range outcomes {
		y := chartTop + rowHeight*i
		c.text(barsLeft-8, y+barHeight-3, `text-anchor="end"`, o.name)
		style := oursStyle
		if !allHold(o.tendon.figures) {
			style = missedStyle
		}
		c.bar(y, o.ratio(), style, ratioCell(o))
		if o.box2D > 0 {
			c.bar(y+barHeight+2, o.box2D, referenceStyle, times(o.box2D))
		}
	}

	c.box(barsLeft+c.scale-0.5, chartTop-6, 1, bottom-chartTop+6, `fill="#1f2937" fill-opacity="0.5"`)
	c.text(barsLeft+c.scale, bottom+14, `text-anchor="middle"`, "cp = 1×")
	c.text(16, bottom+38, `fill="#6b7280"`, "Tendon and cp ran in one process. The reference was measured once against cp, apart from this run.")
	c.WriteString("</svg>\n")
	return c.String()
}

func (c *chart) bar(y int, ratio float64, style, label string) {
	c.box(barsLeft, y, c.scale*ratio, barHeight, style)
	c.text(barsLeft+c.scale*max(ratio, 1)+6, y+barHeight-3, "", label)
}

func (c *chart) box(x float64, y int, width float64, height int, style string) {
	fmt.Fprintf(c, `<rect x="%.1f" y="%d" width="%.1f" height="%d" %s/>`+"\n", x, y, width, height, style)
}

func (c *chart) text(x float64, y int, style, words string) {
	fmt.Fprintf(c, `<text x="%.1f" y="%d" %s>%s</text>`+"\n", x, y, style, words)
}
