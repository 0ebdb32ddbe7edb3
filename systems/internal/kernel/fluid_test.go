//go:build !purego && (amd64 || arm64 || (wasm && go1.27))

package kernel

// The liquid's assembly kernels must give the bits of their plain twins.

import "testing"

func TestTheFluidKernelsAgree(t *testing.T) {
	const count = 3 * Lanes
	seen := cases{"pressed": 0, "free": 0}
	compareTwins(t, func(seed uint64, r *record) {
		source := seeded(seed)
		random := func(size float64) float32 { return float32(source.within(size)) }
		step := FluidStep{
			H: 1.0 / 300, Wrap: 512 * (3 << 22), InvReach: 0.87, Plateau: 0.887, Own: 0.42, InvReach2: 0.003, InvMass: 0.008, Shear: 30, Close: 0.9, Parting: 1e4,
			Stiffness: 1e5, LeastResponse: 0.7, Bulk: 3e-4, Lasting: 0.75, Relaxing: 0.05, Recovery: 0.003, Calming: 0.007, InvCalmSpeed2: 0.004,
		}
		var blocks [count / Lanes]FluidBlock
		var leeways [count / Lanes]FluidLeeway
		var neighbours [count / Lanes][12]FluidNeighbours
		motions, materials, pressures := make([]FluidMotion, count), make([]FluidMaterial, count), make([]FluidPressure, count)
		for i := range count {
			b, lane := &blocks[i/Lanes], i%Lanes
			m := FluidMotion{random(16) + float32(512*source.IntN(2)), random(16), random(200), random(200)}
			motions[i], materials[i] = m, FluidMaterial{Size: 8 + random(2), InvMass: 0.008 + random(0.004), Viscosity: 128 + random(100), Mass: 128}
			b.X[lane], b.Y[lane], b.OriginX[lane], b.OriginY[lane], b.VX[lane], b.VY[lane] = m.X, m.Y, m.X, m.Y, m.VX, m.VY
			b.Size[lane], b.InvDensity[lane], b.Viscosity[lane], b.Row[lane] = materials[i].Size, 0.5, materials[i].Viscosity, int32(i)
			b.Mass[lane] = 128 + random(50)
			b.AY[lane], b.WallX[lane], b.WallY[lane], leeways[i/Lanes].Distance[lane] = 980, random(0.1), random(0.1), 2*source.Float32()
			for k := range neighbours[0] {
				n := &neighbours[i/Lanes][k]
				n.Offset[lane], n.Weight[lane] = source.Uint32N(count)*FluidRowBytes, 0.003*float32(source.IntN(3))
			}
		}
		var nearness [1]FluidNearness
		var candidates FluidCandidates
		copy(candidates.X[:], blocks[0].X[:])
		copy(candidates.Y[:], blocks[0].Y[:])
		FluidNear(nearness[:], &candidates, &FluidCircle{random(8), random(8), 200, step.Wrap})
		r.keepBytes("mask", []byte{nearness[0].Near})
		seen.add("near", nearness[0].Near)
		for pass := range 2 {
			for k := range blocks {
				if pass == 0 {
					FluidDensity(neighbours[k][:], &blocks[k], motions, materials, &step)
				} else {
					FluidDensityAlike(neighbours[k][:], &blocks[k], motions, &step)
				}
			}
			FluidPressures(blocks[:], pressures, &step)
			for k := range blocks {
				FluidForce(neighbours[k][:], &blocks[k], pressures, &step)
			}
			keep(r, "block", blocks[:])
			keep(r, "pressure", pressures)
			FluidMove(blocks[:], leeways[:], motions, &step)
			keep(r, "moved block", blocks[:])
			keep(r, "motion", motions)
			for k := range leeways {
				keep(r, "leeway", leeways[k].Distance[:])
				r.keepBytes("mask", []byte{leeways[k].Spent})
				seen.add("spent", leeways[k].Spent)
			}
			for _, p := range pressures {
				seen[[]string{"free", "pressed"}[int(bit(p.Pressure > 0))]]++
			}
		}
	})
	seen.check(t)
}
