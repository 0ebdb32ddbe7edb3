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
