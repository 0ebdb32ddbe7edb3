package main

// The back end for plain Go: the loops of a kernel. plain_body.go writes what is inside them.
//
// Go's wasm back end pays dearly for each branch and address calculation. So
// this code has no bounds checks, and reaches a lane's numbers at fixed offsets from one pointer.

import (
	"fmt"
	"go/format"
	"strings"
)

// plainWidesPerStage is how many wide constraints go through a stage together. More would take longer to clear.
const plainWidesPerStage = 4

// text is a file that is being written.
type text struct{ strings.Builder }

func (t *text) line(format string, arguments ...any) { fmt.Fprintf(t, format+"\n", arguments...) }

func (t *text) formatted() []byte {
	code, err := format.Source([]byte(t.String()))
	if err != nil {
		fail("the generated Go is malformed: %w", err)
	}
	return code
}

func plainFile(kernels []*kernel) []byte {
	var out text
	out.line("%spackage kernel\n\nimport \"unsafe\"", header)
	for _, k := range kernels {
		p := translate(k, target{width: 1})
		function := func(suffix, comment string, loops func(*plain)) {
			out.line("\n// %s%s runs %s %s.\n//\n//go:nocheckptr", k.name, suffix, k.function.Name, comment)
			out.line("func %s%s%s {", k.name, suffix, k.signature())
			loops(&plain{text: &out, kernel: k, program: p})
			out.line("}")
		}
		switch {
		case k.rows:
			function("Plain", "for each id", (*plain).rowLoop)
		case len(p.stages) > 1:
			function("Plain", "a stage at a time", (*plain).stagedLoops)
			function("InOrder", "a lane at a time", (*plain).laneLoop)
		default:
			function("Plain", "a lane at a time", (*plain).laneLoop)
		}
	}
	return out.formatted()
}

// plain writes one function.
type plain struct {
	*text
	*kernel
	*program
}

// item returns the address of an item of a slice parameter, at an offset in bytes.
func item(p *parameter, offset string) string {
	return fmt.Sprintf("(*%s)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(%s)), %s))", p.typeName(), p.argumentName(), offset)
}

func (g *plain) rowLoop() {
	if g.hasResult {
		g.line("results = results[:len(ids)]\nfor k, id := range ids {")
	} else {
		g.line("for _, id := range ids {")
	}
	for _, p := range g.streams() {
		g.line("%s := %s", p.name, item(p, fmt.Sprintf("uintptr(id)*unsafe.Sizeof(%s{})", p.typeName())))
	}
	g.body(span{0, len(g.code)})
	g.line("}")
}

// forEachLane writes the head of a loop over the lanes that are in use.
func (g *plain) forEachLane() {
	if first := g.parameters[0]; first.field("count").name != "" {
		g.line("for i := range min(uint(%s.count), Lanes) {", first.name)
	} else {
		g.line("for i := range uint(Lanes) {")
	}
}

func (g *plain) findStreams() {
	for _, p := range g.streams() {
		g.line("%s := &%s[k]", p.name, p.argumentName())
	}
}

func (g *plain) laneLoop() {
	g.line("for k := range %s {", g.parameters[0].argumentName())
	g.findStreams()
	var marks []place
	for _, v := range g.code {
		if v.op == opSetBit {
			marks = append(marks, v.at)
			g.line("var %s uint8", bitsName(v.at))
		}
	}
	g.forEachLane()
	g.body(span{0, len(g.code)})
	g.line("}")
	for _, at := range marks {
		g.line("%s.%s = %s", at.name, at.field.name, bitsName(at))
	}
	g.line("}")
	if g.hasResult {
		g.line("return len(%s)", g.parameters[0].argumentName())
	}
}

// stagedLoops takes some lanes through each stage in turn, so that the processor can overlap their work.
func (g *plain) stagedLoops() {
	first := g.parameters[0]
	if len(g.streams()) > 1 || g.hasResult {
		fail("%s: a kernel with stages walks one slice and has no result", g.function.Name)
	}
	g.line("var work [%d]struct {\n%s *%s\ni uint", plainWidesPerStage*lanes, first.name, first.typeName())
	for _, v := range g.code {
		if g.carried(v) {
			g.line("%s %s", g.variable(v), goTypes[v.kind])
		}
	}
	g.line("}")
	g.line("for k := 0; k < len(%s); {\nvar count uint", first.argumentName())
	g.line("for end := min(k+%d, len(%s)); k < end; k++ {", plainWidesPerStage, first.argumentName())
	g.findStreams()
	g.forEachLane()
	g.line("saved := &work[count%%uint(len(work))]\nsaved.%s, saved.i = %[1]s, i", first.name)
	g.body(g.stages[0])
	g.line("}\n}")
	for _, stage := range g.stages[1:] {
		g.line("for n := range min(count, uint(len(work))) {\nsaved := &work[n]\n%s, i := saved.%[1]s, saved.i", first.name)
		g.body(stage)
		g.line("}")
	}
	g.line("}")
}
