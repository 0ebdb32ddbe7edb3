package table

// Telling which rows of some columns differ from those of a copy.

// pageRows is how many rows share a revision.
const pageRows = 32

// Pages has a [Revision] for each run of rows. It is empty, and so costs next to nothing, until a copy is made.
type Pages struct{ revisions []Revision }

// Span is the rows from From up to To.
type Span struct{ From, To int }

// Change notes that a row is no longer that of any copy.
func (p *Pages) Change(row int32) {
	if page := uint(row) / pageRows; page < uint(len(p.revisions)) {
		p.revisions[page].Change()
	}
}

// ChangeAll is Change for every row.
func (p *Pages) ChangeAll() { clear(p.revisions) }

// Changed yields each of this many rows whose page has changed since the last copy.
func (p *Pages) Changed(rows int, yield func(row int32)) {
	for page := 0; page*pageRows < rows; page++ {
		if page >= len(p.revisions) || p.revisions[page] == (Revision{}) {
			for row := page * pageRows; row < min((page+1)*pageRows, rows); row++ {
				yield(int32(row))
			}
		}
	}
}

// Stale appends the spans, among this many rows, that a copy lacks. The caller must copy them, as it counts them as copied.
func (p *Pages) Stale(copied *Pages, rows int, clock *uint64, spans []Span) []Span {
	pages := (rows + pageRows - 1) / pageRows
	Extend(&p.revisions, pages)
	Extend(&copied.revisions, pages)
	clear(copied.revisions[pages:])
	for page := range pages {
		if p.revisions[page].Same(&copied.revisions[page], clock) {
			continue
		}
		copied.revisions[page] = p.revisions[page]
		if last := len(spans) - 1; last >= 0 && spans[last].To == page*pageRows {
			spans[last].To += pageRows
		} else {
			spans = append(spans, Span{page * pageRows, (page + 1) * pageRows})
		}
	}
	return spans
}
