package ecsstore

import (
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
)

// altered is a world whose storage looks as another version of donburi might show it.
type altered struct {
	donburi.World
	alter func(*donburi.StorageAccessor)
}

func (a altered) StorageAccessor() donburi.StorageAccessor {
	storage := a.World.StorageAccessor()
	a.alter(&storage)
	return storage
}

func TestTheVersionInUsePasses(t *testing.T) {
	if errUnsuitable != nil {
		t.Fatal(errUnsuitable)
	}
}

func TestAStorageThatBehavesOtherwiseIsRefusedWithAdvice(t *testing.T) {
	for want, alter := range map[string]func(*donburi.StorageAccessor){
		"lacks one that is in use": func(s *donburi.StorageAccessor) { s.Archetypes = nil },
		"using its storage panics": func(s *donburi.StorageAccessor) { s.Components = donburi.NewWorld().StorageAccessor().Components },
		"not in the order of its entities": func(s *donburi.StorageAccessor) {
			if last := s.Archetypes[len(s.Archetypes)-1]; last.Count() > 1 {
				slices.Reverse(last.Entities())
			}
		},
	} {
		err := check(altered{donburi.NewWorld(), alter})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "go get github.com/yohamta/donburi@") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
