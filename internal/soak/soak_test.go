package main

import (
	"io"
	"testing"
)

func TestAShortRandomGameKeepsEveryPromise(t *testing.T) {
	if err := soak(io.Discard, 1, 3000); err != nil {
		t.Fatal(err)
	}
}
