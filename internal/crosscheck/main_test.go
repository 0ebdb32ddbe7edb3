package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestACallThatOnlyOneSystemHasIsFound(t *testing.T) {
	folder := t.TempDir()
	err := os.CopyFS(folder, fstest.MapFS{
		"go.mod":  {Data: []byte("module example\n")},
		"main.go": {Data: []byte("package main\n\nimport \"syscall\"\n\nfunc main() { println(syscall.Gettid()) }\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := check(folder, "linux/arm64"); err != nil {
		t.Errorf("on Linux: %v", err)
	}
	if err := check(folder, "windows/amd64"); err == nil || !strings.Contains(err.Error(), "Gettid") {
		t.Errorf("on Windows the error is %v, want one about Gettid", err)
	}
}
