package source

// Finding the first mistake in a JSON file.

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

// Errors for a file that ends too soon.
var (
	ErrEmpty  = errors.New("the file is empty")
	ErrCutOff = errors.New("the file is cut off")
)

// DecodeJSON decodes a whole file into target. With an error it returns the offset of the mistake.
func DecodeJSON[T any](text string, target *T) (offset int, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	var syntax *json.SyntaxError
	var mismatch *json.UnmarshalTypeError
	switch err := decoder.Decode(target); {
	case errors.Is(err, io.EOF):
		return 0, ErrEmpty
	case errors.Is(err, io.ErrUnexpectedEOF):
		return len(text), ErrCutOff
	case errors.As(err, &syntax):
		return int(syntax.Offset), fmt.Errorf("bad JSON: %w", err)
	case errors.As(err, &mismatch) && mismatch.Field == "":
		return 0, fmt.Errorf("the file holds a JSON %s, and not an object", mismatch.Value)
	case errors.As(err, &mismatch):
		return int(mismatch.Offset), fmt.Errorf("%s cannot be the JSON %.40s", mismatch.Field, mismatch.Value)
	case err != nil:
		return 0, fmt.Errorf("bad JSON: %w", err)
	}
	if rest := strings.TrimSpace(text[decoder.InputOffset():]); rest != "" {
		return int(decoder.InputOffset()), fmt.Errorf("bad JSON: %.16q follows the end", rest)
	}
	if _, valid, err := transform.String(encoding.UTF8Validator, text); err != nil {
		return valid, errors.New("bad JSON: invalid UTF-8; save the file as UTF-8")
	}
	return 0, nil
}
