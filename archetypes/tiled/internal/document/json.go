package document

// Parsing JSON into values that know their line.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"unicode/utf8"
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
	content []byte
	offset  int // up to which lines have been counted
	line    int
	values  int
}

func parseJSON(file string, content []byte) (*Element, int, error) {
	p := jsonParser{decoder: json.NewDecoder(bytes.NewReader(content)), content: content, line: 1}
	p.decoder.UseNumber()
	if offset, err := checkSyntax(content); err != nil {
		return nil, p.lineAt(offset), err
	}
	root, err := p.value(0, false)
	if err != nil {
		return nil, p.line, err
	}
	t := translator{file: file}
	element := t.root(root)
	return element, t.line, t.err
}

// checkSyntax finds the offset of the first mistake, which a stream of tokens does not tell.
func checkSyntax(content []byte) (offset int, err error) {
	decoder := json.NewDecoder(bytes.NewReader(content))
	var syntax *json.SyntaxError
	switch err := decoder.Decode(new(struct{})); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return len(content), errCutOff
	case errors.As(err, &syntax):
		return int(syntax.Offset), fmt.Errorf("bad JSON: %w", err)
	case err != nil:
		return 0, fmt.Errorf("bad JSON: %w", err)
	}
	if rest := bytes.TrimSpace(content[decoder.InputOffset():]); len(rest) > 0 {
		return int(decoder.InputOffset()), fmt.Errorf("bad JSON: %.16q follows the end", rest)
	}
	for offset < len(content) {
		letter, size := utf8.DecodeRune(content[offset:])
		if letter == utf8.RuneError && size == 1 {
			return offset, errors.New("bad JSON: invalid UTF-8")
		}
		offset += size
	}
	return 0, nil
}

func (p *jsonParser) lineAt(offset int) int {
	p.line += bytes.Count(p.content[p.offset:offset], []byte{'\n'})
	p.offset = offset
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
	if depth > MaxDepth {
		return errTooDeep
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
		v.kind, v.text = kindArray, string(raw[1:len(raw)-1])
	} else if json.Unmarshal(raw, &v.text) != nil {
		return nil, errors.New(`"data" is neither an array nor a string`)
	}
	return v, nil
}
