package main

// Translating statements. The translator runs a description with symbols in place of numbers, and inlines every call.

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
)

type translator struct {
	builder
	*source
	variables map[types.Object]symbol
	// active is true in the lanes that the enclosing if statements let through.
	active *value
	// taken has the conditions of the enclosing branches of plain Go.
	taken []*value
}

// translate returns a kernel's instructions for a target.
func translate(k *kernel, to target) *program {
	t := &translator{builder: builder{target: to, known: map[operation]*value{}}, source: k.source}
	t.active = t.truth(true)
	laneSymbols := []symbol{lane{}}
	if k.rows && to.scalar() {
		laneSymbols = nil
		for i := range rowLanes {
			laneSymbols = append(laneSymbols, lane{fixed: true, number: i})
		}
	}
	result := t.truth(false)
	for _, i := range laneSymbols {
		var arguments []symbol
		for _, p := range k.parameters {
			arguments = append(arguments, record{parameter: p})
		}
		if returned, ok := t.inline(k.function, append(arguments, i)).(*value); ok {
			result = t.or(result, returned)
		}
	}
	if k.hasResult {
		t.effect(operation{op: opResult, args: [3]*value{result}})
	}
	return analyze(t.code)
}

func (t *translator) reject(node ast.Node, what string) {
	fail("%s: %s", t.positions.Position(node.Pos()), what)
}

// inline runs a function, whose receiver is its first argument, and returns its result.
func (t *translator) inline(function *ast.FuncDecl, arguments []symbol) symbol {
	outer := t.variables
	defer func() { t.variables = outer }()
	t.variables = map[types.Object]symbol{}
	signature := t.info.Defs[function.Name].Type().(*types.Signature)
	if signature.Recv() != nil {
		t.variables[signature.Recv()], arguments = arguments[0], arguments[1:]
	}
	for i, argument := range arguments {
		t.variables[signature.Params().At(i)] = argument
	}
	return t.run(function.Body.List)
}

// run translates statements up to a return, and gives what that returns.
func (t *translator) run(statements []ast.Stmt) symbol {
	for n, statement := range statements {
		switch s := statement.(type) {
		case *ast.AssignStmt:
			t.assign(s)
		case *ast.ExprStmt:
			t.evaluate(s.X)
		case *ast.BlockStmt:
			return t.run(slices.Concat(s.List, statements[n+1:]))
		case *ast.ReturnStmt:
			if len(s.Results) == 1 {
				return t.evaluate(s.Results[0])
			}
			return t.evaluateAll(s.Results)
		case *ast.IfStmt:
			if s.Init != nil {
				t.reject(s, "an if may not begin with a statement")
			}
			var otherwise []ast.Stmt
			if s.Else != nil {
				otherwise = []ast.Stmt{s.Else}
			}
			if returns(s) { // What follows then belongs to each branch that does not return.
				return t.branch(s, slices.Concat(s.Body.List, statements[n+1:]), slices.Concat(otherwise, statements[n+1:]))
			}
			t.branch(s, s.Body.List, otherwise)
		default:
			t.reject(s, "a kernel may only assign, call, branch with if, and return")
		}
	}
	return nil
}

func returns(statement ast.Stmt) bool {
	for node := range ast.Preorder(statement) {
		if _, ok := node.(*ast.ReturnStmt); ok {
			return true
		}
	}
	return false
}

var assignOperators = map[token.Token]token.Token{token.ADD_ASSIGN: token.ADD, token.SUB_ASSIGN: token.SUB, token.MUL_ASSIGN: token.MUL}

func (t *translator) assign(s *ast.AssignStmt) {
	var right tuple
	if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
		right = t.evaluateAll(s.Rhs)
	} else {
		right = tuple{t.binary(s, assignOperators[s.Tok], t.evaluate(s.Lhs[0]), t.evaluate(s.Rhs[0]))}
	}
	var writes []write
	for n, left := range s.Lhs {
		v, isValue := right[n].(*value)
		if name, ok := left.(*ast.Ident); ok {
			if name.Name == "_" {
				continue
			}
			t.variables[t.info.ObjectOf(name)] = right[n]
			if isValue && v.name == "" {
				v.name = name.Name
			}
			continue
		}
		at, ok := t.locate(left).(place)
		switch {
		case ok && isValue && v.isTrue() && t.active.isTrue():
			t.effect(operation{op: opSetFlag, at: at})
		case ok && isValue && at.field.element == types.Float32 && at.role != settings:
			writes = append(writes, write{at, t.choose(t.active, v, t.load(at, 0))})
		default:
			t.reject(left, "a kernel may store only a float32, or true for all lanes")
		}
	}
	t.store(writes)
}

// outcome is what a branch has left.
type outcome struct {
	code      []*value
	variables map[types.Object]symbol
	result    symbol
}

// branch translates an if statement. Plain Go jumps. A vector jumps only if the condition
// is the same for all its lanes, and otherwise computes both branches and selects.
func (t *translator) branch(s *ast.IfStmt, then, otherwise []ast.Stmt) symbol {
	condition := t.evaluate(s.Cond)
	if whole, ok := condition.(jump); ok {
		return t.jump(s, operation(whole), then, otherwise)
	}
	holds := t.value(s.Cond, condition)
	switch {
	case holds.isTrue() || slices.Contains(t.taken, holds):
		return t.run(then)
	case holds.isZero():
		return t.run(otherwise)
	case t.scalar():
		return t.jump(s, operation{op: opIf, args: [3]*value{holds}}, then, otherwise)
	}
	active, variables := t.active, t.variables
	side := func(lanes *value, statements []ast.Stmt) outcome {
		t.active, t.variables = t.and(active, lanes), maps.Clone(variables)
		result := t.run(statements)
		return outcome{variables: t.variables, result: result}
	}
	first, second := side(holds, then), side(t.not(holds), otherwise)
	t.active, t.variables = active, variables
	return t.merge(s, first, second, func(x, y *value) *value { return t.choose(holds, x, y) })
}

func (t *translator) jump(s *ast.IfStmt, test operation, then, otherwise []ast.Stmt) symbol {
	code, known, variables, taken := t.code, t.known, t.variables, t.taken
	side := func(statements []ast.Stmt) outcome {
		t.code, t.known, t.variables = nil, maps.Clone(known), maps.Clone(variables)
		result := t.run(statements)
		return outcome{t.code, t.variables, result}
	}
	if t.scalar() {
		t.taken = append(slices.Clip(taken), test.args[0])
	}
	first := side(then)
	t.taken = taken
	second := side(otherwise)
	t.code, t.known, t.variables = code, known, variables

	result := t.merge(s, first, second, func(x, y *value) *value {
		variable := t.effect(operation{op: opVariable, kind: x.kind})
		first.code = append(first.code, &value{operation: operation{op: opAssign, variable: variable, args: [3]*value{x}}})
		second.code = append(second.code, &value{operation: operation{op: opAssign, variable: variable, args: [3]*value{y}}})
		return variable
	})
	t.effect(test)
	t.code = append(t.code, first.code...)
	t.effect(operation{op: opElse})
	t.code = append(t.code, second.code...)
	t.effect(operation{op: opEnd})
	for _, v := range slices.Concat(first.code, second.code) {
		if v.op == opStage || v.op == opSetBit {
			t.reject(s, "nextStage and setBit may not stand inside an if")
		}
		if !v.op.givesValue() {
			t.forget(v.at)
		}
	}
	return result
}

// merge joins each variable that two branches have left different, and returns their joined result.
func (t *translator) merge(s *ast.IfStmt, first, second outcome, join func(x, y *value) *value) symbol {
	var both func(x, y symbol) symbol
	both = func(x, y symbol) symbol {
		if list, ok := x.(tuple); ok {
			joined := make(tuple, len(list))
			for n := range list {
				joined[n] = both(list[n], y.(tuple)[n])
			}
			return joined
		}
		if x == y {
			return x
		}
		return join(t.value(s, x), t.value(s, y))
	}
	// They are sorted so that each run writes the same files.
	byPosition := func(a, b types.Object) int { return cmp.Compare(a.Pos(), b.Pos()) }
	for _, object := range slices.SortedFunc(maps.Keys(t.variables), byPosition) {
		t.variables[object] = both(first.variables[object], second.variables[object])
		if v, ok := t.variables[object].(*value); ok && v.name == "" {
			v.name = object.Name()
		}
	}
	return both(first.result, second.result)
}
