//go:build !amd64 || purego

package solver

func warmStart(bundles []bundle, bodies []Body) { warmStartPlain(bundles, bodies) }

func solve(bundles []bundle, bodies []Body, p *pass) { solvePlain(bundles, bodies, p) }

func weigh(bundles []bundle, bodies []Body) { weighPlain(bundles, bodies) }

func accelerate(bodies, before []Body, drives []Drive) { acceleratePlain(bodies, before, drives) }

func move(bodies, before []Body, drives []Drive, strayed []byte, h float32) {
	movePlain(bodies, before, drives, strayed, h)
}

func review(bundles []bundle, ledgers []ledger, marks []Marks, stances []Stance, t *limits) {
	reviewPlain(bundles, ledgers, marks, stances, t)
}

func conclude(bundles []bundle, marks []Marks, bodies []Body, t *limits) {
	concludePlain(bundles, marks, bodies, t)
}

func measurePins(bundles []pinBundle, stands []stand) { measurePinsPlain(bundles, stands) }

func warmPins(bundles []pinBundle, bodies []Body) { warmPinsPlain(bundles, bodies) }

func solvePins(bundles []pinBundle, bodies []Body, p *PinPass) { solvePinsPlain(bundles, bodies, p) }

func safeBundles(bundles []bundle, bodies []Body, f *floor) int {
	return safeBundlesPlain(bundles, bodies, f)
}
