package snapshot

// The frame and the digest, apart from any world.

import (
	"bytes"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/wire"
)

// framed returns a snapshot whose sections each hold their own number, after a prefix.
func framed(prefix string) []byte {
	data := appendHeader([]byte(prefix))
	for section := range sectionCount {
		data = append(wire.AppendUint32(data, 1), byte(section))
	}
	return seal(data, len(prefix))[len(prefix):]
}

func TestUnframeReturnsTheVersionAndTheSections(t *testing.T) {
	version, sections, err := unframe(framed("earlier data"))
	if err != nil || version != latestVersion {
		t.Fatalf("version %d: %v", version, err)
	}
	for i, section := range sections {
		if !bytes.Equal(section, []byte{byte(i)}) {
			t.Errorf("the %s are %v", sectionName(i), section)
		}
	}
}

func TestUnframeRefusesEveryCutAndEveryFlippedBit(t *testing.T) {
	data := framed("")
	for i := range data {
		if _, _, err := unframe(data[:i]); err == nil {
			t.Errorf("it accepts the first %d bytes", i)
		}
		for bit := range 8 {
			damaged := bytes.Clone(data)
			damaged[i] ^= 1 << bit
			if _, _, err := unframe(damaged); err == nil {
				t.Errorf("it accepts a flip of bit %d of byte %d", bit, i)
			}
		}
	}
}

func TestTheDigestDependsOnTheLengthAndOnEveryByte(t *testing.T) {
	seen := map[uint64]bool{}
	for length := range 50 {
		for set := -1; set < length; set++ {
			data := make([]byte, length)
			if set >= 0 {
				data[set] = 1
			}
			if seen[digest(data)] {
				t.Errorf("%d bytes with byte %d set repeat a digest", length, set)
			}
			seen[digest(data)] = true
		}
	}
}
