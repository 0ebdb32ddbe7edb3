package main

// The back end for wasm SIMD, which Go assembles from 1.27 on. That assembler cannot
// encode a shuffle of two vectors, so bodies are gathered a number at a time.
// The engine in the browser allocates the real registers.

import (
	"fmt"
	"strings"
)

type wasm struct {
	*function
	indexed     index // whose records the index registers point at
	indexedIn   *parameter
	indexedHalf int
}

// R12 to R15 point at each lane's record.
const wasmFirstIndex = 12

func (m *wasm) traits(*kernel) traits {
	t := traits{target: target{width: 4}, constraint: "go1.27 && !purego", vectors: 16}
	for n := range wasmFirstIndex {
		t.integers = append(t.integers, fmt.Sprint("R", n))
	}
	return t
}

func (m *wasm) begin(f *function) {
	m.function = f
	m.declare(16)
	m.emit("Get SP; I64ExtendI32U; I64Const $15; I64Add; I64Const $-16; I64And; Set %s", f.frame)
}

func (m *wasm) end() {
	if !m.returnsIndex() {
		m.emit("RET")
	}
}

func (m *wasm) finish(*text) {}

func (m *wasm) loadArgument(to, name string, offset int) {
	m.emit("MOVD %s+%d(FP), %s", name, offset, to)
}

func (m *wasm) storeResult(from string, offset int) {
	m.emit("MOVD %s, ret+%d(FP)\n\tRET", from, offset)
}

func (m *wasm) move(to, from string) { m.emit("Get %s; Set %s", from, to) }

func (m *wasm) add(to string, amount int) {
	m.emit("Get %s; I64Const $%d; I64Add; Set %[1]s", to, amount)
}

func (m *wasm) subtract(to, amount string) { m.emit("Get %s; Get %s; I64Sub; Set %[1]s", to, amount) }

func (m *wasm) limit(to string, most int) {
	m.emit("Get %s; I64Const $%d; Get %[1]s; I64Const $%[2]d; I64LtS; Select; Set %[1]s", to, most)
}

// immediate returns an instruction with its constant. For a vector's store or lane, the assembler
// parses a single operand as the source but encodes the destination, so it is given as both.
func immediate(mnemonic string, constant any) string {
	if mnemonic == "V128Store" || strings.HasSuffix(mnemonic, "Lane") {
		return fmt.Sprintf("%s $%v, $%[2]v", mnemonic, constant)
	}
	return fmt.Sprintf("%s $%v", mnemonic, constant)
}

// pointer pushes an address. Go's registers have 64 bits, and wasm's addresses 32.
func pointer(integer string) string { return "Get " + integer + "; I32WrapI64" }

func (m *wasm) loadID(from string) {
	m.emit("%s; I64Load32U $0; Set R%d", pointer(from), wasmFirstIndex)
}

func (m *wasm) locate(to, slice string, size int) {
	m.emit("Get R%d; I64Const $%d; I64Mul; Get %s; I64Add; Set %s", wasmFirstIndex, size, slice, to)
}

// while uses wasm's own loop. A jump to a label would go through Go's table of resume points.
func (m *wasm) while(integer string, body func()) {
	m.emit("Get %s; I64Const $0; I64Ne; If; Loop", integer)
	m.indexed = index{}
	body()
	m.emit("Get %s; I64Const $0; I64Ne; BrIf $0; End; End\n", integer)
}

func (m *wasm) branch(v *value, mask int) {
	if mask == inMemory {
		m.emit("%s; If", m.load("I32Load8U", v))
	} else {
		m.emit("Get V%d; V128AnyTrue; If", mask)
	}
}

func (m *wasm) otherwise() {
	m.emit("Else")
	m.indexed = index{}
}

func (m *wasm) join() {
	m.emit("End")
	m.indexed = index{}
}

// load pushes what is at the place of an instruction.
func (m *wasm) load(mnemonic string, v *value) string {
	return fmt.Sprintf("%s; %s $%s", pointer(m.pointers[v.at.parameter]), mnemonic, m.offset(v.at.field, v.part))
}

// store writes what some code pushes to the place of an instruction.
func (m *wasm) store(mnemonic string, v *value, code string) {
	m.emit("%s; %s; %s", pointer(m.pointers[v.at.parameter]), code, immediate(mnemonic, m.offset(v.at.field, v.part)))
}

// wasmConstant pushes a vector with a word for each lane.
func wasmConstant(word func(lane int) uint32) string {
	return fmt.Sprintf("V128Const $0x%08x%08x, $0x%08x%08x", word(1), word(0), word(3), word(2))
}

func (m *wasm) fetch(to int, v *value) {
	switch {
	case !m.repeatable(v):
		m.emit("%s; V128Load $%d; Set V%d", pointer(m.frame), m.slotOffset(v), to)
	case v.op == opLoad && v.at.role == settings:
		m.emit("%s; F32x4Splat; Set V%d", m.load("F32Load", v), to)
	case v.op == opLoad:
		m.emit("%s; Set V%d", m.load("V128Load", v), to)
	case v.op == opLaneMask:
		m.emit("%s; Set V%d", wasmConstant(func(lane int) uint32 { return -(v.bits >> (4*m.half + lane) & 1) }), to)
	default:
		m.emit("%s; Set V%d", wasmConstant(func(int) uint32 { return v.bits }), to)
	}
}

func (m *wasm) save(from int, v *value) {
	m.emit("%s; Get V%d; %s", pointer(m.frame), from, immediate("V128Store", m.slotOffset(v)))
}

func (m *wasm) memoryOperand(*value) int { return -1 }

// record pushes the address of one lane's record, and first loads the index registers if they hold another index.
func (m *wasm) record(at place, lane int) string {
	if m.indexed != at.index || m.indexedIn != at.parameter || m.indexedHalf != m.half {
		m.indexed, m.indexedIn, m.indexedHalf = at.index, at.parameter, m.half
		scale := ""
		if at.index.scale != 1 {
			scale = fmt.Sprintf("I64Const $%d; I64Mul; ", at.index.scale)
		}
		for n := range m.width {
			m.emit("%s; I64Load32U $%s; %sGet %s; I64Add; Set R%d",
				pointer(m.pointers[at.index.from]), m.indexOffset(at.index, n), scale, m.pointers[at.parameter], wasmFirstIndex+n)
		}
	}
	return pointer(fmt.Sprint("R", wasmFirstIndex+lane))
}

func (m *wasm) gather(v *value, to int) {
	number, shape, count := "F32", "F32x4", 4
	if v.kind == double {
		number, shape, count = "F64", "F64x2", 2
	}
	for lane := range count {
		insert := immediate(shape+"ReplaceLane", lane)
		if lane == 0 {
			insert = shape + "Splat"
		}
		m.emit("%s; %sLoad $%s; %s", m.record(v.at, v.part*count+lane), number, v.at.field.symbol(), insert)
	}
	m.emit("Set V%d", to)
}

var wasmMnemonics = map[opcode]string{
	opAdd: "F32x4Add", opSub: "F32x4Sub", opMul: "F32x4Mul", opDiv: "F32x4Div", opNeg: "F32x4Neg", opAbs: "F32x4Abs", opSqrt: "F32x4Sqrt",
	opMax: "F32x4Pmax", opMin: "F32x4Pmin",
	opSub64: "F64x2Sub", opNeg64: "F64x2Neg", opNarrow: "F32x4DemoteF64x2Zero",
	opJoin: immediate("F64x2ExtractLane", 0) + "; " + immediate("F64x2ReplaceLane", 1),
	opLess: "F32x4Lt", opLessEqual: "F32x4Le", opGreater: "F32x4Gt", opGreaterEqual: "F32x4Ge", opEqual: "F32x4Eq", opNotEqual: "F32x4Ne",
	opAnd: "V128And", opAndNot: "V128Andnot", opOr: "V128Or", opNot: "V128Not", opSelect: "V128Bitselect",
}

func (m *wasm) instruction(v *value, to int, from []int) {
	switch v.op {
	case opLoad:
		m.emit("%s; Set V%d", m.load("V128Load", v), to)
	case opStore:
		m.store("V128Store", v, fmt.Sprint("Get V", from[0]))
	case opGather:
		m.gather(v, to)
	case opScatter:
		for lane := range m.width {
			m.emit("%s; Get V%d; %s; F32Store $%s", m.record(v.at, lane), from[0], immediate("F32x4ExtractLane", lane), v.at.field.symbol())
		}
	case opHasBit:
		bits := wasmConstant(func(lane int) uint32 { return 1 << (4*m.half + lane) })
		m.emit("%s; I32x4Splat; %s; V128And; %[2]s; I32x4Eq; Set V%d", m.load("I32Load8U", v), bits, to)
	case opSetBit: // Each half keeps the other's bits, which a later hasBit may read.
		m.store("I32Store8", v, fmt.Sprintf("%s; I32Const $%#x; I32And; Get V%d; I32x4Bitmask; I32Const $%d; I32Shl; I32Or",
			m.load("I32Load8U", v), 0xf0>>(4*m.half), from[0], 4*m.half))
	case opSetFlag:
		m.store("I32Store8", v, "I32Const $1")
	case opResult:
		m.emit("%s; Get V%d; V128AnyTrue; I32Store8 $0", pointer(m.results), from[0])
	default:
		switch v.op {
		case opMax, opMin: // Where the comparison fails, wasm gives its first argument.
			from = []int{from[1], from[0]}
		case opSelect:
			from = []int{from[1], from[2], from[0]}
		}
		code := ""
		for _, register := range from {
			code += fmt.Sprintf("Get V%d; ", register)
		}
		m.emit("%s%s; Set V%d", code, wasmMnemonics[v.op], to)
	}
}
