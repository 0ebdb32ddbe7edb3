package snapshot

// Finding the first difference between two snapshots. Each is restored into a world of its own, and the worlds are compared.

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// Difference has the fields of systems.Difference.
type Difference = struct {
	EntityA, EntityB donburi.Entity
	Component, Field string
	ValueA, ValueB   string
}

// side is one of the two snapshots.
type side struct {
	*store
	members []catalog.Match // those that Hash covers
	places  map[donburi.Entity]int
}

// Compare returns the first difference, or nil if there is none in what HashKept covers.
func Compare(a, b []byte, kept []catalog.Kept) (*Difference, error) {
	var sides pair
	for i, data := range [2][]byte{a, b} {
		if err := sides[i].open(data, kept); err != nil {
			return nil, fmt.Errorf("tendon: Compare: the %s snapshot: %w", [2]string{"first", "second"}[i], err)
		}
	}
	if d := sides.compareSettings(); d != nil {
		return d, nil
	}
	for place := range max(len(sides[0].members), len(sides[1].members)) {
		if d := sides.compareEntities(place); d != nil {
			return d, nil
		}
	}
	return sides.compareSections(), nil
}

func (s *side) open(data []byte, kept []catalog.Kept) error {
	cfg, err := ConfigFor(data)
	if err != nil {
		return err
	}
	w := bridge.Configure(donburi.NewWorld(), cfg, func(f bridge.Fault) error { return errors.New(f.Reason) })
	s.store, s.places = storeOf(w), map[donburi.Entity]int{}
	if err := s.catalog.Offer(kept); err != nil {
		return err
	}
	defer s.finishRestoring()
	if err := s.restore(data); err != nil {
		return err
	}
	for _, m := range s.matches {
		if !m.Want.OnlyPose() {
			s.places[m.Now] = len(s.members)
			s.members = append(s.members, m)
		}
	}
	return s.catalog.Offer(kept) // so that both sides have the same slots
}

// ConfigFor returns a Config for a world into which a snapshot can be restored.
func ConfigFor(data []byte) (bridge.Config, error) {
	_, sections, err := unframe(data)
	if err != nil {
		return bridge.Config{}, err
	}
	var unitsPerMeter [1]float64
	r := wire.NewReader(sections[settingsSection])
	r.Floats(unitsPerMeter[:])
	cfg := bridge.Config{TickRate: 60, UnitsPerMeter: unitsPerMeter[0], OnError: func(error) {}}
	if err := bridge.CheckConfig(cfg); err != nil {
		return cfg, fmt.Errorf("the snapshot is damaged, in its settings: %w", err)
	}
	return cfg, nil
}

type pair [2]side

func (p *pair) compareSettings() *Difference {
	type settings struct {
		Tick                               uint64
		UnitsPerMeter, TickRate, TimeScale float64
		Gravity                            struct{ X, Y float64 }
		NoSleep                            bool
	}
	var values [2]reflect.Value
	for i, s := range p {
		c := &s.world.Config
		values[i] = reflect.ValueOf(&settings{s.world.Stats().Tick, c.UnitsPerMeter, c.TickRate, s.timeScale, c.Gravity, c.NoSleep}).Elem()
	}
	return p.compareValues("", values)
}

func (p *pair) compareEntities(place int) (d *Difference) {
	var saved [2]donburi.Entity
	var entries [2]*donburi.Entry
	for i, s := range p {
		if place < len(s.members) {
			saved[i], entries[i] = s.members[place].Saved, s.world.Donburi.Entry(s.members[place].Now)
		}
	}
	for _, k := range p[0].catalog.Slots {
		if k.Component == nil {
			continue
		}
		if d = p.compareComponents(&k, entries); d != nil {
			d.EntityA, d.EntityB, d.Component = saved[0], saved[1], cmp.Or(k.Name, k.Component.Name())
			break
		}
	}
	return d
}

func (p *pair) compareComponents(k *catalog.Slot, entries [2]*donburi.Entry) *Difference {
	var values [2]reflect.Value
	var states [2]string
	for i, entry := range entries {
		switch {
		case entry == nil:
			states[i] = "no such entity"
		case !entry.HasComponent(k.Component):
			states[i] = "absent"
		case entry.Component(k.Component) == nil:
			states[i] = "no data"
		default:
			states[i], values[i] = "present", reflect.NewAt(k.Component.Typ(), entry.Component(k.Component)).Elem()
		}
	}
	switch {
	case states[0] == states[1] && values[0].IsValid() && k.Codec.Form != "":
		return p.compareWith(k.Codec, values)
	case states[0] == states[1], states[0] == "absent" && entries[1] == nil, states[1] == "absent" && entries[0] == nil:
		return nil
	}
	return &Difference{ValueA: states[0], ValueB: states[1]}
}

// compareSections looks for a difference that no component shows.
func (p *pair) compareSections() *Difference {
	readers := [2]wire.Reader{wire.NewReader(p[0].appendSections(nil, true)), wire.NewReader(p[1].appendSections(nil, true))}
	for section := range sectionCount {
		if a, b := readers[0].Block(), readers[1].Block(); !bytes.Equal(a, b) {
			return &Difference{Field: sectionName(section), ValueA: describeBytes(a), ValueB: describeBytes(b)}
		}
	}
	return nil
}

func describeBytes(data []byte) string {
	return fmt.Sprintf("%d bytes with the digest %016x", len(data), digest(data))
}
