package main

// The statements of plain Go for one lane.

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// A mask is 0 or 1, since the compiler makes branches of && and ||.
var goTypes = map[kind]string{single: "float32", double: "float64", mask: "uint8"}

// goForms has each operation as Go. The conversion of a product stops the compiler from fusing it with a sum.
var goForms = map[opcode]string{
	opAdd: "(%s + %s)", opSub: "(%s - %s)", opMul: "float32(%s * %s)", opDiv: "(%s / %s)", opNeg: "(-%s)",
	opMax: "greater(%s, %s)", opMin: "lesser(%s, %s)", opAbs: "abs(%s)", opSqrt: "sqrt(%s)", opNarrow: "float32(%s)",
	opAnd: "(%s & %s)", opAndNot: "(%s &^ %s)", opOr: "(%s | %s)", opNot: "(%s ^ 1)",
}

var goComparisons = map[opcode]string{opLess: "<", opLessEqual: "<=", opGreater: ">", opGreaterEqual: ">=", opEqual: "==", opNotEqual: "!="}

func bitsName(at place) string { return at.name + at.field.name + "Bits" }

func (g *plain) variable(v *value) string {
	name := v.name
	if name == "" {
		name = "v"
	}
	return fmt.Sprintf("%s_%d", name, g.position[v])
}

// carried reports whether a value must be saved for a later stage.
func (g *plain) carried(v *value) bool {
	return v.op.givesValue() && !g.repeatable(v) && slices.ContainsFunc(g.lifetime(v), func(other *value) bool { return other.op == opStage })
}

// inlined reports whether a value is written where it is used, and has no variable.
func (g *plain) inlined(v *value) bool {
	if g.repeatable(v) {
		return true
	}
	return v.op != opVariable && v.name == "" && len(g.uses[v]) == 1 &&
		!slices.ContainsFunc(g.lifetime(v), func(other *value) bool { return !other.op.givesValue() })
}

// laneBody writes the instructions of one span.
type laneBody struct {
	*plain
	span
	statements text
	pointers   []string // the declarations that the statements need
}

func (g *plain) body(s span) {
	b := &laneBody{plain: g, span: s}
	for _, v := range g.code[s.from:s.to] {
		b.statement(v)
	}
	for _, declaration := range b.pointers {
		g.line("%s", declaration)
	}
	g.WriteString(b.statements.String())
}

func (b *laneBody) statement(v *value) {
	out, x := &b.statements, v.args[0]
	switch v.op {
	case opVariable:
		out.line("var %s %s", b.variable(v), goTypes[v.kind])
	case opAssign:
		out.line("%s = %s", b.variable(v.variable), b.operand(x))
	case opStore:
		out.line("%s = %s", b.place(v.at), b.operand(x))
	case opSetBit:
		out.line("%s |= %s << i", bitsName(v.at), b.operand(x))
	case opSetFlag:
		out.line("%s = true", b.place(v.at))
	case opIf:
		if x == nil {
			out.line("if %s != 0 {", b.place(v.at))
		} else {
			out.line("if %s {", b.condition(x))
		}
	case opElse:
		if b.code[b.position[v]+1].op != opEnd {
			out.line("} else {")
		}
	case opEnd:
		out.line("}")
	case opStage:
		b.endStage(v)
	case opResult:
		if b.rows {
			out.line("results[k] = %s", b.operand(x))
		} else {
			out.line("if %s {\nreturn k\n}", b.condition(x))
		}
	default:
		if !b.inlined(v) {
			out.line("%s := %s", b.variable(v), b.expression(v))
		}
	}
}

func (b *laneBody) endStage(stage *value) {
	out, needed := &b.statements, stage.args[0]
	if b.position[stage] != b.to-1 { // The stages are all in one loop.
		if !needed.isTrue() {
			out.line("if %s == 0 {\ncontinue\n}", b.operand(needed))
		}
		return
	}
	for _, v := range b.code[b.from:b.to] {
		if b.carried(v) {
			out.line("saved.%s = %[1]s", b.variable(v))
		}
	}
	if b.from == 0 {
		out.line("count += uint(%s)", b.operand(needed))
	}
}

func (b *laneBody) operand(v *value) string {
	switch {
	case b.inlined(v):
		return b.expression(v)
	case b.position[v] < b.from:
		return "saved." + b.variable(v)
	}
	return b.variable(v)
}

func (b *laneBody) condition(v *value) string {
	if goComparisons[v.op] != "" && b.inlined(v) {
		return b.comparison(v)
	}
	return b.operand(v) + " != 0"
}

func (b *laneBody) comparison(v *value) string {
	return b.operand(v.args[0]) + " " + goComparisons[v.op] + " " + b.operand(v.args[1])
}

func (b *laneBody) expression(v *value) string {
	switch {
	case v.op == opConstant && v.kind == mask:
		return fmt.Sprintf("uint8(%d)", v.bits&1)
	case v.op == opConstant:
		return strconv.FormatFloat(float64(math.Float32frombits(v.bits)), 'g', -1, 32)
	case v.op == opLaneMask:
		return fmt.Sprintf("(uint8(%d) >> i & 1)", v.bits)
	case v.op == opLoad:
		return b.place(v.at)
	case v.op == opHasBit:
		return fmt.Sprintf("(%s >> i & 1)", b.place(v.at))
	case v.op == opMax && v.args[1].isZero():
		return fmt.Sprintf("positive(%s)", b.operand(v.args[0]))
	case goComparisons[v.op] != "":
		return fmt.Sprintf("bit(%s)", b.comparison(v))
	}
	var operands []any
	for _, argument := range v.arguments() {
		operands = append(operands, b.operand(argument))
	}
	return fmt.Sprintf(goForms[v.op], operands...)
}

func (b *laneBody) place(at place) string {
	switch {
	case at.role == table:
		offset := fmt.Sprintf("uintptr(%s)", b.place(place{record: record{parameter: at.index.from}, field: at.index.column}))
		if at.index.scale != 1 {
			offset += fmt.Sprintf("*unsafe.Sizeof(%s{})", at.typeName())
		}
		return b.pointer(at.name+"_"+at.index.column.name, item(at.parameter, offset)) + "." + at.field.name
	case !at.field.column:
		return at.name + "." + at.field.name
	case b.rows:
		return fmt.Sprintf("%s.%s[%d]", at.name, at.field.name, at.lane)
	case at.kind() == double:
		return fmt.Sprintf("%s.%s[i]", at.name, at.field.name)
	}
	// Moved on by i numbers, the struct has lane i as its lane 0.
	moved := fmt.Sprintf("(*%s)(unsafe.Add(unsafe.Pointer(%s), 4*i))", at.typeName(), at.name)
	return fmt.Sprintf("%s.%s[0]", b.pointer(at.name+"_i", moved), at.field.name)
}

// pointer has a variable declared before the statements, and returns its name.
func (b *laneBody) pointer(name, address string) string {
	if declaration := name + " := " + address; !slices.Contains(b.pointers, declaration) {
		b.pointers = append(b.pointers, declaration)
	}
	return name
}
