package main

// The calling thread's CPU time, which other programs on the machine barely move.

import (
	"fmt"
	"syscall"
	"time"
	"unsafe"
)

func threadClock() (clock, error) {
	if _, errno := threadTime(); errno != 0 {
		return clock{}, fmt.Errorf("reading the thread's CPU time: %w", errno)
	}
	return clock{perThread: true, now: func() time.Duration {
		now, _ := threadTime()
		return now
	}}, nil
}

func threadTime() (time.Duration, syscall.Errno) {
	const id = 3 // CLOCK_THREAD_CPUTIME_ID
	var now syscall.Timespec
	_, _, errno := syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, id, uintptr(unsafe.Pointer(&now)), 0)
	return time.Duration(now.Nano()), errno
}
