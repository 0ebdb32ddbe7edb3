package schema

// Decoding a file within the limits.

import (
	"fmt"
	"strings"

	"github.com/tendon2d/tendon/archetypes/internal/source"
)

// MaxItems limits the items in the arrays of all files, not counting cells and coordinates.
// An item of two bytes can decode to a struct of 200, so the files' size is not limit enough.
const MaxItems = 1 << 20

// Decoder decodes the files of one project. The zero value is ready.
type Decoder struct {
	items int
	lines map[position]int
}

type position struct{ file, iid string }

// Line returns the line of a file on which an IID is given, or 0.
func (d *Decoder) Line(file, iid string) int { return d.lines[position{file, iid}] }

// Decode decodes a file. With an error it gives the line, or 0 if the file as a whole is at fault.
// If only a value has the wrong type, the rest is still decoded.
func Decode[T Project | Level](d *Decoder, file, text string, target *T) (line int, err error) {
	if line, err := d.scan(file, text); err != nil {
		return line, err
	}
	offset, err := source.DecodeJSON(text, target)
	if err != nil && offset > 0 {
		line = 1 + strings.Count(text[:offset], "\n")
	}
	return line, err
}

// scan checks the depth and the number of items, and notes the lines of IIDs. It leaves the syntax to the decoder.
func (d *Decoder) scan(file, text string) (line int, err error) {
	if d.lines == nil {
		d.lines = map[position]int{}
	}
	var counted []bool // for each open object or array, whether its items count
	var latest string  // the last string, which before a value is its key
	line = 1
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\n':
			line++
		case '"':
			end := endOfString(text, i+1)
			key := latest
			latest, i = text[i+1:end], end
			if key == "iid" && len(d.lines) < MaxItems {
				d.lines[position{file, latest}] = line
			}
		case '{', '[':
			counted = append(counted, text[i] == '[' && !holdsOnlyNumbers(latest))
			latest = ""
			if len(counted) > source.MaxDepth {
				return line, source.ErrTooDeep
			}
			fallthrough
		case ',':
			if len(counted) > 0 && counted[len(counted)-1] {
				d.items++
			}
			if d.items > MaxItems {
				return line, fmt.Errorf("the project has more than the limit of %d tiles, entities, fields and other items", MaxItems)
			}
		case '}', ']':
			counted = counted[:max(len(counted)-1, 0)]
		}
	}
	return 0, nil
}

// endOfString returns the index of the quote that ends a string, or the length of text.
func endOfString(text string, i int) int {
	for ; i < len(text) && text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return min(i, len(text))
}

// holdsOnlyNumbers reports whether the array under key decodes to no more memory than its text takes.
func holdsOnlyNumbers(key string) bool {
	switch key {
	case "intGridCsv", "px", "src", "d", "pattern", "__grid", "__pivot":
		return true
	}
	return false
}
