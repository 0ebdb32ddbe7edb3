package catalog

// A copy in memory of the saved components of all entities, arranged as donburi arranges them.

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Copy holds the values of one world's saved components. The zero value is empty.
type Copy struct {
	// Tables has one for each archetype that the world had. That of an archetype with nothing to save is empty.
	Tables []Table

	names names
	rows  []unsafe.Pointer // kept only to be used again
}

// Table is the copy of one archetype.
type Table struct {
	Combination
	Entities []donburi.Entity
	Serials  []uint64
	Columns  []Column
}

// Save makes the copy what the world is now. It fails only if a value's own encoding does.
func (p *Copy) Save(c *Catalog) error {
	archetypes := c.World.Donburi.Archetypes()
	p.Tables = bridge.Resize(p.Tables, len(archetypes))
	p.names.reset(c)
	for i, archetype := range archetypes {
		t := &p.Tables[i]
		if archetype.Count() == 0 && len(t.Entities) == 0 {
			continue
		}
		t.describe(c, c.Combine(archetype.ComponentTypes()))
		if t.Empty() {
			t.list(c, nil)
			continue
		}
		t.list(c, archetype.Entities())
		for k := range t.Columns {
			column := &t.Columns[k]
			column.save(column.Live(c, i), &p.names)
		}
	}
	return p.names.err
}

// describe gives the table a column for each slot that has data.
func (t *Table) describe(c *Catalog, saved Combination) {
	t.Combination = saved
	count := 0
	for slot := range saved.Each {
		k := &c.Slots[slot]
		if k.Codec.Form == "" {
			continue
		}
		if count == len(t.Columns) {
			t.Columns = append(t.Columns, Column{})
		}
		if t.Columns[count].layout != k.layout {
			t.Columns[count] = Column{layout: k.layout}
		}
		t.Columns[count].Slot = slot
		count++
	}
	t.Columns = bridge.Resize(t.Columns, count)
}

func (t *Table) list(c *Catalog, entities []donburi.Entity) {
	if bridge.SameEntities(t.Entities, entities) {
		return
	}
	t.Serials = bridge.Resize(t.Serials, len(entities))
	for row, entity := range entities {
		if row >= len(t.Entities) || t.Entities[row] != entity {
			t.Serials[row] = c.World.Entities.Serial(entity)
		}
	}
	t.Entities = append(t.Entities[:0], entities...)
}

// Restore writes the values back, to entities that have their saved components again. It fails only if a value's own decoding does, and then goes on with the others.
func (p *Copy) Restore(c *Catalog, result *Restored) (err error) {
	p.names.catalog, p.names.restored = c, result
	for i := range p.Tables {
		t := &p.Tables[i]
		if len(t.Entities) == 0 {
			continue
		}
		inPlace := bridge.SameEntities(t.Entities, c.World.Donburi.Archetypes()[i].Entities())
		for k := range t.Columns {
			column := &t.Columns[k]
			rows := column.Live(c, i)
			if !inPlace || len(column.absent) > 0 || slices.Contains(rows, nil) {
				rows = p.locate(c, i, column, result)
			}
			if failure := column.restore(rows, &p.names); failure != nil {
				err = errors.Join(err, failure)
			}
		}
	}
	return err
}

// locate returns where each of a column's values belongs, which is nil if it had no data or a callback has removed it.
func (p *Copy) locate(c *Catalog, archetype int, column *Column, result *Restored) []unsafe.Pointer {
	now, live := c.World.Donburi.Archetypes()[archetype].Entities(), column.Live(c, archetype)
	p.rows = p.rows[:0]
	for row, entity := range p.Tables[archetype].Entities {
		var value unsafe.Pointer
		present := !column.isAbsent(row)
		if present && row < len(now) && now[row] == entity && live[row] != nil {
			value = live[row]
		} else if entity = result.Entity(entity); c.World.Entities.Alive(entity) {
			value = Storage(c.World.Donburi.Entry(entity), c.Slots[column.Slot].Component, present)
		}
		p.rows = append(p.rows, value)
	}
	return p.rows
}

// NextChange returns the first row, from this one on, whose live value is not the column's, or else len(live).
func (p *Copy) NextChange(column *Column, live []unsafe.Pointer, from int) int {
	return column.nextChange(live, from, &p.names)
}

// Grids yields each tile grid that the saved values refer to, perhaps more than once.
func (p *Copy) Grids(yield func(*components.TileGrid) bool) {
	for i := range p.Tables {
		t := &p.Tables[i]
		for k := range t.Columns {
			column := &t.Columns[k]
			for _, offset := range column.layout.grids {
				for row := range t.Entities {
					if !column.isAbsent(row) && !yield(*(**components.TileGrid)(unsafe.Add(column.at(row), offset))) {
						return
					}
				}
			}
		}
	}
	for _, grid := range p.names.grids.list {
		if !yield(grid) {
			return
		}
	}
}
