//go:build !linux

package main

// Only Linux has the thread's clock.

import "errors"

func threadClock() (clock, error) {
	return clock{}, errors.New("-clock thread works only on Linux")
}
