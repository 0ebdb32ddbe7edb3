package document

// Parsing XML.

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/tendon2d/tendon/archetypes/internal/source"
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

	text         string
	input        *strings.Reader // nil if the decoder reads through a converter
	skippedLines int             // that the decoder has not seen
}

// convert is the decoder's CharsetReader. Text that is valid UTF-8 is taken as that, because
// a text editor that saves a file anew leaves the declaration as it was.
func (p *xmlParser) convert(label string, input io.Reader) (io.Reader, error) {
	charset, err := htmlindex.Get(label)
	if err != nil {
		return nil, errors.New("the character set is unknown; save the file as UTF-8")
	}
	if charset == unicode.UTF8 || utf8.ValidString(p.text) {
		return input, nil
	}
	p.input = nil
	return charset.NewDecoder().Reader(input), nil
}

// takeCells returns the plain text that follows a start tag, and moves the decoder past it.
// The decoder would copy the cells of a large layer several times, a byte at a time.
func (p *xmlParser) takeCells() string {
	if p.input == nil {
		return ""
	}
	start := len(p.text) - p.input.Len()
	cells, rest, _ := strings.Cut(p.text[start:], "<")
	if strings.HasSuffix(p.text[:start], "/>") || !strings.HasPrefix(rest, "/") || strings.Contains(cells, "&") {
		return ""
	}
	p.input.Reset(p.text[start+len(cells):])
	p.skippedLines += strings.Count(cells, "\n")
	return cells
}

func parseXML(file, text string) (*Element, int, error) {
	parser := xmlParser{file: file, text: text, input: strings.NewReader(text)}
	decoder := xml.NewDecoder(parser.input)
	decoder.CharsetReader = parser.convert
	for {
		line, _ := decoder.InputPos()
		line += parser.skippedLines
		token, err := decoder.Token()
		var syntax *xml.SyntaxError
		switch {
		case errors.Is(err, io.EOF) && parser.root != nil:
			return parser.root, 0, nil
		case errors.Is(err, io.EOF):
			return nil, line, source.ErrCutOff
		case errors.As(err, &syntax) && strings.Contains(syntax.Msg, "unexpected EOF"):
			return nil, syntax.Line + parser.skippedLines, source.ErrCutOff
		case errors.As(err, &syntax):
			return nil, syntax.Line + parser.skippedLines, fmt.Errorf("bad XML: %s", syntax.Msg)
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
		ended.Text = cmp.Or(ended.Text, ended.text.String())
		p.open = p.open[:last]
	}
	return nil
}

func (p *xmlParser) start(token xml.StartElement, line int) error {
	element := &Element{Name: token.Name.Local, File: p.file, Line: line}
	element.Attributes = slices.Grow(element.Attributes, len(token.Attr))
	for _, attribute := range token.Attr {
		element.set(attribute.Name.Local, attribute.Value)
	}
	switch {
	case len(p.open) == source.MaxDepth:
		return source.ErrTooDeep
	case len(p.open) > 0:
		if err := p.adopt(&p.open[len(p.open)-1], element); err != nil {
			return err
		}
	case p.root != nil:
		return fmt.Errorf("bad XML: <%s> follows the end of <%s>", element.Name, p.root.Name)
	default:
		p.root = element
	}
	if element.Name == "data" || element.Name == "chunk" {
		element.Text = p.takeCells()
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
