package tuning

// Parts.

// PartDepth is the most entities that may stand between a part and its body. Finding the
// body walks through them all, and a walk that goes on for longer has most likely met a cycle.
const PartDepth = 64
