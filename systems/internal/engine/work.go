package engine

// Counts of work that no result shows, so that tests can bound a cost without a clock.

// SeamWork returns how many contacts and shapes have ever been looked at in search of seams.
func (w *World) SeamWork() int { return w.narrow.SeamWork() }

// SensorTests returns how often the shapes of a sensor's contact have ever been tested against each other.
func (w *World) SensorTests() int { return w.narrow.SensorTests() }
