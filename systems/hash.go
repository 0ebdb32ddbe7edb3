package systems

// A fingerprint of the simulation.

import (
	"encoding/binary"

	"github.com/yohamta/donburi"
)

// Hash returns a fingerprint of everything that decides the ticks to come, to
// compare between peers or with a recording. Worlds that were built and played
// alike have the same hash on every machine, whatever their entity ids, other
// entities, own components and Workers. It finds accidents, and is no defence
// against a forger.
//
// Call it between ticks. It changes nothing, and costs a little more than [Save].
func Hash(world donburi.World) uint64 {
	s := stateOf(world).snapshots()
	if s.busy {
		panic("systems: Hash was called from a callback during Restore; call it once Restore has returned")
	}
	_ = s.offer(nil) // only a kept component can be refused
	s.hashed = s.encode(s.hashed[:0], true)
	return digest(s.hashed)
}

// digest mixes in a word at a time, in two chains that the processor can run
// together. Each step can be undone, so data that differ in one word never share a digest.
func digest(data []byte) uint64 {
	mix := func(x uint64) uint64 {
		x *= 0x9E3779B97F4A7C15
		x = (x ^ x>>32) * 0xD6E8FEB86659FD93
		return x ^ x>>32
	}
	var last [16]byte
	even, odd := mix(uint64(len(data))), uint64(1)
	for ; len(data) >= len(last); data = data[len(last):] {
		even, odd = mix(even^binary.LittleEndian.Uint64(data)), mix(odd^binary.LittleEndian.Uint64(data[8:]))
	}
	copy(last[:], data)
	return mix(mix(mix(even^binary.LittleEndian.Uint64(last[:]))^odd) ^ binary.LittleEndian.Uint64(last[8:]))
}
