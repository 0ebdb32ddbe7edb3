package engine

// What the features do as a tick ends.

// finishFeatures comes once the solver has set every State, and before the events and sleep.
func (w *World) finishFeatures() {
	w.Loads.Run()
	w.narrow.ForgetDecisions()
	w.Floor.EndTick()
	w.restraints.Finish()
	w.Characters.EndTick()
	if len(w.Characters.Rows) > 0 { // a controller may have moved its body
		w.restraints.Enforce()
	}
}
