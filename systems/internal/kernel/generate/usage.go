package main

// Dead code, and where each value is used.

import "slices"

// program is a kernel's instructions, with none that is dead.
type program struct {
	code     []*value
	position map[*value]int
	uses     map[*value][]int // the positions that read a value, in order
	stages   []span
}

// span is the instructions from one position up to another. That of a stage includes its opStage.
type span struct{ from, to int }

func analyze(code []*value) *program {
	p := &program{position: map[*value]int{}, uses: map[*value][]int{}}
	live := map[*value]bool{}
	for _, v := range slices.Backward(code) {
		if live[v] || live[v.variable] || !v.op.givesValue() && v.op != opAssign {
			p.code = append(p.code, v)
			for _, argument := range v.arguments() {
				live[argument] = true
			}
		}
	}
	slices.Reverse(p.code)
	start := 0
	for n, v := range p.code {
		p.position[v] = n
		for _, argument := range v.arguments() {
			p.uses[argument] = append(p.uses[argument], n)
		}
		if v.op == opStage || n == len(p.code)-1 {
			p.stages = append(p.stages, span{start, n + 1})
			start = n + 1
		}
	}
	return p
}

// lifetime returns the instructions between a value and its last use.
func (p *program) lifetime(v *value) []*value {
	return p.code[p.position[v]+1 : slices.Max(p.uses[v])]
}

// repeatable reports whether a value can be had again at each of its uses, so that it never has to be saved.
func (p *program) repeatable(v *value) bool {
	if v.op == opLoad {
		return !slices.ContainsFunc(p.lifetime(v), func(other *value) bool { return other.op == opStore && other.at == v.at })
	}
	return v.op == opConstant || v.op == opLaneMask
}

// nextUse returns the first position in a span that reads a value, or the span's end.
func (p *program) nextUse(v *value, within span) int {
	for _, n := range p.uses[v] {
		if n >= within.from {
			return min(n, within.to)
		}
	}
	return within.to
}
