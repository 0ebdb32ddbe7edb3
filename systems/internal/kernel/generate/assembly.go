package main

// What the assembly back ends share: a kernel's frame and its loops.

import (
	"fmt"
	"slices"
)

// widesPerStage is how many wide constraints go through a stage together.
const widesPerStage = 8

// slotBytes is the room for one saved value of a wide constraint.
const slotBytes = 4 * lanes

// machine writes the instructions of one architecture. Its integers are operands as its assembler spells them.
type machine interface {
	// traits describes it for a kernel.
	traits(k *kernel) traits
	// begin and end enclose a function, and finish ends the file. begin points f.frame at f.frameSize aligned bytes.
	begin(f *function)
	end()
	finish(out *text)

	loadArgument(to, name string, offset int)
	storeResult(from string, offset int) // and returns
	move(to, from string)
	add(to string, amount int)
	subtract(to, amount string)
	limit(to string, most int)
	// loadID reads an int32 through a pointer, and locate then points to at that item of a slice.
	loadID(from string)
	locate(to, slice string, size int)
	// while repeats its body for as long as an integer is not 0. The body must end with an add or subtract on it.
	while(integer string, body func())

	// branch begins an opIf. otherwise and join are its opElse and opEnd.
	branch(v *value, mask int)
	otherwise()
	join()

	// fetch loads a value that is saved or repeatable, and save stores a register in a value's slot.
	fetch(to int, v *value)
	save(from int, v *value)
	// memoryOperand returns which argument of an instruction may stay in memory, or -1.
	memoryOperand(v *value) int
	// instruction writes any other instruction. A register is inMemory for such an argument.
	instruction(v *value, to int, from []int)
}

type traits struct {
	target
	constraint string   // for the build
	vectors    int      // how many vector registers may be allocated
	integers   []string // the places for pointers and counters, of which the best come first
}

// function is one kernel on its way to assembly.
type function struct {
	text
	*kernel
	*program
	traits
	machine machine

	pointers  map[*parameter]string
	frame     string // points at the slots of the present wide constraint
	frameSize int
	slots     map[*value]int
	half      int    // of the lanes, where a vector holds four
	results   string // points at the result of the present row
	labels    int
}

func assemblyFile(kernels []*kernel, m machine) []byte {
	var out text
	for n, k := range kernels {
		t := m.traits(k)
		if n == 0 {
			out.line("%s//go:build %s\n\n#include \"go_asm.h\"\n#include \"textflag.h\"", header, t.constraint)
		}
		p, slots := translate(k, t.target), map[*value]int{}
		// The first pass finds which values need slots. The second saves each of those as it is computed.
		var f *function
		for range 2 {
			f = &function{kernel: k, program: p, traits: t, machine: m, slots: slots, pointers: map[*parameter]string{}}
			f.write()
		}
		out.line("\n// func %sVector%s", k.name, k.signature())
		out.WriteString(f.String())
	}
	m.finish(&out)
	return []byte(out.String())
}

// emit writes an instruction.
func (f *function) emit(format string, arguments ...any) { f.line("\t"+format, arguments...) }

// declare writes the TEXT line, for a frame with some bytes beside the slots.
func (f *function) declare(extra int) {
	_, size := f.arguments()
	if f.returnsIndex() {
		size += 8
	}
	f.line("TEXT ·%sVector(SB), 0, $%d-%d", f.name, f.frameSize+extra, size)
}

func (f *function) newLabel(name string) string {
	f.labels++
	return fmt.Sprint(name, f.labels)
}

func (f *function) newInteger() string {
	if len(f.integers) == 0 {
		fail("%s has too many parameters", f.function.Name)
	}
	integer := f.integers[0]
	f.integers = f.integers[1:]
	return integer
}

// address returns the operand for the place of an instruction.
func (f *function) address(v *value) string {
	return fmt.Sprintf("%s(%s)", f.offset(v.at.field, v.part), f.pointers[v.at.parameter])
}

// offset returns where the present lanes of a column, or a single field, begin in their struct.
func (f *function) offset(at field, part int) string {
	skipped := 4 * f.half * f.width
	if (place{field: at}).kind() == double {
		skipped = 2*skipped + 4*part*f.width
	}
	if !at.column || skipped == 0 {
		return at.symbol()
	}
	return fmt.Sprintf("(%s+%d)", at.symbol(), skipped)
}

// indexOffset returns where one of the present lanes of an index is in its struct.
func (f *function) indexOffset(i index, lane int) string {
	return fmt.Sprintf("(%s+%d)", i.column.symbol(), 4*(f.half*f.width+lane))
}

// slotOffset returns where the present lanes of a value are saved, from f.frame.
func (f *function) slotOffset(v *value) int { return f.slots[v]*slotBytes + 4*f.half*f.width }

// loadArgument loads a pointer, or with length the length of a slice, into a new integer.
func (f *function) loadArgument(name string, length bool) string {
	arguments, _ := f.arguments()
	a := arguments[slices.IndexFunc(arguments, func(a argument) bool { return a.name == name })]
	to := f.newInteger()
	switch {
	case length:
		f.machine.loadArgument(to, name+"_len", a.offset+8)
	case a.isSlice():
		f.machine.loadArgument(to, name+"_base", a.offset)
	default:
		f.machine.loadArgument(to, name, a.offset)
	}
	return to
}

func (f *function) write() {
	f.frameSize = len(f.slots) * slotBytes
	if len(f.stages) > 1 {
		f.frameSize *= widesPerStage
	}
	f.frame = f.newInteger()
	f.machine.begin(f)
	for _, p := range f.parameters {
		f.pointers[p] = f.loadArgument(p.argumentName(), false)
	}
	switch {
	case f.rows:
		f.rowLoop()
	case len(f.stages) > 1:
		f.stagedLoops()
	default:
		f.wideLoop()
	}
	f.machine.end()
}

func (f *function) rowLoop() {
	m := f.machine
	id, left := f.loadArgument("ids", false), f.loadArgument("ids", true)
	if f.hasResult {
		f.results = f.loadArgument("results", false)
	}
	m.while(left, func() {
		m.loadID(id)
		for _, p := range f.streams() {
			slice := f.pointers[p]
			f.pointers[p] = f.newInteger()
			m.locate(f.pointers[p], slice, p.itemSize())
		}
		f.allocate(f.stages[0], nil)
		if f.hasResult {
			m.add(f.results, 1)
		}
		m.add(id, 4)
		m.add(left, -1)
	})
}

// eachWide runs a stage for as many wide constraints as a counter says. found is the code for a true result.
func (f *function) eachWide(counter string, stage span, found func()) {
	f.machine.while(counter, func() {
		for f.half = 0; f.half < lanes/f.width; f.half++ {
			f.allocate(stage, found)
		}
		for _, p := range f.streams() {
			f.machine.add(f.pointers[p], p.itemSize())
		}
		if len(f.stages) > 1 {
			f.machine.add(f.frame, len(f.slots)*slotBytes)
		}
		f.machine.add(counter, -1)
	})
}

func (f *function) wideLoop() {
	left := f.loadArgument(f.parameters[0].argumentName(), true)
	if !f.hasResult {
		f.eachWide(left, f.stages[0], nil)
		return
	}
	total := f.loadArgument(f.parameters[0].argumentName(), true)
	returnIndex := func() {
		_, offset := f.arguments()
		f.machine.subtract(total, left)
		f.machine.storeResult(total, offset)
	}
	f.eachWide(left, f.stages[0], returnIndex)
	returnIndex()
}

// stagedLoops takes a chunk of wide constraints through each stage in turn, so that the processor can overlap their work.
func (f *function) stagedLoops() {
	m, wide := f.machine, f.pointers[f.parameters[0]]
	counter := f.newInteger()
	left := f.loadArgument(f.parameters[0].argumentName(), true)
	size, firstWide, firstFrame := f.newInteger(), f.newInteger(), f.newInteger()
	m.move(firstFrame, f.frame)
	m.while(left, func() {
		m.move(size, left)
		m.limit(size, widesPerStage)
		m.move(firstWide, wide)
		for _, stage := range f.stages {
			m.move(counter, size)
			m.move(wide, firstWide)
			m.move(f.frame, firstFrame)
			f.eachWide(counter, stage, nil)
		}
		m.subtract(left, size)
	})
}
