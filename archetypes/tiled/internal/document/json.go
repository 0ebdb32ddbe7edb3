package document

// Parsing JSON into values that know their line.

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/tendon2d/tendon/archetypes/internal/source"
)

type kind uint8

const (
	kindNull kind = iota
	kindString
	kindNumber
	kindBool
	kindArray
	kindObject
)

type value struct {
	key   string // in the object that holds it
	kind  kind
	text  string   // of a scalar, or the inside of an array of cells
	items []*value // of an array or object
	line  int
}

// member returns the value under key, or nil.
func (v *value) member(key string) *value {
	if v != nil {
		for _, item := range v.items {
			if item.key == key && item.kind != kindNull {
				return item
			}
		}
	}
	return nil
}

func (v *value) textOf(key string) string {
	if member := v.member(key); member != nil {
		return member.text
	}
	return ""
}

type jsonParser struct {
	decoder *json.Decoder
	text    string
	lifted  []lifted
	passed  int // how many of lifted lie before offset
	offset  int // up to which lines have been counted
	line    int
	values  int
}

// lifted is the inside of an array of cells, and the offset at which it was taken out of the text.
type lifted struct {
	offset int
	cells  string
}

// liftCells takes the long arrays of numbers that are called data out of a file. The decoder
// would scan and copy the cells of a large layer several times.
func liftCells(text string) (string, []lifted) {
	const key, space, shortest = `"data"`, " \t\r\n", 256
	var kept strings.Builder
	var all []lifted
	for {
		before, after, found := strings.Cut(text, key)
		kept.WriteString(before)
		if !found {
			return kept.String(), all
		}
		inside, isArray := strings.CutPrefix(strings.TrimLeft(after, space+":"), "[")
		kept.WriteString(key + after[:len(after)-len(inside)])
		text = inside
		rest := strings.TrimLeft(inside, space+",0123456789")
		if cells := inside[:len(inside)-len(rest)]; isArray && len(cells) >= shortest && strings.HasPrefix(rest, "]") {
			all, text = append(all, lifted{kept.Len(), cells}), rest
		}
	}
}

// liftedAt returns the cells that were taken out at an offset.
func (p *jsonParser) liftedAt(offset int64) string {
	i, found := slices.BinarySearchFunc(p.lifted, int(offset), func(l lifted, offset int) int { return cmp.Compare(l.offset, offset) })
	if !found {
		return ""
	}
	return p.lifted[i].cells
}

func parseJSON(file, text string) (*Element, int, error) {
	p := jsonParser{line: 1}
	p.text, p.lifted = liftCells(text)
	// A stream of tokens does not tell where a mistake is.
	if offset, err := source.DecodeJSON(p.text, new(struct{})); err != nil {
		return nil, p.lineAt(offset), err
	}
	p.decoder = json.NewDecoder(strings.NewReader(p.text))
	p.decoder.UseNumber()
	root, err := p.value(0, false)
	if err != nil {
		return nil, p.line, err
	}
	t := translator{file: file}
	element := t.root(root)
	return element, t.line, t.err
}

func (p *jsonParser) lineAt(offset int) int {
	p.line += strings.Count(p.text[p.offset:offset], "\n")
	p.offset = offset
	for ; p.passed < len(p.lifted) && p.lifted[p.passed].offset < offset; p.passed++ {
		p.line += strings.Count(p.lifted[p.passed].cells, "\n")
	}
	return p.line
}

// value reads the next value. Among properties, "data" is a name like any other.
func (p *jsonParser) value(depth int, amongProperties bool) (*value, error) {
	token, err := p.decoder.Token()
	if err != nil {
		return nil, err
	}
	v := &value{line: p.lineAt(int(p.decoder.InputOffset()))}
	if p.values++; p.values > MaxElements {
		return nil, errTooMany
	}
	switch token := token.(type) {
	case string:
		v.kind, v.text = kindString, token
	case json.Number:
		v.kind, v.text = kindNumber, token.String()
	case bool:
		v.kind, v.text = kindBool, strconv.FormatBool(token)
	case json.Delim:
		if v.kind = kindArray; token == '{' {
			v.kind = kindObject
		}
		return v, p.items(v, depth+1, amongProperties)
	}
	return v, nil
}

func (p *jsonParser) items(v *value, depth int, amongProperties bool) error {
	if depth > source.MaxDepth {
		return source.ErrTooDeep
	}
	if numbers := p.liftedAt(p.decoder.InputOffset()); numbers != "" { // a property that is called data
		p.values += strings.Count(numbers, ",")
		if p.values > MaxElements {
			return errTooMany
		}
		for number := range strings.SplitSeq(numbers, ",") {
			v.items = append(v.items, &value{kind: kindNumber, text: strings.TrimSpace(number), line: v.line})
		}
	}
	for p.decoder.More() {
		var key string
		if v.kind == kindObject {
			token, err := p.decoder.Token()
			if err != nil {
				return err
			}
			key, _ = token.(string)
		}
		var item *value
		var err error
		if key == "data" && !amongProperties {
			item, err = p.cells()
		} else {
			item, err = p.value(depth, amongProperties || key == "properties" || key == "tileproperties" || key == "members")
		}
		if err != nil {
			return err
		}
		item.key = key
		v.items = append(v.items, item)
	}
	_, err := p.decoder.Token()
	return err
}

// cells reads a layer's data as one piece of text, far faster than by tokens.
func (p *jsonParser) cells() (*value, error) {
	v := &value{kind: kindString, line: p.lineAt(int(p.decoder.InputOffset()))}
	var raw json.RawMessage
	if err := p.decoder.Decode(&raw); err != nil {
		return nil, err
	}
	if raw[0] == '[' {
		v.kind, v.text = kindArray, cmp.Or(p.liftedAt(p.decoder.InputOffset()-1), string(raw[1:len(raw)-1]))
	} else if json.Unmarshal(raw, &v.text) != nil {
		return nil, errors.New(`"data" is neither an array nor a string`)
	}
	return v, nil
}
