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
	"characters":      "5ed1295ed98727fb24c17a7c2310bf442b889e5c76b9d5743129a88c98ebfccb",
	"edits_pending":   "a9db27f740780d5eea70bc1a990bc6d511589b5f3e60f2021547616f7862a256",
	"edits_refreshed": "09444ad3bf37a798469a50140a3806334f1180395699e28090052bf812466d72",
	"every_feature":   "6859f51c1fb666a70682416fa46ac76c11c59057af3c51c1b584b75063627591",
	"joints":          "d1cda77db514e1bb42c465d850f67965038edba0e11830458ade6c82a93bdc26",
	"kept":            "f913f6fe842ca4070cdd2a68232d775b6b74b66a9e27902f046069178e4ad1ad",
	"miniature":       "0fd43050f8ee67a94eb24cfe32e7d8f227238053ac864d49e54464ae7badf437",
	"pile":            "e0bd926815e8f0c1c7439e5344fcb3c86caf593580044c7080c1e20ff18f0245",
	"sleepers":        "c38730d597dc6a1d93afd89872a8d8b113496aff870d9aaa97d85a2cb36fd6c4",
	"tiles":           "dff18c153213f4df251cfd6d3b31d7faad29f3ffd8cc747740283f9509aa0fb1",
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
