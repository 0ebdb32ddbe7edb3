package main

// The intermediate representation: a list of instructions, each of which gives at most one value.

import "go/types"

type opcode uint8

const (
	opConstant opcode = iota // bits, in every lane
	opLaneMask               // true in the lanes whose bit is set in bits
	opLoad                   // a column or a setting; in plain Go, any field
	opHasBit                 // the lane's bit of a byte
	opVariable               // what the opAssign of the branch taken has given it

	opAdd
	opSub
	opMul
	opDiv
	opMax // x > y ? x : y, which also fixes the result for a NaN and for zeros
	opMin // x < y ? x : y
	opNeg
	opAbs
	opSqrt

	opSub64
	opNeg64
	opNarrow // float64 to float32, which fills the low half of a vector
	opJoin   // the low halves of two vectors

	opLess
	opLessEqual
	opGreater
	opGreaterEqual
	opEqual
	opNotEqual
	opAnd
	opAndNot // x and not y
	opOr
	opNot
	opSelect // mask ? x : y

	opGather  // one field of each lane's record
	opLoadRow // 16 bytes of one lane's record, for each 16 bytes of a vector

	// These interleave the low or high numbers of two vectors, in each 16 bytes.
	opZipLow32
	opZipHigh32
	opZipLow64
	opZipHigh64

	// The rest give no value.
	opStore
	opScatter
	opStoreRow
	opSetBit  // stores a mask as a bit for each lane
	opSetFlag // stores true
	opAssign  // gives an opVariable its value
	opIf      // is taken if any lane of its mask is true or, without a mask, if a byte is not 0
	opElse
	opEnd
	opStage  // ends a stage; plain Go drops the lanes where its mask is false
	opResult // the kernel's result
)

func (op opcode) givesValue() bool { return op < opStore }

// kind is the type of one lane of a value.
type kind uint8

const (
	single kind = iota
	double
	mask
)

// value is an instruction, and also the value that it gives.
type value struct {
	operation
	name string // of the first variable that held it
}

// operation is what an instruction does. Two that are equal give the same value, unless memory has changed.
type operation struct {
	op       opcode
	kind     kind
	args     [3]*value
	at       place
	bits     uint32
	part     int    // which half of the lanes a vector of float64 holds
	rowLanes [2]int // whose rows opLoadRow and opStoreRow move
	variable *value // of opAssign
}

// arguments returns the values that an instruction reads.
func (v *value) arguments() []*value {
	count := 0
	for count < len(v.args) && v.args[count] != nil {
		count++
	}
	return v.args[:count]
}

// record is a struct in memory: what a parameter points to, or each lane's item of a table.
type record struct {
	*parameter
	index index // only for a table
}

// index is a column of integers. Times scale, each is an offset in bytes.
type index struct {
	from   *parameter
	column field
	scale  int
}

// place is a field of a record.
type place struct {
	record
	field field
	lane  int // where plain Go unrolls the lanes of a row
}

func (p place) kind() kind {
	if p.field.element == types.Float64 {
		return double
	}
	return single
}

// target is what the translation must know of a back end.
type target struct {
	width      int  // of a vector, in float32 lanes; 1 for plain Go
	transposes bool // it gathers by loading rows and transposing them
}

func (t target) scalar() bool { return t.width == 1 }
