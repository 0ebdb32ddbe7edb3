package systems_test

// Snapshots of version 2, which every later release must open. Each file in
// testdata/version2 is the world of its namesake in testdata/version1, so it has the
// same description and passes the same tests, through playVersion1. None has the
// section for the same bits, so no change to the engine is a reason to write them again.

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const inVersion2 = "in version 2"

var version2Checksums = map[string]string{
	"characters":      "131c39359e5d261e236fe166f4fc063c2b1889f02e23564a7682a6130ce6d01f",
	"edits_pending":   "3ef1818f0528ea495926ed70e4bb05e76596209a1562a06b04eb2a6a1cd67584",
	"edits_refreshed": "3604e4a7a86fe6c1436fabdea2eac71af74d749106ab49d36e3e65f922bc18e0",
	"every_feature":   "51814b2fa1f4861ca59e0c212cb3b363fae8a3113d5e3180d69f4aea49f8cf66",
	"joints":          "fed1d8a184d0e64d1d8f724679bf98620f5ca9d70599f036439674406ad98c02",
	"kept":            "dac8782610636c6bad29c865a5dba353489cecf0c9d45a2e08c2557f6106f01c",
	"miniature":       "cf612c7476ebd8ac37a929dd7467dd889f76738644fd1fb030a0b86315245de0",
	"pile":            "50242ac73a8c4a18261de1cfa03188699da9d3f8d56450273377c4ae2393ad29",
	"sleepers":        "4ddf34f4f53170fdc09b2c87d2d804fccf1cb8818c393d50a9a18a2ea2c6db3a",
	"tiles":           "df1b82956efd49028173886c6ef30802c07904a1594d44f0d2be7f4af5a06b79",
}

func version2File(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "version2", name+".snapshot"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// dropContactGeometry cuts the normal, depth and points from the lines of a description.
// Without the section for the same bits they are measured afresh.
func dropContactGeometry(lines []string) {
	for i, line := range lines {
		if strings.HasPrefix(line, "contact ") || strings.HasPrefix(line, "touching ") {
			lines[i], _, _ = strings.Cut(line, " normal ")
		}
	}
}

func TestVersion2FilesNeverChange(t *testing.T) {
	for _, name := range version1Names() {
		data := version2File(t, name)
		if got, want := fmt.Sprintf("%x", sha256.Sum256(data)), version2Checksums[name]; got != want {
			t.Errorf("%s has the SHA-256 %s, want %s. Get the file back from git: games hold data like it", name, got, want)
		}
		if snapshotVersion(data) != 2 {
			t.Errorf("%s is of version %d", name, snapshotVersion(data))
		}
	}
}
