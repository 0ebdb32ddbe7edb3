//go:build !amd64 || purego

package kernel

// Without the assembly, each function calls the plain kernel.

func warmStart(wides []wide, bodies []Body) { warmStartPlain(wides, bodies) }

func solve(wides []wide, bodies []Body, p *Pass) { solvePlain(wides, bodies, p) }

func effectiveMasses(wides []wide, bodies []Body) { effectiveMassesPlain(wides, bodies) }

func accelerate(bodies, before []Body, drives []Drive, ids []int32) {
	acceleratePlain(bodies, before, drives, ids)
}

func move(bodies, before []Body, drives []Drive, ids []int32, strayed []byte, h float32) {
	movePlain(bodies, before, drives, ids, strayed, h)
}

func review(wides []wide, caches []cache, marks []Marks, stances []Stance, t *Limits) {
	reviewPlain(wides, caches, marks, stances, t)
}

func conclude(wides []wide, marks []Marks, bodies []Body, t *Limits) {
	concludePlain(wides, marks, bodies, t)
}

func measureRevolutes(wides []wideRevolute, displacements []displacement) {
	measureRevolutesPlain(wides, displacements)
}

func warmStartRevolutes(wides []wideRevolute, bodies []Body) { warmStartRevolutesPlain(wides, bodies) }

func solveRevolutes(wides []wideRevolute, bodies []Body, p *RevolutePass) {
	solveRevolutesPlain(wides, bodies, p)
}

func countSafe(wides []wide, bodies []Body, f *Floor) int {
	return countSafePlain(wides, bodies, f)
}
