package tuning

// Articulations: trees of hinges that are attached to nothing, such as rag dolls and loose chains.
const (
	// Iteration converges in a few passes if hinged bodies differ in mass by at most ArticulationMassRatio, none has more than
	// ArticulationDegree joints, and none's mass times its arm squared is more than ArticulationLeverage times its inertia.
	// For a rod that is hinged at its end, that figure is 3.
	ArticulationMassRatio = 12
	ArticulationDegree    = 6
	ArticulationLeverage  = 16
	// Those of up to ShortArticulation joints are all iterated while they have ManyArticulatedJoints moving joints between
	// them, where the direct solver would take about a millisecond. A longer one may whip, which iteration does not hold.
	ShortArticulation     = 24
	ManyArticulatedJoints = 160
	// One whose bodies have HeapContacts resting contacts is in a heap, until it has fewer than FreeContacts.
	// There the direct solver would spend its time on finding which of those hold.
	HeapContacts = 32
	FreeContacts = 4
	// One is solved directly once a joint is open by ArticulationStrain of its longer arm, from where iteration
	// would add energy. That lasts until it lies free, and its loads would open none by more than ArticulationRelief.
	ArticulationStrain = 1
	ArticulationRelief = 0.05
	// BlockJoints is how many of their joints a worker takes at a time. So many stay in the cache from one kernel to the next.
	BlockJoints = 256
)
