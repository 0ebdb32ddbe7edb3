package catalog

// What a restore did to the entities.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Restored maps saved entities to those that now stand for them.
type Restored struct {
	// Created and Removed are in order of creation. The next restore uses their memory again.
	Created []Recreated
	Removed []donburi.Entity
	// Moved has each saved entity that another now stands for.
	Moved map[donburi.Entity]donburi.Entity

	entities *bridge.Entities
}

// Recreated has the fields of systems.Recreated.
type Recreated struct{ Saved, Now donburi.Entity }

func (r *Restored) note(saved, now donburi.Entity) {
	if saved == now {
		return
	}
	if r.Moved == nil {
		r.Moved = map[donburi.Entity]donburi.Entity{}
	}
	r.Moved[saved] = now
}

// Follow returns what stands for a saved entity, or else that entity itself.
func (r Restored) Follow(saved donburi.Entity) donburi.Entity {
	if now, moved := r.Moved[saved]; moved {
		return now
	}
	return saved
}

// Entity returns what stands for a saved entity, or donburi.Null.
func (r Restored) Entity(saved donburi.Entity) donburi.Entity {
	if now := r.Follow(saved); now != saved || r.entities != nil && r.entities.Alive(saved) {
		return now
	}
	return donburi.Null
}
