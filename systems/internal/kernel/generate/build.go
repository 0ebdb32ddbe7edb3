package main

// Appending instructions. No rule here changes how a result is rounded.

import "math"

type builder struct {
	target
	code []*value
	// known has the values that are still valid, so that none is computed twice.
	known map[operation]*value
}

// effect appends an instruction that must not be merged with an equal one.
func (b *builder) effect(o operation) *value {
	v := &value{operation: o}
	b.code = append(b.code, v)
	return v
}

// compute returns the value of an operation, and appends it unless it is known.
func (b *builder) compute(o operation) *value {
	if b.known[o] == nil {
		b.known[o] = b.effect(o)
	}
	return b.known[o]
}

func (b *builder) apply(op opcode, k kind, arguments ...*value) *value {
	if op == opMax && arguments[0] == arguments[1] {
		return arguments[0]
	}
	o := operation{op: op, kind: k}
	copy(o.args[:], arguments)
	return b.compute(o)
}

func (b *builder) number(x float32) *value {
	return b.compute(operation{op: opConstant, bits: math.Float32bits(x)})
}

func (b *builder) truth(x bool) *value {
	o := operation{op: opConstant, kind: mask}
	if x {
		o.bits = math.MaxUint32
	}
	return b.compute(o)
}

func (v *value) isTrue() bool { return v.op == opConstant && v.kind == mask && v.bits != 0 }

// isZero reports whether a value is the constant 0 or false.
func (v *value) isZero() bool { return v.op == opConstant && v.bits == 0 }

func (b *builder) not(x *value) *value {
	switch x.op {
	case opConstant:
		return b.truth(x.isZero())
	case opNot:
		return x.args[0]
	}
	return b.apply(opNot, mask, x)
}

func (b *builder) and(x, y *value) *value {
	switch {
	case x.isTrue() || y.isZero():
		return y
	case y.isTrue() || x.isZero():
		return x
	case y.op == opNot:
		return b.apply(opAndNot, mask, x, y.args[0])
	case x.op == opNot:
		return b.apply(opAndNot, mask, y, x.args[0])
	}
	return b.apply(opAnd, mask, x, y)
}

func (b *builder) or(x, y *value) *value {
	switch {
	case x.isZero() || y.isTrue():
		return y
	case y.isZero() || x.isTrue():
		return x
	}
	return b.apply(opOr, mask, x, y)
}

// choose returns x in the lanes where a condition holds, and y in the others.
func (b *builder) choose(condition, x, y *value) *value {
	switch {
	case condition.isTrue() || x == y:
		return x
	case x.isTrue():
		return b.or(condition, y)
	case y.isTrue():
		return b.or(b.not(condition), x)
	case x.kind == mask && x.isZero():
		return b.and(y, b.not(condition))
	case y.isZero():
		return b.apply(opAnd, x.kind, condition, x)
	}
	return b.apply(opSelect, x.kind, condition, x, y)
}
