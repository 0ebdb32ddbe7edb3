package netplay

// A simulated network, which delays and loses packets.

import (
	"math/rand/v2"
	"slices"
)

const (
	maxDelay = 12 // ticks
	jitter   = 2  // the most further ticks that a packet takes, so that some arrive out of order
	// maxLostInARow bounds how far a peer can run ahead of what it has heard. A real game waits at that point.
	maxLostInARow = 12
)

// packet repeats every input that the other peer has not confirmed, so that a lost one needs no resending.
type packet struct {
	first  int // the tick of inputs[0]
	inputs []input
	heard  int // how many of the receiver's inputs the sender has
	due    int // the tick at which it arrives
}

// quality is how bad the network is.
type quality struct {
	delay int     // in ticks
	loss  float64 // the share of packets that never arrive
}

// link carries packets one way.
type link struct {
	*quality
	random     *rand.Rand
	inFlight   []packet
	lostInARow int
}

func newLink(q *quality, seed uint64) *link {
	return &link{quality: q, random: rand.New(rand.NewPCG(seed, 1))}
}

func (l *link) send(p packet, now int) {
	if l.random.Float64() < l.loss && l.lostInARow < maxLostInARow {
		l.lostInARow++
		return
	}
	l.lostInARow = 0
	p.due = now + 1 + l.delay + l.random.IntN(jitter+1)
	l.inFlight = append(l.inFlight, p)
}

// receive hands over the packets that have arrived.
func (l *link) receive(now int, take func(packet)) {
	arrived := func(p packet) bool { return p.due <= now }
	for _, p := range l.inFlight {
		if arrived(p) {
			take(p)
		}
	}
	l.inFlight = slices.DeleteFunc(l.inFlight, arrived)
}
