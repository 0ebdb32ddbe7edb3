//go:build !purego

package solver

// Choosing the AVX2 kernels at run time.

// wideLanes reports whether the processor has AVX2 and the system saves its registers.
var wideLanes = hasAVX2()

func hasAVX2() bool

//go:noescape
func warmStartAVX2(bundles []bundle, bodies []Body)

//go:noescape
func solveAVX2(bundles []bundle, bodies []Body, p *pass)

//go:noescape
func weighAVX2(bundles []bundle, bodies []Body)

func warmStart(bundles []bundle, bodies []Body) {
	if wideLanes {
		warmStartAVX2(bundles, bodies)
	} else {
		warmStartPlain(bundles, bodies)
	}
}

// solve takes bundles of one colour.
func solve(bundles []bundle, bodies []Body, p *pass) {
	if wideLanes {
		solveAVX2(bundles, bodies, p)
	} else {
		solvePlain(bundles, bodies, p)
	}
}

func weigh(bundles []bundle, bodies []Body) {
	if wideLanes {
		weighAVX2(bundles, bodies)
	} else {
		weighPlain(bundles, bodies)
	}
}

//go:noescape
func accelerateAVX2(bodies, before []Body, drives []Drive)

//go:noescape
func moveAVX2(bodies, before []Body, drives []Drive, strayed []byte, h float32)

func accelerate(bodies, before []Body, drives []Drive) {
	if wideLanes {
		accelerateAVX2(bodies, before, drives)
	} else {
		acceleratePlain(bodies, before, drives)
	}
}

func move(bodies, before []Body, drives []Drive, strayed []byte, h float32) {
	if wideLanes {
		moveAVX2(bodies, before, drives, strayed, h)
	} else {
		movePlain(bodies, before, drives, strayed, h)
	}
}

//go:noescape
func reviewAVX2(bundles []bundle, ledgers []ledger, marks []Marks, stances []Stance, t *limits)

//go:noescape
func concludeAVX2(bundles []bundle, marks []Marks, bodies []Body, t *limits)

func review(bundles []bundle, ledgers []ledger, marks []Marks, stances []Stance, t *limits) {
	if wideLanes {
		reviewAVX2(bundles, ledgers, marks, stances, t)
	} else {
		reviewPlain(bundles, ledgers, marks, stances, t)
	}
}

func conclude(bundles []bundle, marks []Marks, bodies []Body, t *limits) {
	if wideLanes {
		concludeAVX2(bundles, marks, bodies, t)
	} else {
		concludePlain(bundles, marks, bodies, t)
	}
}

//go:noescape
func measurePinsAVX2(bundles []pinBundle, stands []stand)

func measurePins(bundles []pinBundle, stands []stand) {
	if wideLanes {
		measurePinsAVX2(bundles, stands)
	} else {
		measurePinsPlain(bundles, stands)
	}
}

//go:noescape
func warmPinsAVX2(bundles []pinBundle, bodies []Body)

func warmPins(bundles []pinBundle, bodies []Body) {
	if wideLanes {
		warmPinsAVX2(bundles, bodies)
	} else {
		warmPinsPlain(bundles, bodies)
	}
}

//go:noescape
func solvePinsAVX2(bundles []pinBundle, bodies []Body, p *PinPass)

func solvePins(bundles []pinBundle, bodies []Body, p *PinPass) {
	if wideLanes {
		solvePinsAVX2(bundles, bodies, p)
	} else {
		solvePinsPlain(bundles, bodies, p)
	}
}

//go:noescape
func safeBundlesAVX2(bundles []bundle, bodies []Body, f *floor) int

func safeBundles(bundles []bundle, bodies []Body, f *floor) int {
	if wideLanes {
		return safeBundlesAVX2(bundles, bodies, f)
	}
	return safeBundlesPlain(bundles, bodies, f)
}
