package main

// The engines that Tendon is measured beside.

import (
	"fmt"
	"strings"
)

type peer struct {
	name, about string
	colour      string // of its bars in the chart
	// setsLimits makes its quality the standard for the figures that have a share.
	setsLimits bool

	load  func() error // if set, it must succeed before start is called
	runs  func(*scene) bool
	start func(*scene) world
}

// builtPeers returns cp and the peers that this build's tags and target add.
func builtPeers() []peer { return append(foreignPeers(), cpPeer()) }

func (p peer) contender(s *scene) contender {
	return contender{s, func() simulation { return p.start(s) }}
}

func loadPeers(peers []peer) error {
	for _, p := range peers {
		if p.load == nil {
			continue
		}
		if err := p.load(); err != nil {
			return fmt.Errorf("loading %s: %w", p.name, err)
		}
	}
	return nil
}

func describePeers(peers []peer) string {
	var list []string
	for _, p := range peers {
		list = append(list, p.about)
	}
	return strings.Join(list, "; ")
}
