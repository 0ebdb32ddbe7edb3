package main

// The back end for arm64 with NEON. The assemblers of Go 1.25 and 1.26 lack most
// vector arithmetic, so that is written as WORDs, with the instruction in a comment.

import "fmt"

type neon struct {
	*function
	indexed     index // whose records the index registers point at
	indexedIn   *parameter
	indexedHalf int
	open        []string // the label that ends each open branch
}

// R20 to R23 point at each lane's record. R24, R25 and V31 are scratch, and V30 holds 1, 2, 4 and 8.
const neonFirstIndex, neonLaneBits, neonScratch = 20, 30, 31

func (m *neon) traits(*kernel) traits {
	t := traits{target: target{4, true}, constraint: "!purego", vectors: neonLaneBits}
	for n := range 16 {
		t.integers = append(t.integers, fmt.Sprint("R", n))
	}
	return t
}

func (m *neon) begin(f *function) {
	m.function = f
	m.declare(16)
	m.emit("ADD $16, RSP, %s", f.frame) // The link register is at the bottom of the frame.
	m.emit("VMOVQ $0x200000001, $0x800000004, V%d", neonLaneBits)
}

func (m *neon) end() {
	if !m.returnsIndex() {
		m.emit("RET")
	}
}

func (m *neon) finish(*text) {}

func (m *neon) loadArgument(to, name string, offset int) {
	m.emit("MOVD %s+%d(FP), %s", name, offset, to)
}

func (m *neon) storeResult(from string, offset int) {
	m.emit("MOVD %s, ret+%d(FP)\n\tRET", from, offset)
}

func (m *neon) move(to, from string)       { m.emit("MOVD %s, %s", from, to) }
func (m *neon) add(to string, amount int)  { m.emit("ADD $%d, %s", amount, to) }
func (m *neon) subtract(to, amount string) { m.emit("SUB %s, %s", amount, to) }

func (m *neon) limit(to string, most int) {
	m.emit("MOVD $%d, R24\n\tCMP R24, %s\n\tCSEL LT, %[2]s, R24, %[2]s", most, to)
}

func (m *neon) loadID(from string) { m.emit("MOVWU (%s), R24", from) }

func (m *neon) locate(to, slice string, size int) {
	m.emit("MOVD $%d, R25\n\tMADD R24, %s, R25, %s", size, slice, to)
}

func (m *neon) while(integer string, body func()) {
	loop, done := m.newLabel("loop"), m.newLabel("done")
	m.emit("CBZ %s, %s", integer, done)
	m.label(loop)
	body()
	m.emit("CBNZ %s, %s", integer, loop)
	m.label(done)
}

func (m *neon) label(name string) {
	m.line("\n%s:", name)
	m.indexed = index{}
}

// maskBits sets R24 to a bit for each lane of a mask.
func (m *neon) maskBits(mask int) {
	m.word(neonWords[opAnd], neonScratch, mask, neonLaneBits)
	m.emit("VADDV V%d.S4, V%[1]d\n\tVMOV V%[1]d.S[0], R24", neonScratch)
}

func (m *neon) branch(v *value, mask int) {
	if mask == inMemory {
		m.emit("MOVBU %s, R24", m.address(v))
	} else {
		m.maskBits(mask)
	}
	m.open = append(m.open, m.newLabel("skip"))
	m.emit("CBZ R24, %s", m.open[len(m.open)-1])
}

func (m *neon) otherwise() {
	end := m.newLabel("end")
	m.emit("B %s", end)
	m.join()
	m.open = append(m.open, end)
}

func (m *neon) join() {
	m.label(m.open[len(m.open)-1])
	m.open = m.open[:len(m.open)-1]
}

// spread sets each lane of a register to whether it has its bit in R24.
func (m *neon) spread(to int) {
	if m.half != 0 {
		m.emit("LSR $4, R24")
	}
	m.emit("VDUP R24, V%d.S4", to)
	m.word(neonWord{0x4ea08c00, "cmtst.4s"}, to, to, neonLaneBits)
}

func (m *neon) fetch(to int, v *value) {
	switch {
	case !m.repeatable(v):
		m.emit("FMOVQ %d(%s), F%d", m.slotOffset(v), m.frame, to)
	case v.op == opLoad && v.at.role == settings:
		m.emit("FMOVS %s, F%d\n\tVDUP V%[2]d.S[0], V%[2]d.S4", m.address(v), to)
	case v.op == opLoad:
		m.emit("FMOVQ %s, F%d", m.address(v), to)
	case v.op == opLaneMask:
		m.emit("MOVD $%d, R24", v.bits)
		m.spread(to)
	case v.isZero():
		m.emit("VMOVI $0, V%d.B16", to)
	default:
		m.emit("MOVD $%#x, R24\n\tVDUP R24, V%d.S4", v.bits, to)
	}
}

func (m *neon) save(from int, v *value) {
	m.emit("FMOVQ F%d, %d(%s)", from, m.slotOffset(v), m.frame)
}

func (m *neon) memoryOperand(*value) int { return -1 }

// neonWord is the encoding of an instruction with all its registers 0.
type neonWord struct {
	bits     uint32
	mnemonic string
}

var neonWords = map[opcode]neonWord{
	opAdd: {0x4e20d400, "fadd.4s"}, opSub: {0x4ea0d400, "fsub.4s"}, opMul: {0x6e20dc00, "fmul.4s"}, opDiv: {0x6e20fc00, "fdiv.4s"},
	opNeg: {0x6ea0f800, "fneg.4s"}, opAbs: {0x4ea0f800, "fabs.4s"}, opSqrt: {0x6ea1f800, "fsqrt.4s"},
	opSub64: {0x4ee0d400, "fsub.2d"}, opNeg64: {0x6ee0f800, "fneg.2d"}, opNarrow: {0x0e616800, "fcvtn.2s"}, opJoin: {0x4ec03800, "zip1.2d"},
	opEqual: {0x4e20e400, "fcmeq.4s"}, opGreater: {0x6ea0e400, "fcmgt.4s"}, opGreaterEqual: {0x6e20e400, "fcmge.4s"},
	opAnd: {0x4e201c00, "and.16b"}, opAndNot: {0x4e601c00, "bic.16b"}, opOr: {0x4ea01c00, "orr.16b"}, opNot: {0x6e205800, "not.16b"},
	opZipLow32: {0x4e803800, "zip1.4s"}, opZipHigh32: {0x4e807800, "zip2.4s"}, opZipLow64: {0x4ec03800, "zip1.2d"}, opZipHigh64: {0x4ec07800, "zip2.2d"},
}

// word writes an instruction whose registers are its result and then one or two arguments.
func (m *neon) word(w neonWord, registers ...int) {
	separator := " "
	for n, register := range registers {
		w.bits |= uint32(register) << [...]int{0, 5, 16}[n]
		w.mnemonic += fmt.Sprint(separator, "v", register)
		separator = ", "
	}
	m.emit("WORD $0x%08x // %s", w.bits, w.mnemonic)
}

// choose sets a register to x where the scratch register is true, and to y elsewhere.
func (m *neon) choose(to, x, y int) {
	m.word(neonWord{0x6e601c00, "bsl.16b"}, neonScratch, x, y)
	m.emit("VMOV V%d.B16, V%d.B16", neonScratch, to)
}

// row returns the operand for the row of one lane's record, and first loads the index registers if they hold another index.
func (m *neon) row(at place, lane int) string {
	if m.indexed != at.index || m.indexedIn != at.parameter || m.indexedHalf != m.half {
		m.indexed, m.indexedIn, m.indexedHalf = at.index, at.parameter, m.half
		if at.index.scale != 1 {
			m.emit("MOVD $%d, R25", at.index.scale)
		}
		for n := range m.width {
			m.emit("MOVWU %s(%s), R24", m.indexOffset(at.index, n), m.pointers[at.index.from])
			if at.index.scale != 1 {
				m.emit("MADD R24, %s, R25, R%d", m.pointers[at.parameter], neonFirstIndex+n)
			} else {
				m.emit("ADD R24, %s, R%d", m.pointers[at.parameter], neonFirstIndex+n)
			}
		}
	}
	return fmt.Sprintf("%s(R%d)", at.field.symbol(), neonFirstIndex+lane)
}

func (m *neon) instruction(v *value, to int, from []int) {
	switch v.op {
	case opLoad:
		m.emit("FMOVQ %s, F%d", m.address(v), to)
	case opStore:
		m.emit("FMOVQ F%d, %s", from[0], m.address(v))
	case opLoadRow:
		m.emit("FMOVQ %s, F%d", m.row(v.at, v.rowLanes[0]), to)
	case opStoreRow:
		m.emit("FMOVQ F%d, %s", from[0], m.row(v.at, v.rowLanes[0]))
	case opHasBit:
		m.emit("MOVBU %s, R24", m.address(v))
		m.spread(to)
	case opSetBit: // Each half keeps the other's bits, which a later hasBit may read.
		m.maskBits(from[0])
		m.emit("MOVBU %s, R25\n\tBFI $%d, R24, $4, R25\n\tMOVB R25, %[1]s", m.address(v), 4*m.half)
	case opSetFlag:
		m.emit("MOVD $1, R24\n\tMOVB R24, %s", m.address(v))
	case opResult:
		m.maskBits(from[0])
		m.emit("CMP $0, R24\n\tCSET NE, R24\n\tMOVB R24, (%s)", m.results)
	case opLess:
		m.word(neonWords[opGreater], to, from[1], from[0])
	case opLessEqual:
		m.word(neonWords[opGreaterEqual], to, from[1], from[0])
	case opNotEqual:
		m.word(neonWords[opEqual], to, from[0], from[1])
		m.word(neonWords[opNot], to, to)
	case opMax: // NEON's own fmax and fmin treat a NaN and a zero differently.
		m.word(neonWords[opGreater], neonScratch, from[0], from[1])
		m.choose(to, from[0], from[1])
	case opMin:
		m.word(neonWords[opGreater], neonScratch, from[1], from[0])
		m.choose(to, from[0], from[1])
	case opSelect:
		m.emit("VMOV V%d.B16, V%d.B16", from[0], neonScratch)
		m.choose(to, from[1], from[2])
	default:
		m.word(neonWords[v.op], append([]int{to}, from...)...)
	}
}
