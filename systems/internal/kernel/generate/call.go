package main

// Translating calls: conversions, the functions that the generator knows by name, and the rest, which it inlines.

import (
	"go/ast"
	"go/types"
)

// instructions has the functions that are one instruction.
var instructions = map[string]opcode{"greater": opMax, "lesser": opMin, "abs": opAbs, "sqrt": opSqrt}

func (t *translator) call(e *ast.CallExpr) symbol {
	name, _ := e.Fun.(*ast.Ident)
	var arguments tuple
	if method, ok := e.Fun.(*ast.SelectorExpr); ok {
		name, arguments = method.Sel, tuple{t.evaluate(method.X)}
	}
	arguments = append(arguments, t.evaluateAll(e.Args)...)
	if name != nil {
		if result, ok := t.intrinsic(e, name.Name, arguments); ok {
			return result
		}
	}
	function := t.functions[t.info.Uses[name]]
	if function == nil || function.Body == nil {
		t.reject(e, "a kernel may call only the Go functions of its own package")
	}
	return t.inline(function, arguments)
}

func (t *translator) intrinsic(e *ast.CallExpr, name string, arguments tuple) (result symbol, ok bool) {
	argument := func(n int) *value { return t.value(e, arguments[n]) }
	if op, ok := instructions[name]; ok {
		var values []*value
		for n := range arguments {
			values = append(values, argument(n))
		}
		return t.apply(op, single, values...), true
	}
	switch name {
	case "float32":
		if pair, ok := arguments[0].(doubles); ok {
			return t.apply(opJoin, single, t.apply(opNarrow, single, pair[0]), t.apply(opNarrow, single, pair[1])), true
		}
		if argument(0).kind == double {
			return t.apply(opNarrow, single, argument(0)), true
		}
		return argument(0), true
	case "positive":
		return t.apply(opMax, single, argument(0), t.number(0)), true
	case "hasBit":
		return t.hasBit(e, arguments[0], arguments[1]), true
	case "setBit":
		if !t.active.isTrue() {
			t.reject(e, "setBit may not stand inside an if")
		}
		t.effect(operation{op: opSetBit, at: t.laneBits(e, arguments[0]), args: [3]*value{argument(2)}})
	case "anyLane":
		if t.scalar() {
			return argument(0), true
		}
		return jump{op: opIf, args: [3]*value{argument(0)}}, true
	case "matters":
		if t.scalar() {
			return argument(0), true
		}
		return t.truth(true), true
	case "nextStage":
		t.endStage(argument(0))
	default:
		return nil, false
	}
	return nil, true
}

func (t *translator) hasBit(e ast.Node, bits, i symbol) *value {
	set, isConstant := bits.(int)
	if !isConstant {
		return t.compute(operation{op: opHasBit, kind: mask, at: t.laneBits(e, bits)})
	}
	if i, ok := i.(lane); ok && i.fixed {
		return t.truth(set>>i.number&1 != 0)
	}
	return t.compute(operation{op: opLaneMask, kind: mask, bits: uint32(set)})
}

func (t *translator) laneBits(e ast.Node, s symbol) place {
	at, ok := s.(place)
	if !ok || at.field.element != types.Uint8 || at.role != stream {
		t.reject(e, "this needs a uint8 field with a bit for each lane")
	}
	return at
}
