package main

// Loads and stores. A table holds a struct for each body, and a vector holds one
// field of several bodies, so a target that can shuffle transposes them.

import "maps"

const rowBytes = 16

// load returns a field. A vector of float64 holds only half of the lanes, and part says which.
func (b *builder) load(at place, part int) *value {
	switch {
	case b.scalar() || at.role != table:
		return b.compute(operation{op: opLoad, kind: at.kind(), at: at, part: part})
	case !b.transposes:
		return b.compute(operation{op: opGather, kind: at.kind(), at: at, part: part})
	case at.kind() == double:
		first := part * b.width / 2
		even, odd := b.loadRow(at, first, first+2), b.loadRow(at, first+1, first+3)
		columns := [2]*value{b.apply(opZipLow64, double, even, odd), b.apply(opZipHigh64, double, even, odd)}
		return columns[at.field.offset%rowBytes/8]
	}
	return b.loadColumns(at)[at.field.offset%rowBytes/4]
}

// row returns the place of the first field in the 16 bytes that hold another.
func (p place) row() place {
	start := p.field.offset / rowBytes * rowBytes
	for _, f := range p.fields() {
		if f.offset == start && start+rowBytes <= p.itemSize() {
			return place{record: p.record, field: f}
		}
	}
	fail("%s.%s is not in a whole row of %d bytes", p.field.owner, p.field.name, rowBytes)
	return p
}

func (b *builder) loadRow(at place, low, high int) *value {
	return b.compute(operation{op: opLoadRow, at: at.row(), rowLanes: [2]int{low, high}})
}

// loadColumns returns the four float32 fields of the row that holds a place.
func (b *builder) loadColumns(at place) [4]*value {
	var rows [4]*value
	for lane := range rows {
		rows[lane] = b.loadRow(at, lane, lane+4)
	}
	return b.transpose(rows)
}

func (b *builder) transpose(r [4]*value) [4]*value {
	low01, high01 := b.apply(opZipLow32, single, r[0], r[1]), b.apply(opZipHigh32, single, r[0], r[1])
	low23, high23 := b.apply(opZipLow32, single, r[2], r[3]), b.apply(opZipHigh32, single, r[2], r[3])
	return [4]*value{
		b.apply(opZipLow64, single, low01, low23), b.apply(opZipHigh64, single, low01, low23),
		b.apply(opZipLow64, single, high01, high23), b.apply(opZipHigh64, single, high01, high23),
	}
}

// write is a value on its way to a place.
type write struct {
	at    place
	value *value
}

// store makes the writes of one assignment. Neighbours in one row of a table are stored together.
func (b *builder) store(writes []write) {
	for len(writes) > 0 {
		at := writes[0].at
		if at.role != table || !b.transposes {
			op := opStore
			if at.role == table && !b.scalar() {
				op = opScatter
			}
			b.effect(operation{op: op, at: at, args: [3]*value{writes[0].value}})
			b.forget(at)
			writes = writes[1:]
			continue
		}
		columns := b.loadColumns(at)
		for len(writes) > 0 && writes[0].at.role == table && writes[0].at.row() == at.row() {
			columns[writes[0].at.field.offset%rowBytes/4] = writes[0].value
			writes = writes[1:]
		}
		for lane, row := range b.transpose(columns) {
			b.effect(operation{op: opStoreRow, at: at.row(), rowLanes: [2]int{lane, lane + 4}, args: [3]*value{row}})
		}
		b.forget(at.row())
	}
}

// forget makes the next load of a place read memory again.
func (b *builder) forget(at place) {
	maps.DeleteFunc(b.known, func(o operation, _ *value) bool { return o.at.parameter != nil && o.at == at })
}

// endStage also forgets the plain loads, since loading again costs less than carrying a value to the next stage.
func (b *builder) endStage(needed *value) {
	o := operation{op: opStage}
	if b.scalar() {
		o.args[0] = needed
	}
	b.effect(o)
	maps.DeleteFunc(b.known, func(o operation, _ *value) bool { return o.op == opLoad })
}
