package systems_test

import (
	"runtime/debug"
	"testing"
)

// The tests make many small worlds and keep few, so at its usual pace the collector would run all the time.
func TestMain(m *testing.M) {
	debug.SetGCPercent(800)
	m.Run()
}
