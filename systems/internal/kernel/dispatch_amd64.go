//go:build !purego

package kernel

// Each function here calls the AVX2 kernel if the processor can run it, and otherwise its plain twin.

// useAVX2 reports whether the processor has AVX2 and the system saves its registers.
var useAVX2 = hasAVX2()

func hasAVX2() bool

//go:noescape
func warmStartAVX2(wides []wide, bodies []Body)

//go:noescape
func solveAVX2(wides []wide, bodies []Body, p *Pass)

//go:noescape
func effectiveMassesAVX2(wides []wide, bodies []Body)

func warmStart(wides []wide, bodies []Body) {
	if useAVX2 {
		warmStartAVX2(wides, bodies)
	} else {
		warmStartPlain(wides, bodies)
	}
}

// solve needs wide constraints of one colour, as it works on several at a time.
func solve(wides []wide, bodies []Body, p *Pass) {
	if useAVX2 {
		solveAVX2(wides, bodies, p)
	} else {
		solvePlain(wides, bodies, p)
	}
}

func effectiveMasses(wides []wide, bodies []Body) {
	if useAVX2 {
		effectiveMassesAVX2(wides, bodies)
	} else {
		effectiveMassesPlain(wides, bodies)
	}
}

//go:noescape
func accelerateAVX2(bodies, before []Body, drives []Drive, ids []int32)

//go:noescape
func moveAVX2(bodies, before []Body, drives []Drive, ids []int32, strayed []byte, h float32)

func accelerate(bodies, before []Body, drives []Drive, ids []int32) {
	if useAVX2 {
		accelerateAVX2(bodies, before, drives, ids)
	} else {
		acceleratePlain(bodies, before, drives, ids)
	}
}

func move(bodies, before []Body, drives []Drive, ids []int32, strayed []byte, h float32) {
	if useAVX2 {
		moveAVX2(bodies, before, drives, ids, strayed, h)
	} else {
		movePlain(bodies, before, drives, ids, strayed, h)
	}
}

//go:noescape
func reviewAVX2(wides []wide, caches []cache, marks []Marks, stances []Stance, t *Limits)

//go:noescape
func concludeAVX2(wides []wide, marks []Marks, bodies []Body, t *Limits)

func review(wides []wide, caches []cache, marks []Marks, stances []Stance, t *Limits) {
	if useAVX2 {
		reviewAVX2(wides, caches, marks, stances, t)
	} else {
		reviewPlain(wides, caches, marks, stances, t)
	}
}

func conclude(wides []wide, marks []Marks, bodies []Body, t *Limits) {
	if useAVX2 {
		concludeAVX2(wides, marks, bodies, t)
	} else {
		concludePlain(wides, marks, bodies, t)
	}
}

//go:noescape
func measureRevolutesAVX2(wides []wideRevolute, displacements []displacement)

func measureRevolutes(wides []wideRevolute, displacements []displacement) {
	if useAVX2 {
		measureRevolutesAVX2(wides, displacements)
	} else {
		measureRevolutesPlain(wides, displacements)
	}
}

//go:noescape
func warmStartRevolutesAVX2(wides []wideRevolute, bodies []Body)

func warmStartRevolutes(wides []wideRevolute, bodies []Body) {
	if useAVX2 {
		warmStartRevolutesAVX2(wides, bodies)
	} else {
		warmStartRevolutesPlain(wides, bodies)
	}
}

//go:noescape
func solveRevolutesAVX2(wides []wideRevolute, bodies []Body, p *RevolutePass)

func solveRevolutes(wides []wideRevolute, bodies []Body, p *RevolutePass) {
	if useAVX2 {
		solveRevolutesAVX2(wides, bodies, p)
	} else {
		solveRevolutesPlain(wides, bodies, p)
	}
}

//go:noescape
func countSafeAVX2(wides []wide, bodies []Body, f *Floor) int

func countSafe(wides []wide, bodies []Body, f *Floor) int {
	if useAVX2 {
		return countSafeAVX2(wides, bodies, f)
	}
	return countSafePlain(wides, bodies, f)
}
