// Package document parses Tiled's files, XML or JSON, into one kind of tree
// that uses the names of the XML format, so that a single reader serves both.
package document

import (
	"fmt"
	"strings"

	"github.com/tendon2d/tendon/archetypes/internal/source"
)

// MaxElements limits the XML elements or JSON values in one file, not counting cells.
const MaxElements = 1 << 21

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

var errTooMany = fmt.Errorf("the file has more than the limit of %d elements", MaxElements)

// Parse returns the root of a file, whose format it tells from the text. On
// an error it gives the line, or 0 if the file as a whole is at fault.
func Parse(file, text string) (root *Element, line int, err error) {
	switch start := strings.TrimSpace(text); {
	case start == "":
		return nil, 0, source.ErrEmpty
	case start[0] == '<':
		return parseXML(file, text)
	case start[0] == '{':
		return parseJSON(file, text)
	default:
		return nil, 0, fmt.Errorf("the file is neither XML nor JSON: it starts with %.16q", start)
	}
}
