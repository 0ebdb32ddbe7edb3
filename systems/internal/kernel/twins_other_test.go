//go:build !amd64 || purego

package kernel

import "testing"

// usePlainKernels has nothing to do, as this build has no others.
func usePlainKernels(*testing.T) {}
