package engine

// What the features do as a tick ends.

// finishFeatures comes once the solver has set every State, and before the events and sleep.
func (w *World) finishFeatures() {
	w.Characters.EndTick()
}
