// Package document parses Tiled's files, XML or JSON, into one kind of tree
// that uses the names of the XML format, so that a single reader serves both.
package document

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"unicode/utf16"
)

// Limits on one file.
const (
	MaxDepth    = 100     // of nested elements, objects and arrays
	MaxElements = 1 << 21 // XML elements or JSON values, not counting cells
)

// Element is a node of the tree. The cells of a data or chunk element are in
// its Text, as CSV unless they were saved as base64.
type Element struct {
	Name       string
	Attributes []Attribute
	Children   []*Element
	Text       string
	File       string
	Line       int
}

// Attribute is a named value of an element.
type Attribute struct{ Name, Value string }

// Lookup returns the value of an attribute, and whether e has it.
func (e *Element) Lookup(name string) (string, bool) {
	for _, attribute := range e.Attributes {
		if attribute.Name == name {
			return attribute.Value, true
		}
	}
	return "", false
}

// Get returns the value of an attribute, or "".
func (e *Element) Get(name string) string {
	value, _ := e.Lookup(name)
	return value
}

// Child returns e's first child of that name, or nil.
func (e *Element) Child(name string) *Element {
	for _, child := range e.Children {
		if child.Name == name {
			return child
		}
	}
	return nil
}

// All returns e's children of that name. A nil element has none.
func (e *Element) All(name string) []*Element {
	if e == nil {
		return nil
	}
	var all []*Element
	for _, child := range e.Children {
		if child.Name == name {
			all = append(all, child)
		}
	}
	return all
}

func (e *Element) set(name, value string) {
	e.Attributes = append(e.Attributes, Attribute{name, value})
}

var (
	errCutOff  = errors.New("the file is cut off")
	errTooDeep = fmt.Errorf("the file is nested deeper than the limit of %d", MaxDepth)
	errTooMany = fmt.Errorf("the file has more than the limit of %d elements", MaxElements)
)

// Parse returns the root of a file, whose format it tells from the content. On
// an error it gives the line, or 0 if the file as a whole is at fault.
func Parse(file string, content []byte) (root *Element, line int, err error) {
	content = asUTF8(content)
	switch start := bytes.TrimSpace(content); {
	case len(start) == 0:
		return nil, 0, errors.New("the file is empty")
	case start[0] == '<':
		return parseXML(file, content)
	case start[0] == '{':
		return parseJSON(file, content)
	default:
		return nil, 0, fmt.Errorf("the file is neither XML nor JSON: it starts with %.16q", start)
	}
}

// asUTF8 obeys and removes a byte order mark.
func asUTF8(content []byte) []byte {
	var order binary.ByteOrder
	switch {
	case bytes.HasPrefix(content, []byte{0xff, 0xfe}):
		order = binary.LittleEndian
	case bytes.HasPrefix(content, []byte{0xfe, 0xff}):
		order = binary.BigEndian
	default:
		return bytes.TrimPrefix(content, []byte("\ufeff"))
	}
	units := make([]uint16, len(content)/2-1)
	for i := range units {
		units[i] = order.Uint16(content[2+2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}
