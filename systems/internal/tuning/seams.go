package tuning

// Seams.

// SeamWalk is the number of a body's contacts from which the shapes next to one tile
// are found sooner by a search of the index than by a walk through those contacts.
const SeamWalk = 48
