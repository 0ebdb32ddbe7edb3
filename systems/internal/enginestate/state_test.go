package enginestate

// Round trips, sections that are absent or unknown, and damaged data.

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/edit"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/report"
)

func TestARoundTripGivesTheSameBytesAndThenTheSameBits(t *testing.T) {
	for _, ticks := range []int{0, 1, 10, 31, 60} {
		for _, edited := range []bool{false, true} {
			w := newScene(t, ticks)
			if all := objects(w); edited { // this leaves an event and an edit for the next tick
				w.Remove(all[2])
				def := w.DefOf(all[7])
				w.Edit(all[7], &def, rig.At(100, -30))
			}
			data := save(w)
			copies := map[string]*rig.World{"a new world": mustOpen(t, newWorld(t), data), "one in use": mustOpen(t, newScene(t, 45), data)}
			for tick := range 30 {
				for name, restored := range copies {
					if !bytes.Equal(save(restored), data) || !slices.Equal(restored.Log, w.Log) {
						t.Fatalf("saved after %d ticks, edited %v: %s differs %d ticks later", ticks, edited, name, tick)
					}
					restored.Run(1)
				}
				w.Run(1)
				data = save(w)
			}
		}
	}
}

func TestWithoutTheExactSectionAWorldLooksTheSameAndPlaysOnClosely(t *testing.T) {
	for _, ticks := range []int{10, 60} {
		for _, name := range []string{"absent", "of another release"} {
			t.Run(fmt.Sprint(name, " after ", ticks), func(t *testing.T) {
				sections := slices.DeleteFunc(split(save(newScene(t, ticks))), func(s section) bool { return s.tag == exactTag })
				if name != "absent" {
					sections = append(sections, section{exactTag + 1, []byte("laid out in some other way")})
				}
				for _, restored := range []*rig.World{newWorld(t), newScene(t, 45)} {
					playsOnClosely(t, newScene(t, ticks), mustOpen(t, restored, join(sections...)))
				}
			})
		}
	}
}

func playsOnClosely(t *testing.T, w, restored *rig.World) {
	t.Helper()
	if got, want := describe(restored), describe(w); !slices.Equal(got, want) {
		t.Fatalf("it shows\n%q\nwant\n%q", got, want)
	}
	for tick := range 60 {
		w.Run(1)
		restored.Run(1)
		originals := objects(w)
		for i, o := range objects(restored) {
			got, want := restored.StateOf(o), w.StateOf(originals[i])
			asleep := w.Bodies.Status[originals[i].Body].Sleep == body.Asleep
			if asleep != (restored.Bodies.Status[o.Body].Sleep == body.Asleep) || !(got.Position.Distance(want.Position) < w.Lengths.Slop) {
				t.Fatalf("%d ticks later object %d is %+v, want %+v and asleep %v", tick+1, i, got, want, asleep)
			}
			if load, want := loadOn(restored, o), loadOn(w, originals[i]); !(math.Abs(load-want) <= 0.05*want) {
				t.Fatalf("%d ticks later object %d has the load %g, want %g", tick+1, i, load, want)
			}
		}
	}
	if len(restored.Log) > 0 {
		t.Errorf("there are the events %+v", restored.Log)
	}
}

func loadOn(w *rig.World, o edit.Object) (load float64) {
	w.Report.Touching(o.Collider, false, func(c report.Contact) { load += c.Force })
	return load
}

func TestSleepersWithoutTheExactSectionSleepOnAndWakeInPlace(t *testing.T) {
	sections := split(save(newScene(t, 60)))
	w := mustOpen(t, newWorld(t), join(sections[:len(sections)-1]...))
	top := objects(w)[2]
	before := w.StateOf(top)
	w.Run(10)
	if w.Bodies.Status[top.Body].Sleep != body.Asleep || w.StateOf(top) != before {
		t.Fatal("the stack has woken")
	}
	w.Islands.WakeAll()
	w.Run(20)
	if moved := w.StateOf(top).Position.Distance(before.Position); !(moved < w.Lengths.Still) || len(w.Log) > 0 {
		t.Errorf("once woken it moved by %g, with the events %+v", moved, w.Log)
	}
}

func TestAnUnknownSectionIsSkipped(t *testing.T) {
	data := save(newScene(t, 10))
	sections := split(data)
	sections = slices.Insert(sections, len(sections)-1, section{exactTag - 2, nil}, section{exactTag - 1, []byte("a later feature")})
	if !bytes.Equal(save(mustOpen(t, newWorld(t), join(sections...))), data) {
		t.Error("the world differs")
	}
}

func TestSectionsOutOfOrderOrOfTheWrongSizeAreRefused(t *testing.T) {
	all := split(save(newScene(t, 10)))
	for i, s := range all {
		for name, replacement := range map[string][]section{
			"twice":          {s, s},
			"after a later":  {{s.tag + 2*exactTag, nil}, s},
			"a byte longer":  {{s.tag, append(slices.Clone(s.data), 0)}},
			"a byte shorter": {{s.tag, s.data[:len(s.data)-1]}},
		} {
			if open(newWorld(t), join(slices.Concat(all[:i], replacement, all[i+1:])...)) == nil {
				t.Errorf("section %d was accepted %s", s.tag, name)
			}
		}
	}
}

func TestATruncationIsRefusedUnlessItFallsBetweenSections(t *testing.T) {
	data := save(newScene(t, 60))
	sections, w := split(data), newWorld(t)
	whole := map[int]bool{}
	for i := range sections {
		whole[len(join(sections[:i]...))] = true
	}
	for size := range data {
		err := open(w, data[:size])
		if (err == nil) != whole[size] {
			t.Fatalf("the first %d bytes give the error %v", size, err)
		}
		if err == nil {
			w.Run(5)
		}
	}
}

// reconcile does what the bridge does before a tick: it gives each object and joint the definition
// and state that the game's components have. Here those are the ones of the undamaged world.
func reconcile(w, game *rig.World) {
	originals := objects(game)
	for i, o := range objects(w) {
		if i >= len(originals) {
			w.Remove(o)
			continue
		}
		def := game.DefOf(originals[i])
		var controls *character.Controls
		if ch := game.Characters.Of(originals[i].Body); ch != nil {
			controls = &ch.Controls
		}
		w.Control(w.Edit(o, &def, game.StateOf(originals[i])), controls)
	}
	for i, id := range slices.Clone(w.Joints.All()) {
		j, original := &w.Joints.Rows[id], &game.Joints.Rows[game.Joints.All()[i]]
		w.SetJoint(id, j.Owner, j.Bodies, &joint.Def{Settings: original.Settings, Options: original.Options})
	}
}

func TestDamagedDataIsRefusedOrGivesAWorldThatKeepsItsInvariants(t *testing.T) {
	const trials = 2500
	game := newScene(t, 60)
	sections, opened := split(save(game)), 0
	for seed := range uint64(trials) {
		r := rand.New(rand.NewPCG(seed, 1))
		damaged := join(sections[:len(sections)-r.IntN(2)]...) // with or without the exact section
		for range 1 + r.IntN(3) {
			at := &damaged[r.IntN(len(damaged))]
			*at = []byte{*at ^ 1<<r.IntN(8), byte(r.IntN(4)), 0xFF, 0x7F}[r.IntN(4)]
		}
		w := newWorld(t)
		w.OnFault = func(err error) { t.Fatalf("seed %d: %v", seed, err) }
		if open(w, damaged) == nil {
			opened++
			reconcile(w, game)
			w.Run(3)
		}
	}
	if opened < trials/10 || opened > trials*9/10 {
		t.Errorf("%d of %d were opened, so one outcome is hardly tested", opened, trials)
	}
}

// A number that is added to one of these types, and not to its list of stored fields, would be lost without a word.
func TestEveryFloatOfADefinitionAJointAndACharacterIsStored(t *testing.T) {
	var def edit.Def
	var j joint.Joint
	var ch character.Character
	settings, ofJoint, ofCharacter := settingFields(&def), jointFields(&j), characterFields(&ch)
	ofMotion, ofAbilities := motionFields(&def.BodyDef), abilityFields(&ch)
	stored := slices.Concat(settings[:], ofJoint[:], ofCharacter[:], ofMotion[:], ofAbilities[:], []*float64{&j.Stiffness, &j.Damping, &def.Strength})
	stored = append(stored, &j.Credit) // in the exact section
	var visit func(path string, v reflect.Value)
	visit = func(path string, v reflect.Value) {
		switch v.Kind() {
		case reflect.Struct:
			for i := range v.NumField() {
				if field := v.Type().Field(i); field.IsExported() {
					visit(path+"."+field.Name, v.Field(i))
				}
			}
		case reflect.Array:
			for i := range v.Len() {
				visit(fmt.Sprint(path, "[", i, "]"), v.Index(i))
			}
		case reflect.Float64:
			if !slices.Contains(stored, v.Addr().Interface().(*float64)) {
				t.Errorf("%s is not stored", path)
			}
		}
	}
	for _, root := range []any{&def, &j, &ch} {
		visit(fmt.Sprintf("%T", root), reflect.ValueOf(root).Elem())
	}
}
