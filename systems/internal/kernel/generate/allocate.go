package main

// Choosing vector registers. When none is free, the value whose next use is farthest gives up
// its own. A value that is ever needed after that has a slot in the frame, and is saved there
// as soon as it is computed. So dropping a value takes no code, and branches join easily.

import "slices"

// inMemory stands for the register of an argument that an instruction reads from memory, or of no result.
const inMemory = -1

type allocator struct {
	*function
	ahead span     // the rest of the stage
	held  []*value // by register
	// others has, for each open branch, what the registers hold on its other path.
	others [][]*value
}

// allocate writes the instructions of a stage. found writes the code for a true result.
func (f *function) allocate(stage span, found func()) {
	a := &allocator{function: f, ahead: stage, held: make([]*value, f.vectors)}
	for ; a.ahead.from < stage.to; a.ahead.from++ {
		v := f.code[a.ahead.from]
		switch {
		case v.op == opStage || v.op == opVariable || f.repeatable(v):
		case v.op == opAssign:
			a.needSlot(v.variable)
			f.machine.save(a.inRegister(v.args[0], nil), v.variable)
		case v.op == opResult && found != nil:
			f.machine.branch(v, a.inRegister(v.args[0], nil))
			found()
			f.machine.join()
		case v.op == opIf || v.op == opElse || v.op == opEnd:
			a.control(v)
		default:
			a.instruction(v)
		}
	}
}

func (a *allocator) control(v *value) {
	last := len(a.others) - 1
	switch v.op {
	case opIf:
		condition := inMemory
		if v.args[0] != nil {
			condition = a.inRegister(v.args[0], nil)
		}
		a.machine.branch(v, condition)
		a.others = append(a.others, slices.Clone(a.held))
	case opElse:
		if a.code[a.ahead.from+1].op != opEnd {
			a.machine.otherwise()
		}
		a.held, a.others[last] = a.others[last], a.held
	case opEnd:
		a.machine.join()
		for register, other := range a.others[last] {
			if a.held[register] != other {
				a.held[register] = nil
			}
		}
		a.others = a.others[:last]
	}
}

var commutative = []opcode{opAdd, opMul, opAnd, opOr, opEqual, opNotEqual}

func (a *allocator) instruction(v *value) {
	optional := a.machine.memoryOperand(v)
	if optional == 1 && slices.Contains(commutative, v.op) && !slices.Contains(a.held, v.args[0]) && slices.Contains(a.held, v.args[1]) {
		v.args[0], v.args[1] = v.args[1], v.args[0]
	}
	arguments := v.arguments()
	from := make([]int, len(arguments))
	for n, argument := range arguments {
		isSetting := argument.op == opLoad && argument.at.role == settings // One number must first be copied to all lanes.
		if n == optional && !isSetting && !slices.Contains(a.held, argument) {
			a.needSlot(argument)
			from[n] = inMemory
		} else {
			from[n] = a.inRegister(argument, arguments)
		}
	}
	if !v.op.givesValue() {
		a.machine.instruction(v, inMemory, from)
		return
	}
	to := a.take(a.ahead.from+1, nil)
	a.held[to] = v
	a.machine.instruction(v, to, from)
	if _, saved := a.slots[v]; saved {
		a.machine.save(to, v)
	}
}

func (a *allocator) needSlot(v *value) {
	if _, ok := a.slots[v]; !ok && !a.repeatable(v) {
		a.slots[v] = len(a.slots)
	}
}

// inRegister returns the register of a value, and fetches it if need be without dropping those to keep.
func (a *allocator) inRegister(v *value, keep []*value) int {
	register := slices.Index(a.held, v)
	if register < 0 {
		a.needSlot(v)
		register = a.take(a.ahead.from, keep)
		a.held[register] = v
		a.machine.fetch(register, v)
	}
	return register
}

// take returns the register whose value is needed last from a position on, or not at all.
func (a *allocator) take(from int, keep []*value) int {
	best, farthest := 0, -1
	for register, v := range a.held {
		if next := a.nextUse(v, span{from, a.ahead.to}); next > farthest && !slices.Contains(keep, v) {
			best, farthest = register, next
		}
	}
	return best
}
