package render

// What the inspector says about an entity.

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems"
)

// describe returns the lines of an entity's description.
func describe(entry *donburi.Entry) []string {
	lines := describeBody(entry)
	lines = append(lines, describeContacts(entry)...)
	lines = append(lines, describeJoints(entry)...)
	lines = append(lines, "", "components")
	for _, component := range entry.Archetype().ComponentTypes() {
		lines = append(lines, describeComponent(entry, component)...)
	}
	for i := range lines {
		lines[i] = shorten(lines[i], lineLength)
	}
	return lines
}

// label is what an entity is called.
func label(entity donburi.Entity) string {
	if entity == donburi.Null {
		return "the world" // as in a joint with only one body
	}
	return fmt.Sprintf("#%d", entity.Id())
}

// describeBody says what kind of body an entity is, and why it is awake.
func describeBody(entry *donburi.Entry) []string {
	world, entity := entry.World, entry.Entity()
	title := "entity " + label(entity)
	owner := systems.Owner(world, entity)
	if owner != entity {
		title += ", a part of " + label(owner)
	}
	body := systems.BodyOf(entry)
	lines := []string{title}
	if body.Mass > 0 {
		lines = append(lines, fmt.Sprintf("mass %s, inertia %s", number(body.Mass), number(body.Inertia)))
	}
	why := systems.WhyAwake(world, entity)
	switch {
	case why.Reason != systems.NotAwake:
		lines = append(lines, "awake: "+why.Reason.String())
	case body.Mass > 0 && systems.Asleep(world, entity):
		lines = append(lines, "asleep")
	default:
		lines = append(lines, "not moving")
	}
	if why.Cause != donburi.Null && why.Cause != owner {
		lines = append(lines, "  that is "+label(why.Cause))
	}
	if why.Island > 1 {
		lines = append(lines, fmt.Sprintf("  in an island of %d bodies", why.Island))
	}
	return lines
}

// mostListed is the number of contacts or joints that get a line each.
const mostListed = 12

// describeContacts lists what touches an entity, with the force of each.
func describeContacts(entry *donburi.Entry) []string {
	contacts := systems.Touching(entry.World, entry.Entity(), nil)
	var lines []string
	load := 0.0
	for _, contact := range contacts {
		load += contact.Force
		other := label(contact.B)
		if entry.World.Valid(contact.B) && entry.World.Entry(contact.B).HasComponent(components.TileMap) {
			other += fmt.Sprintf(" cell %d,%d", contact.Cell.Column, contact.Cell.Row)
		}
		if contact.Sensor {
			lines = append(lines, fmt.Sprintf("  %s overlaps (sensor)", other))
		} else {
			lines = append(lines, fmt.Sprintf("  %s force %s normal (%.2f, %.2f)", other, number(contact.Force), hundredths(contact.Normal.X), hundredths(contact.Normal.Y)))
		}
	}
	return section(fmt.Sprintf("contacts: %d, total force %s", len(contacts), number(load)), lines)
}

// hundredths rounds x, so that a tiny negative number is not printed as -0.00.
func hundredths(x float64) float64 { return math.Round(x*100)/100 + 0 }

// describeJoints lists the joints that hold an entity, with the load on each.
func describeJoints(entry *donburi.Entry) []string {
	var lines []string
	for holder := range donburi.NewQuery(filter.Contains(components.Joint)).Iter(entry.World) {
		joint := components.Joint.Get(holder)
		if joint == nil || joint.A != entry.Entity() && joint.B != entry.Entity() {
			continue
		}
		other, load := joint.A, fmt.Sprintf("force %s torque %s", number(joint.Force.Length()), number(joint.Torque))
		if other == entry.Entity() {
			other = joint.B
		}
		if joint.Broken {
			load = "broken"
		}
		lines = append(lines, fmt.Sprintf("  %s %s to %s %s", label(holder.Entity()), kindOf(joint), label(other), load))
	}
	if lines == nil {
		return nil
	}
	return section(fmt.Sprintf("joints: %d", len(lines)), lines)
}

func kindOf(joint *components.JointData) string {
	names := [...]string{
		components.HingeJoint: "hinge", components.SliderJoint: "slider", components.DistanceJoint: "distance", components.WeldJoint: "weld",
		components.WheelJoint: "wheel", components.TargetJoint: "target", components.GearJoint: "gear", components.PulleyJoint: "pulley",
		components.RatchetJoint: "ratchet", components.MotorJoint: "motor",
	}
	if int(joint.Kind) < len(names) {
		return names[joint.Kind]
	}
	return "joint"
}

func section(heading string, lines []string) []string {
	if extra := len(lines) - mostListed; extra > 0 {
		lines = append(lines[:mostListed], fmt.Sprintf("  and %d more", extra))
	}
	return append([]string{"", heading}, lines...)
}
