//go:build purego || !(amd64 || arm64 || (wasm && go1.27))

package kernel

import "testing"

// usePlainKernels has nothing to do, as this build has no others.
func usePlainKernels(*testing.T) {}
