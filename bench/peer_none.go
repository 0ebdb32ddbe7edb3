//go:build !box2d && !js

package main

// The default build, which needs nothing but Go.

func foreignPeers() []peer { return nil }
