package document

// Parsing XML.

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// openElement is an element whose end is still to come.
type openElement struct {
	*Element
	text  *strings.Builder // which gives its string without another copy
	cells []byte           // its <tile> children, as CSV
}

type xmlParser struct {
	file     string
	root     *Element
	open     []openElement
	elements int
}

func parseXML(file string, content []byte) (*Element, int, error) {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.CharsetReader = func(charset string, input io.Reader) (io.Reader, error) {
		if strings.EqualFold(charset, "utf-16") { // converted already
			return input, nil
		}
		return nil, errors.New("save the file as UTF-8")
	}
	parser := xmlParser{file: file}
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		var syntax *xml.SyntaxError
		switch {
		case errors.Is(err, io.EOF) && parser.root != nil:
			return parser.root, 0, nil
		case errors.Is(err, io.EOF):
			return nil, line, errCutOff
		case errors.As(err, &syntax) && strings.Contains(syntax.Msg, "unexpected EOF"):
			return nil, syntax.Line, errCutOff
		case errors.As(err, &syntax):
			return nil, syntax.Line, fmt.Errorf("bad XML: %s", syntax.Msg)
		case err == nil:
			err = parser.take(token, line)
		}
		if err != nil {
			return nil, line, err
		}
	}
}

func (p *xmlParser) take(token xml.Token, line int) error {
	last := len(p.open) - 1
	switch token := token.(type) {
	case xml.StartElement:
		return p.start(token, line)
	case xml.CharData:
		if last >= 0 {
			p.open[last].text.Write(token)
		}
	case xml.EndElement:
		ended := p.open[last]
		ended.text.Write(ended.cells)
		ended.Text = ended.text.String()
		p.open = p.open[:last]
	}
	return nil
}

func (p *xmlParser) start(token xml.StartElement, line int) error {
	element := &Element{Name: token.Name.Local, File: p.file, Line: line}
	for _, attribute := range token.Attr {
		element.set(attribute.Name.Local, attribute.Value)
	}
	switch {
	case len(p.open) == MaxDepth:
		return errTooDeep
	case len(p.open) > 0:
		if err := p.adopt(&p.open[len(p.open)-1], element); err != nil {
			return err
		}
	case p.root != nil:
		return fmt.Errorf("bad XML: <%s> follows the end of <%s>", element.Name, p.root.Name)
	default:
		p.root = element
	}
	p.open = append(p.open, openElement{Element: element, text: new(strings.Builder)})
	return nil
}

func (p *xmlParser) adopt(parent *openElement, child *Element) error {
	if child.Name == "tile" && (parent.Name == "data" || parent.Name == "chunk") {
		if parent.cells != nil {
			parent.cells = append(parent.cells, ',')
		}
		parent.cells = append(parent.cells, cmp.Or(child.Get("gid"), "0")...)
		return nil
	}
	if p.elements++; p.elements > MaxElements {
		return errTooMany
	}
	parent.Children = append(parent.Children, child)
	return nil
}
