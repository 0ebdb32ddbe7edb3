package main

// Translating expressions.

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

// symbol is what an expression stands for: a *value, an int constant, a record,
// a place that holds no float, an index, or one of the types below.
type symbol any

type (
	tuple     []symbol
	structure struct{ fields map[string]symbol } // always behind a pointer, so that symbols can be compared
	doubles   [2]*value                          // a float64 in each lane takes two vectors
	jump      operation                          // the opIf for a condition that is the same in all lanes
	lane      struct {                           // the last parameter of a kernel
		fixed  bool
		number int
	}
)

func (t *translator) value(node ast.Node, s symbol) *value {
	v, ok := s.(*value)
	if !ok {
		t.reject(node, "this needs a float32 or a bool of one lane")
	}
	return v
}

func (t *translator) evaluateAll(expressions []ast.Expr) (all tuple) {
	for _, e := range expressions {
		s := t.evaluate(e)
		if several, ok := s.(tuple); ok {
			return several
		}
		all = append(all, s)
	}
	return all
}

func (t *translator) evaluate(expression ast.Expr) symbol {
	if known := t.info.Types[expression]; known.Value != nil {
		return t.constant(known)
	}
	switch e := ast.Unparen(expression).(type) {
	case *ast.Ident:
		if s, ok := t.variables[t.info.Uses[e]]; ok {
			return s
		}
	case *ast.SelectorExpr, *ast.IndexExpr:
		return t.read(t.locate(e))
	case *ast.StarExpr: // Copying a struct loads all its fields together, which saves finding each lane's record twice.
		if from, ok := t.evaluate(e.X).(record); ok {
			copied := &structure{map[string]symbol{}}
			for _, f := range from.fields() {
				copied.fields[f.name] = t.read(place{record: from, field: f})
			}
			return copied
		}
	case *ast.CompositeLit:
		return t.literal(e)
	case *ast.UnaryExpr:
		return t.unary(e)
	case *ast.BinaryExpr:
		return t.binary(e, e.Op, t.evaluate(e.X), t.evaluate(e.Y))
	case *ast.CallExpr:
		return t.call(e)
	}
	t.reject(expression, "a kernel cannot use this expression")
	return nil
}

func (t *translator) constant(c types.TypeAndValue) symbol {
	switch info := c.Type.Underlying().(*types.Basic).Info(); {
	case info&types.IsBoolean != 0:
		return t.truth(constant.BoolVal(c.Value))
	case info&types.IsInteger != 0:
		n, _ := constant.Int64Val(c.Value)
		return int(n)
	}
	x, _ := constant.Float32Val(c.Value)
	return t.number(x)
}

func (t *translator) literal(e *ast.CompositeLit) symbol {
	layout, ok := t.info.TypeOf(e).Underlying().(*types.Struct)
	if !ok || layout.NumFields() != len(e.Elts) {
		t.reject(e, "a literal must be a struct, with all its fields")
	}
	s := &structure{map[string]symbol{}}
	for n, element := range e.Elts {
		name := layout.Field(n).Name()
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			name, element = pair.Key.(*ast.Ident).Name, pair.Value
		}
		s.fields[name] = t.evaluate(element)
	}
	return s
}

// locate is evaluate, but it leaves a field in memory as a place.
func (t *translator) locate(expression ast.Expr) symbol {
	switch e := expression.(type) {
	case *ast.SelectorExpr:
		switch owner := t.evaluate(e.X).(type) {
		case *structure:
			return owner.fields[e.Sel.Name]
		case record:
			if f := owner.field(e.Sel.Name); f.name != "" {
				return place{record: owner, field: f}
			}
		}
	case *ast.IndexExpr:
		owner := t.locate(e.X)
		switch i := t.evaluate(e.Index).(type) {
		case lane:
			if at, ok := owner.(place); ok {
				at.lane = i.number
				return at
			}
		case place:
			if items, ok := owner.(record); ok && i.field.column {
				return record{items.parameter, index{i.parameter, i.field, items.itemSize()}}
			}
		case index: // The column holds offsets in bytes, and the description has divided one by scale.
			if items, ok := owner.(record); ok && i.scale == items.itemSize() {
				return record{items.parameter, index{i.from, i.column, 1}}
			}
		}
	default:
		return t.evaluate(e)
	}
	t.reject(expression, "a kernel may index a column by its lane, or a table by a column")
	return nil
}

// read loads a place that holds a float, and returns any other symbol as it is.
func (t *translator) read(s symbol) symbol {
	at, ok := s.(place)
	switch {
	case !ok || at.field.element != types.Float32 && at.field.element != types.Float64:
		return s
	case at.kind() == double && !t.scalar():
		return doubles{t.load(at, 0), t.load(at, 1)}
	}
	return t.load(at, 0)
}

func (t *translator) unary(e *ast.UnaryExpr) symbol {
	if e.Op == token.AND {
		return t.locate(e.X)
	}
	x := t.evaluate(e.X)
	pair, isPair := x.(doubles)
	switch {
	case e.Op == token.NOT:
		return t.not(t.value(e, x))
	case e.Op != token.SUB:
		t.reject(e, "a kernel cannot use this operator")
	case isPair:
		return doubles{t.apply(opNeg64, double, pair[0]), t.apply(opNeg64, double, pair[1])}
	}
	return t.apply(opNeg, t.value(e, x).kind, t.value(e, x))
}

var (
	arithmetic  = map[token.Token]opcode{token.ADD: opAdd, token.SUB: opSub, token.MUL: opMul, token.QUO: opDiv}
	comparisons = map[token.Token]opcode{
		token.LSS: opLess, token.LEQ: opLessEqual, token.GTR: opGreater, token.GEQ: opGreaterEqual, token.EQL: opEqual, token.NEQ: opNotEqual,
	}
)

func (t *translator) binary(node ast.Node, operator token.Token, left, right symbol) symbol {
	switch x := left.(type) {
	case place:
		if divisor, ok := right.(int); ok && operator == token.QUO && x.field.column {
			return index{x.parameter, x.field, divisor}
		}
		if right == 0 && operator == token.NEQ && x.field.element == types.Uint8 {
			return jump{op: opIf, at: x}
		}
	case doubles:
		if y, ok := right.(doubles); ok && operator == token.SUB {
			return doubles{t.apply(opSub64, double, x[0], y[0]), t.apply(opSub64, double, x[1], y[1])}
		}
	case *value:
		y := t.value(node, right)
		if op, ok := arithmetic[operator]; ok {
			return t.apply(op, x.kind, x, y)
		}
		if op, ok := comparisons[operator]; ok && x.kind == single {
			return t.apply(op, mask, x, y)
		}
		if operator == token.LAND {
			return t.and(x, y)
		}
		if operator == token.LOR {
			return t.or(x, y)
		}
	}
	t.reject(node, "a kernel cannot use this operator on these types")
	return nil
}
