package document

// Decoding the cells of a tile layer.

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// maxWindow bounds the memory that a zstd stream may ask for.
const maxWindow = 1 << 27

// CellDecoder decodes layer data. The zero value is ready, and needs no closing.
type CellDecoder struct {
	// These are used again for each chunk, as each takes far more memory than a chunk does.
	gzip   gzip.Reader
	zlib   io.Reader
	zstd   *zstd.Decoder
	buffer []byte
}

// Decode returns exactly count global tile ids, row by row, in room if that is large
// enough. It never decompresses more than they take.
func (d *CellDecoder) Decode(room []uint32, text, encoding, compression string, count int) ([]uint32, error) {
	switch encoding {
	case "", "csv":
		return decodeCSV(room[:0], text, count)
	case "base64":
		return d.decodeBase64(room[:0], text, compression, count)
	}
	return nil, fmt.Errorf("the encoding %q is unknown; it must be csv or base64", encoding)
}

func decodeCSV(ids []uint32, text string, count int) ([]uint32, error) {
	text = strings.TrimSuffix(strings.TrimSpace(text), ",")
	ids = slices.Grow(ids, min(count, len(text)/2+1))
	for more := text != ""; more; {
		id, length := leadingID(text)
		if length > 0 {
			ids, text = append(ids, id), text[length:]
			continue
		}
		var field string
		field, text, more = strings.Cut(text, ",")
		field = strings.TrimSpace(field)
		number, err := strconv.ParseUint(strings.TrimSuffix(field, ".0"), 10, 32) // scripts that rewrite JSON may add a point
		if err != nil {
			return nil, fmt.Errorf("cell %d is %.20q, which is not a tile id", len(ids)+1, field)
		}
		ids = append(ids, uint32(number))
	}
	if len(ids) != count {
		return nil, fmt.Errorf("the data has %d cells, and its size calls for %d", len(ids), count)
	}
	return ids, nil
}

// leadingID reads the usual field, up to nine digits and a comma, several times as fast
// as strconv. It returns the field's length, or 0 if text begins with anything else.
func leadingID(text string) (id uint32, length int) {
	start := 0
	if text != "" && text[0] == ' ' { // as Tiled writes JSON
		start = 1
	}
	for i := start; i < min(len(text), start+10); i++ {
		switch letter := text[i]; {
		case letter == ',' && i > start:
			return id, i + 1
		case letter < '0' || letter > '9':
			return 0, 0
		default:
			id = 10*id + uint32(letter-'0')
		}
	}
	return 0, 0
}

func (d *CellDecoder) decodeBase64(ids []uint32, text, compression string, count int) ([]uint32, error) {
	packed, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, fmt.Errorf("the data is damaged: %w", err)
	}
	var stream io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "gzip":
		stream, err = &d.gzip, d.gzip.Reset(stream)
	case "zlib":
		stream, err = d.openZlib(stream)
	case "zstd":
		stream, err = d.openZstd(stream)
	default:
		return nil, fmt.Errorf("the compression %q is unknown; it must be gzip, zlib or zstd", compression)
	}
	var size int
	if err == nil {
		ids, size, err = d.readIDs(ids, stream, count)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("the %s data is damaged: %w", compression, err)
	case size > 4*count:
		return nil, fmt.Errorf("the data has more than the %d cells that its size calls for", count)
	case size < 4*count:
		return nil, fmt.Errorf("the data has %d cells, and its size calls for %d", size/4, count)
	}
	return ids, nil
}

// readIDs reads up to count ids, a piece at a time so that their bytes are never all
// in memory. It returns how many bytes it read, which is one too many if there are more.
func (d *CellDecoder) readIDs(room []uint32, stream io.Reader, count int) (ids []uint32, size int, err error) {
	const piece = 1 << 16
	stream = io.LimitReader(stream, 4*int64(count)+1)
	if d.buffer == nil {
		d.buffer = make([]byte, piece)
	}
	ids = room
	buffer, held := d.buffer, 0
	for err == nil {
		var n int
		n, err = stream.Read(buffer[held:])
		size, held = size+n, held+n
		if len(ids) >= piece && cap(ids) < count { // only now is the stated size worth believing
			ids = append(make([]uint32, 0, count), ids...)
		}
		for i := 0; i+4 <= held; i += 4 {
			ids = append(ids, binary.LittleEndian.Uint32(buffer[i:]))
		}
		held = copy(buffer, buffer[held&^3:held])
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return ids, size, err
}

func (d *CellDecoder) openZlib(packed io.Reader) (stream io.Reader, err error) {
	if used, ok := d.zlib.(zlib.Resetter); ok {
		return d.zlib, used.Reset(packed, nil)
	}
	d.zlib, err = zlib.NewReader(packed)
	return d.zlib, err
}

func (d *CellDecoder) openZstd(packed io.Reader) (io.Reader, error) {
	if d.zstd == nil {
		// With a concurrency of 1 the decoder starts no goroutine.
		decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true),
			zstd.WithDecoderMaxWindow(maxWindow), zstd.WithDecoderMaxMemory(maxWindow))
		if err != nil {
			return nil, err
		}
		d.zstd = decoder
	}
	return d.zstd, d.zstd.Reset(packed)
}
