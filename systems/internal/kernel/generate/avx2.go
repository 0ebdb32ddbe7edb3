package main

// The back end for amd64 with AVX2. Go's operands read right to left: VSUBPS y, x, z is z = x - y.

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

type avx2 struct {
	*function
	constants []avx2Constant
	indexed   index    // whose offsets the index registers hold
	open      []string // the label that ends each open branch
}

type avx2Constant struct {
	name  string
	words [lanes]uint32
}

// avx2Indexes hold the offset of each lane's record. The first is also scratch.
var avx2Indexes = [lanes]string{"AX", "BX", "R8", "R9", "R10", "R11", "R12", "R13"}

// avx2Words is how many counters may live at the bottom of the frame, once the registers are used up.
const avx2Words = 4

func (m *avx2) traits(k *kernel) traits {
	t := traits{target{lanes, true}, "!purego", 16, []string{"DX", "SI", "DI", "CX", "R14", "R15"}}
	if len(k.parameters) >= len(t.integers) {
		fail("%s has too many parameters", k.function.Name)
	}
	if k.rows {
		t.width = rowLanes
		t.integers = append(t.integers, avx2Indexes[1:]...)
		return t
	}
	for n := range avx2Words {
		t.integers = append(t.integers, fmt.Sprintf("%d(SP)", 8*n))
	}
	return t
}

func (m *avx2) begin(f *function) {
	m.function = f
	m.declare(8*avx2Words + slotBytes)
	m.emit("LEAQ %d(SP), %s", 8*avx2Words+slotBytes-1, f.frame)
	m.emit("ANDQ $-%d, %s", slotBytes, f.frame)
}

func (m *avx2) end() {
	if !m.returnsIndex() {
		m.emit("VZEROUPPER\n\tRET")
	}
}

func (m *avx2) finish(out *text) {
	for _, c := range m.constants {
		out.line("")
		for n := 0; n < lanes; n += 2 {
			out.line("DATA %s<>+%d(SB)/8, $0x%08x%08x", c.name, 4*n, c.words[n+1], c.words[n])
		}
		out.line("GLOBL %s<>(SB), RODATA|NOPTR, $%d", c.name, 4*lanes)
	}
}

// constant returns the operand for a vector with a word for each lane.
func (m *avx2) constant(name string, word func(lane int) uint32) string {
	c := avx2Constant{name: name}
	for lane := range c.words {
		c.words[lane] = word(lane)
	}
	if !slices.Contains(m.constants, c) {
		m.constants = append(m.constants, c)
	}
	return name + "<>(SB)"
}

func (m *avx2) splat(word uint32) string {
	return m.constant(fmt.Sprintf("all%08x", word), func(int) uint32 { return word })
}

// integer writes an instruction on two integers, by way of AX if both are in memory.
func (m *avx2) integer(mnemonic, from, to string) {
	if strings.Contains(from, "(") && strings.Contains(to, "(") {
		m.emit("MOVQ %s, AX", from)
		from = "AX"
	}
	m.emit("%s %s, %s", mnemonic, from, to)
}

func (m *avx2) loadArgument(to, name string, offset int) {
	m.move(to, fmt.Sprintf("%s+%d(FP)", name, offset))
}

func (m *avx2) storeResult(from string, offset int) {
	m.move(fmt.Sprintf("ret+%d(FP)", offset), from)
	m.emit("VZEROUPPER\n\tRET")
}

func (m *avx2) move(to, from string)       { m.integer("MOVQ", from, to) }
func (m *avx2) add(to string, amount int)  { m.emit("ADDQ $%d, %s", amount, to) }
func (m *avx2) subtract(to, amount string) { m.integer("SUBQ", amount, to) }

func (m *avx2) limit(to string, most int) {
	m.emit("MOVQ $%d, AX\n\tCMPQ %s, AX\n\tCMOVQLT %[2]s, AX\n\tMOVQ AX, %[2]s", most, to)
}

func (m *avx2) loadID(from string) { m.emit("MOVL (%s), AX", from) }

func (m *avx2) locate(to, slice string, size int) {
	m.emit("IMUL3Q $%d, AX, %s\n\tADDQ %s, %[2]s", size, to, slice)
}

func (m *avx2) while(integer string, body func()) {
	loop, done := m.newLabel("loop"), m.newLabel("done")
	m.emit("CMPQ %s, $0\n\tJEQ %s", integer, done)
	m.emit("PCALIGN $32")
	m.label(loop)
	body()
	m.emit("JNE %s", loop)
	m.label(done)
}

func (m *avx2) label(name string) {
	m.line("\n%s:", name)
	m.indexed = index{}
}

func (m *avx2) branch(v *value, mask int) {
	if mask == inMemory {
		m.emit("CMPB %s, $0", m.address(v))
	} else {
		m.emit("VTESTPS %s, %[1]s", m.vector(mask))
	}
	m.open = append(m.open, m.newLabel("skip"))
	m.emit("JEQ %s", m.open[len(m.open)-1])
}

func (m *avx2) otherwise() {
	end := m.newLabel("end")
	m.emit("JMP %s", end)
	m.join()
	m.open = append(m.open, end)
}

func (m *avx2) join() {
	m.label(m.open[len(m.open)-1])
	m.open = m.open[:len(m.open)-1]
}

func (m *avx2) vector(register int) string {
	if m.width == rowLanes {
		return fmt.Sprint("X", register)
	}
	return fmt.Sprint("Y", register)
}

// home returns the operand for a value that is in no register.
func (m *avx2) home(v *value) string {
	switch {
	case !m.repeatable(v):
		return fmt.Sprintf("%d(%s)", m.slotOffset(v), m.frame)
	case v.op == opLoad:
		return m.address(v)
	case v.op == opLaneMask:
		return m.constant(fmt.Sprintf("lanes%02x", v.bits), func(lane int) uint32 { return -(v.bits >> lane & 1) })
	}
	return m.splat(v.bits)
}

func (m *avx2) fetch(to int, v *value) {
	mnemonic := "VMOVUPS"
	if v.op == opLoad && v.at.role == settings {
		mnemonic = "VBROADCASTSS"
	}
	m.emit("%s %s, %s", mnemonic, m.home(v), m.vector(to))
}

func (m *avx2) save(from int, v *value) { m.emit("VMOVUPS %s, %s", m.vector(from), m.home(v)) }

// avx2Binary has the instructions that take two vectors, of which the second may be in memory.
var avx2Binary = map[opcode]string{
	opAdd: "VADDPS", opSub: "VSUBPS", opMul: "VMULPS", opDiv: "VDIVPS", opMax: "VMAXPS", opMin: "VMINPS", opSub64: "VSUBPD",
	opEqual: "VCMPPS $0,", opLess: "VCMPPS $1,", opLessEqual: "VCMPPS $2,", opNotEqual: "VCMPPS $4,", opGreaterEqual: "VCMPPS $13,", opGreater: "VCMPPS $14,",
	opAnd: "VANDPS", opOr: "VORPS",
	opZipLow32: "VUNPCKLPS", opZipHigh32: "VUNPCKHPS", opZipLow64: "VSHUFPS $0x44,", opZipHigh64: "VSHUFPS $0xee,",
}

func (m *avx2) memoryOperand(v *value) int {
	if avx2Binary[v.op] != "" || v.op == opSelect {
		return 1
	}
	return -1
}

// row returns the operand for the row of one lane's record, and first loads the index registers if they hold another index.
func (m *avx2) row(at place, lane int) string {
	if m.indexed != at.index {
		m.indexed = at.index
		mnemonic := "MOVL"
		if at.index.scale != 1 {
			mnemonic = fmt.Sprintf("IMUL3L $%d,", at.index.scale)
		}
		for n, register := range avx2Indexes {
			m.emit("%s %s(%s), %s", mnemonic, m.indexOffset(at.index, n), m.pointers[at.index.from], register)
		}
	}
	return fmt.Sprintf("%s(%s)(%s*1)", at.field.symbol(), m.pointers[at.parameter], avx2Indexes[lane])
}

func (m *avx2) instruction(v *value, to int, from []int) {
	const sign = 1 << 31
	var in [3]string
	for n, register := range from {
		in[n] = m.vector(register)
		if register == inMemory {
			in[n] = m.home(v.args[n])
		}
	}
	out := m.vector(to)
	switch v.op {
	case opLoad:
		m.emit("VMOVUPS %s, %s", m.address(v), out)
	case opStore:
		m.emit("VMOVUPS %s, %s", in[0], m.address(v))
	case opLoadRow:
		m.emit("VMOVUPS %s, X%d", m.row(v.at, v.rowLanes[0]), to)
		m.emit("VINSERTF128 $1, %s, %s, %[2]s", m.row(v.at, v.rowLanes[1]), out)
	case opStoreRow:
		m.emit("VMOVUPS X%d, %s", from[0], m.row(v.at, v.rowLanes[0]))
		m.emit("VEXTRACTF128 $1, %s, %s", in[0], m.row(v.at, v.rowLanes[1]))
	case opHasBit:
		laneBits := m.constant("laneBits", func(lane int) uint32 { return 1 << lane })
		m.emit("VPBROADCASTB %s, %s\n\tVPAND %s, %[2]s, %[2]s\n\tVPCMPEQD %[3]s, %[2]s, %[2]s", m.address(v), out, laneBits)
	case opSetBit:
		m.indexed = index{}
		m.emit("VMOVMSKPS %s, AX\n\tMOVB AX, %s", in[0], m.address(v))
	case opSetFlag:
		m.emit("MOVB $1, %s", m.address(v))
	case opResult:
		m.emit("VTESTPS %s, %[1]s\n\tSETNE (%s)", in[0], m.results)
	case opNeg:
		m.emit("VXORPS %s, %s, %s", m.splat(sign), in[0], out)
	case opNeg64:
		m.emit("VXORPS %s, %s, %s", m.constant("signs64", func(lane int) uint32 { return uint32(lane%2) * sign }), in[0], out)
	case opAbs:
		m.emit("VANDPS %s, %s, %s", m.splat(sign-1), in[0], out)
	case opNot:
		m.emit("VXORPS %s, %s, %s", m.splat(math.MaxUint32), in[0], out)
	case opSqrt:
		m.emit("VSQRTPS %s, %s", in[0], out)
	case opNarrow:
		m.emit("VCVTPD2PSY %s, X%d", in[0], to)
	case opJoin:
		m.emit("VINSERTF128 $1, X%d, %s, %s", from[1], in[0], out)
	case opAndNot:
		m.emit("VANDNPS %s, %s, %s", in[0], in[1], out)
	case opSelect:
		m.emit("VBLENDVPS %s, %s, %s, %s", in[0], in[1], in[2], out)
	default:
		m.emit("%s %s, %s, %s", avx2Binary[v.op], in[1], in[0], out)
	}
}
