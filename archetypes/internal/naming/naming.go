// Package naming finds the words in the names of layers, objects and values, from
// which the readers of Tiled and LDtk take their defaults.
package naming

import (
	"slices"
	"strings"
	"unicode"
)

// Words that give a layer or an object its role, each also in the plural.
const (
	Solid   = "collision collider collide solid"
	Ground  = Solid + " ground floor wall ceiling platform slope ramp terrain obstacle"
	Scenery = "background decoration decor deco"
	Trigger = "trigger sensor"
	Sensor  = Trigger + " zone spawn"
	Zone    = Sensor + " path route"
	Denial  = "no non not"
)

// Words holds the words of some names, in lower case.
type Words []string

// Of returns the words of the names. "LeftWall_2" has left and wall, and "FGCollision" has fg and collision.
func Of(names ...string) Words {
	var words Words
	for _, letters := range split(strings.Join(names, " ")) {
		words = words.add(letters)
	}
	return words
}

// Head returns the word of a name that says what the thing is: the last, unless that only
// means "a place". A "SecretWall" is a wall, a "WallTorch" is not, and a "WaterZone" is water.
func Head(name string) Words {
	for _, letters := range slices.Backward(split(name)) {
		if words := Words(nil).add(letters); !words.Has("zone area region volume") {
			return words
		}
	}
	return nil
}

// split cuts a name at all that is not a letter, and at each capital that follows a small letter.
func split(name string) [][]rune {
	var parts [][]rune
	for run := range strings.FieldsFuncSeq(name, func(letter rune) bool { return !unicode.IsLetter(letter) }) {
		letters := []rune(run)
		start := 0
		for i := 1; i <= len(letters); i++ {
			if i == len(letters) || unicode.IsUpper(letters[i]) && unicode.IsLower(letters[i-1]) {
				parts = append(parts, letters[start:i])
				start = i
			}
		}
	}
	return parts
}

// add adds a word that has no capital after a small letter. Where it begins with several
// capitals, the last of them may end an abbreviation (BGwall) or begin a word (BGWall).
func (w Words) add(letters []rune) Words {
	lower := func(part []rune) string { return strings.ToLower(string(part)) }
	w = append(w, lower(letters))
	if small := slices.IndexFunc(letters, unicode.IsLower); small > 1 {
		w = append(w, lower(letters[:small-1]), lower(letters[small-1:]), lower(letters[:small]), lower(letters[small:]))
	}
	// These are part of no other word, so they count even in "fgcollision".
	for _, word := range [...]string{"collision", "collider"} {
		if before, _, found := strings.Cut(lower(letters), word); found {
			w = append(w, before, word)
		}
	}
	return w
}

// Has reports whether w has one of the words in a list, which is separated by spaces.
func (w Words) Has(list string) bool {
	for wanted := range strings.FieldsSeq(list) {
		if slices.ContainsFunc(w, func(word string) bool { return word == wanted || strings.TrimSuffix(word, "s") == wanted }) {
			return true
		}
	}
	return false
}

// SaySolid reports whether the words make everything in a layer collide.
func (w Words) SaySolid() bool { return w.Has(Solid) && !w.Has(Denial) }

// SayScenery reports whether the words make a layer decoration, as "background" and "non-solid" do.
func (w Words) SayScenery() bool { return !w.SaySolid() && (w.Has(Solid) || w.Has(Scenery)) }

// Key returns what is left of a property's name for comparing.
func Key(name string) string {
	return strings.Map(func(letter rune) rune {
		if letter == '_' || letter == '-' || unicode.IsSpace(letter) {
			return -1
		}
		return unicode.ToLower(letter)
	}, name)
}

// Find returns the key of table that is the first of the names to be there, in any letter
// case. An exact match wins.
func Find[T any](table map[string]T, names ...string) (key string, found bool) {
	for _, name := range names {
		if name == "" {
			continue
		}
		if _, exact := table[name]; exact {
			return name, true
		}
		for candidate := range table {
			if strings.EqualFold(candidate, name) && (!found || candidate < key) {
				key, found = candidate, true
			}
		}
		if found {
			break
		}
	}
	return key, found
}
