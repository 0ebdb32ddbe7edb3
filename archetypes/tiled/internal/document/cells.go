package document

// Decoding the cells of a tile layer.

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// maxWindow bounds the memory that a zstd stream may ask for.
const maxWindow = 1 << 27

// CellDecoder decodes layer data. The zero value is ready, and needs no closing.
type CellDecoder struct{ zstd *zstd.Decoder }

// Decode returns exactly count global tile ids, row by row. It never
// decompresses more than they take.
func (d *CellDecoder) Decode(text, encoding, compression string, count int) ([]uint32, error) {
	switch encoding {
	case "", "csv":
		return decodeCSV(text, count)
	case "base64":
		return d.decodeBase64(text, compression, count)
	}
	return nil, fmt.Errorf("the encoding %q is unknown; it must be csv or base64", encoding)
}

func decodeCSV(text string, count int) ([]uint32, error) {
	var ids []uint32
	if text = strings.TrimSuffix(strings.TrimSpace(text), ","); text != "" {
		for field := range strings.SplitSeq(text, ",") {
			field = strings.TrimSpace(field)
			id, err := strconv.ParseUint(strings.TrimSuffix(field, ".0"), 10, 32) // scripts that rewrite JSON may add a point
			if err != nil {
				return nil, fmt.Errorf("cell %d is %.20q, which is not a tile id", len(ids)+1, field)
			}
			ids = append(ids, uint32(id))
		}
	}
	if len(ids) != count {
		return nil, fmt.Errorf("the data has %d cells, and its size calls for %d", len(ids), count)
	}
	return ids, nil
}

func (d *CellDecoder) decodeBase64(text, compression string, count int) ([]uint32, error) {
	packed, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, fmt.Errorf("the data is damaged: %w", err)
	}
	var stream io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "gzip":
		stream, err = gzip.NewReader(stream)
	case "zlib":
		stream, err = zlib.NewReader(stream)
	case "zstd":
		stream, err = d.openZstd(stream)
	default:
		return nil, fmt.Errorf("the compression %q is unknown; it must be gzip, zlib or zstd", compression)
	}
	var plain []byte
	if err == nil {
		plain, err = io.ReadAll(io.LimitReader(stream, 4*int64(count)+1))
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("the %s data is damaged: %w", compression, err)
	case len(plain) > 4*count:
		return nil, fmt.Errorf("the data has more than the %d cells that its size calls for", count)
	case len(plain) < 4*count:
		return nil, fmt.Errorf("the data has %d cells, and its size calls for %d", len(plain)/4, count)
	}
	ids := make([]uint32, count)
	for i := range ids {
		ids[i] = binary.LittleEndian.Uint32(plain[4*i:])
	}
	return ids, nil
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
