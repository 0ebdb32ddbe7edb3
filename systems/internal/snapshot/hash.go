package snapshot

// A fingerprint of the simulation.

import (
	"encoding/binary"
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
)

// Hash returns a digest of a snapshot without what differs between worlds that behave alike.
func Hash(world donburi.World) uint64 {
	s := storeOf(bridge.Of(world))
	if s.world.Restoring {
		panic("systems: Hash was called from a callback during Restore; call it once Restore has returned")
	}
	_ = s.catalog.Offer(nil) // only a kept component can be refused
	s.hashed = s.appendSections(s.hashed[:0], true)
	hash := digest(s.hashed)
	s.world.NoteHash(hash)
	return hash
}

// HashKept is Hash with the game's components as well.
func HashKept(world donburi.World, kept []catalog.Kept) (uint64, error) {
	s, err := betweenTicks(world, kept)
	if err == nil {
		s.hashed = s.appendSections(s.hashed[:0], true)
		err = s.refused
	}
	if err != nil {
		return 0, fmt.Errorf("tendon: HashKept: %w", err)
	}
	return digest(s.hashed), nil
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
