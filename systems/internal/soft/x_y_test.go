package soft_test

import (
"time"
	"fmt"
	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/soft"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
	"math"
	"os"
	"strings"
	"testing"
)

type named struct {
	n string
	s physics.Shape
}

func zoo() (r []named) {
	for _, z := range zoo0() {
		if w := os.Getenv("Z"); w == "" || strings.Contains(","+w+",", ","+z.n+",") {
			r = append(r, z)
		}
	}
	return
}
func zoo0() []named {
	m := func(s physics.Shape, err error) physics.Shape {
		if err != nil {
			panic(err)
		}
		return s
	}
	var star []physics.Vec2
	for i := range 10 {
		star = append(star, v(50-30*float64(i%2), 0).Rotate(float64(i)*math.Pi/5))
	}
	ring, _ := physics.Subtract(physics.Circle(50), physics.Circle(30))
	return []named{{"c6", physics.Circle(6)}, {"c24", physics.Circle(24)}, {"c150", physics.Circle(150)}, {"b12", physics.Box(12, 12)}, {"b48", physics.Box(48, 48)}, {"plank", physics.Box(200, 10)}, {"caps", physics.Capsule(20, 70)},
		{"tri", m(physics.Polygon(v(-30, 0), v(30, 0), v(0, 50)))}, {"star", m(physics.Outline(star...))}, {"L", m(physics.Outline(v(0, 0), v(20, 0), v(20, 40), v(60, 40), v(60, 60), v(0, 60)))}, {"ring", ring[0]}}
}
func TestXDrop(t *testing.T) {
	for _, z := range zoo() {
		fmt.Printf("%-6s", z.n)
		for _, c := range [][3]float64{{60, 0, 300}, {20, 0, 1000}, {240, 0, 300}, {60, 3, 300}, {60, 50, 300}} {
			s := rated(t, c[0])
			b := z.s.Bounds(physics.Pose{})
			e := archetypes.Soft(z.s, archetypes.Elasticity(c[1], 0), archetypes.Set(components.Rotation, 0.1)).Spawn(s.World, 0, -b.Max.Y-c[2])
			systems.Refresh(s.World)
			a0 := s.shape(e).Area()
			worst, deep, inv := 0.0, 0.0, 0
			s.run(2, func() {
				worst = max(worst, math.Abs(s.shape(e).Area()/a0-1))
				deep = max(deep, s.bounds(e).Max.Y)
				inv = max(inv, s.inverted(e))
			})
			fmt.Printf("| a%4.1f/%4.1f d%.1f i%d/%d t%4.1f ", 100*worst, 100*(a0/z.s.Area()-1), deep, inv, s.inverted(e), 2+s.until(8, e))
		}
		fmt.Println()
	}
}
func TestXPress(t *testing.T) {
	for _, z := range zoo() {
		fmt.Printf("%-6s", z.n)
		for _, c := range [][3]float64{{60, 0.45, 100}, {60, 0.3, 100}, {60, 0.15, 200}, {30, 0, 600}, {60, 9, 0}} {
			s := rated(t, c[0])
			b := z.s.Bounds(physics.Pose{})
			h := b.Size().Y
			e := archetypes.Soft(z.s).Spawn(s.World, 0, -b.Max.Y)
			systems.Refresh(s.World)
			a0 := s.shape(e).Area()
			m := s.shape(e)
			rest := append([]physics.Vec2{}, m.Points...)
			var p *donburi.Entry
			if c[2] == 0 {
				p = archetypes.Body(physics.Box(3000, 100), mass(1000*a0)).Spawn(s.World, 0, -h-150)
				s.run(1.5)
			} else {
				T := math.Ceil(h*(1-c[1])/c[2]*c[0]+1) / c[0]
				p = archetypes.Platform(physics.Box(6000, 100), moving(0, c[2])).Spawn(s.World, 0, -50-c[1]*h-c[2]*T)
				s.run(T)
				components.Velocity.SetValue(p, v(0, 0))
				s.run(0.5)
			}
			a1 := s.shape(e).Area() / a0
			h1 := s.bounds(e).Size().Y / h
			if c[2] == 0 {
				s.Remove(p.Entity())
			} else {
				components.Velocity.SetValue(p, v(0, -400))
			}
			top := 0.0
			s.run(2, func() { top = max(top, velocity(e).Length()) })
			worst := 0.0
			m = s.shape(e)
			for i := range rest {
				j := (i + len(rest)/3) % len(rest)
				worst = max(worst, math.Abs(m.Points[i].Distance(m.Points[j])-rest[i].Distance(rest[j]))/b.Size().Length())
			}
			fmt.Printf("| a%.2f h%.2f>a%.2f i%d e%.2f y%4.0f v%4.0f", a1, h1, m.Area()/a0, s.inverted(e), worst, position(e).Y, top)
		}
		fmt.Println()
	}
}
func TestXStack2(t *testing.T) {
	for _, c := range []struct {
		sh        physics.Shape
		rate, gap float64
	}{{physics.Box(40, 40), 20, 0}, {physics.Box(40, 40), 144, 10}, {physics.Box(16, 16), 60, 1}, {physics.Box(100, 100), 60, 4}, {physics.RoundedBox(60, 40, 8), 30, 2}, {physics.Circle(24), 60, 1}, {physics.Capsule(80, 30), 60, 1}} {
		s := rated(t, c.rate)
		var l []*donburi.Entry
		h := c.sh.Bounds(physics.Pose{}).Size().Y
		for i := range 10 {
			l = append(l, archetypes.Soft(c.sh).Spawn(s.World, 0, -(h+c.gap)*(float64(i)+0.5)))
		}
		fmt.Println(c, s.until(7, l...), position(l[9]), -9.5*h)
	}
}
func TestXDamage(t *testing.T) {
	for _, z := range zoo() {
		fmt.Printf("%-6s", z.n)
		for _, c := range [][3]float64{{60, 0.2, 1200}, {144, 0.05, 600}} {
			s := rated(t, c[0])
			b := z.s.Bounds(physics.Pose{})
			e := archetypes.Soft(z.s, archetypes.Yield(c[1]), moving(0, c[2])).Spawn(s.World, 0, -b.Max.Y-5)
			T := s.until(5, e)
			fmt.Printf("| t%4.1f h%.2f a%.2f i%d ", T, s.bounds(e).Size().Y/b.Size().Y, s.shape(e).Area()/z.s.Area(), s.inverted(e))
		}
		for _, c := range [][3]float64{{60, 0.5, 1500}, {20, 0.3, 1500}, {240, 0.3, 1500}} {
			s := rated(t, c[0])
			b := z.s.Bounds(physics.Pose{})
			e := archetypes.Soft(z.s, archetypes.Tear(c[1]), moving(0, c[2])).Spawn(s.World, 0, -b.Max.Y-5)
			T := s.until(5, e)
			fmt.Printf("| t%4.1f p%2d a%.2f i%d ", T, s.shape(e).Pieces, s.shape(e).Area()/z.s.Area(), s.inverted(e))
		}
		fmt.Println()
	}
}
func TestXHero(t *testing.T) {
	for _, z := range []named{{"b48", physics.Box(48, 48)}, {"c24", physics.Circle(24)}, {"c60", physics.Circle(60)}, {"mat", physics.Box(200, 30)}, {"b24", physics.Box(24, 24)}} {
		fmt.Printf("%-6s", z.n)
		for _, c := range [][4]float64{{60, 0, 1, 980}, {30, 0, 1, 1800}, {144, 0, 1, 1800}, {60, 4, 1, 980}, {60, 0, 20, 980}} {
			s := newScene(t, systems.Config{TickRate: c[0], Gravity: v(0, c[3])})
			s.wall(4000, 100, 0, 50)
			b := z.s.Bounds(physics.Pose{})
			e := archetypes.Soft(z.s, archetypes.Elasticity(c[1], 0)).Spawn(s.World, 0, -b.Max.Y)
			h := archetypes.Player(physics.Box(12, 24), mass(288*c[2])).Spawn(s.World, 0, -b.Size().Y-50)
			s.run(1)
			air := 0
			st := components.Character.Get(h)
			s.run(2, func() {
				if !st.Grounded || st.Ground != e.Entity() {
					air++
				}
			})
			T := 3 + s.until(4, e, h)
			fmt.Printf("| air%3d t%4.1f x%5.1f y%5.1f ", air, T, position(h).X, position(h).Y+12+b.Size().Y)
		}
		fmt.Println()
	}
}
func TestXCord(t *testing.T) {
	for _, L := range []float64{30, 300, 2000} {
		fmt.Printf("%-5g", L)
		for _, c := range [][4]float64{{60, 100, 0, 980}, {10, 100, 1.57, 980}, {240, 100, 1.57, 980}, {60, 100, 3, 1800}, {60, 100, 1.57, 7200}, {60, 1e4, 1.57, 980}} {
			s := newScene(t, systems.Config{TickRate: c[0], Gravity: v(0, c[3])})
			at := v(0, L).Rotate(c[2])
			load := archetypes.Rigid(physics.Box(20, 20), mass(c[1]*4*L)).Spawn(s.World, at.X, at.Y)
			cord := archetypes.Cord(donburi.Null, load.Entity(), v(0, 0), at.Scale(1-10/L)).Spawn(s.World)
			w, far := 0.0, 0.0
			s.run(3, func() { w = max(w, s.length(cord)/(L-10)-1); far = max(far, position(load).Length()/(L+4.2)-1) })
			fmt.Printf("| %5.2f%% %5.2f%% ", 100*w, 100*far)
		}
		fmt.Println()
	}
	for _, p := range []named{{"c12", physics.Circle(12)}, {"b20", physics.Box(20, 20)}, {"c2", physics.Circle(2)}, {"seg", physics.Segment(v(-10, 0), v(10, 0))}} {
		fmt.Printf("%-5s", p.n)
		for _, c := range [][3]float64{{60, 100, 0}, {20, 100, 0}, {144, 1, 0}, {60, 100, -150}, {60, 10, -600}} {
			s := newScene(t, systems.Config{TickRate: c[0], Gravity: v(0, 980)})
			post := archetypes.Ground(p.s).Spawn(s.World, 0, 220)
			cord, load := s.hang(v(300, 0), c[1], 0)
			d := components.Cord.Get(cord)
			deep, w, top := -9.0, 0.0, 0.0
			tt := 0.0
			s.run(4, func() {
				tt += 1 / c[0]
				if tt > 2 {
					d.Length = max(d.Length+c[2]/c[0], 100)
				}
				deep = max(deep, s.depthIn(cord, post))
				w = max(w, s.length(cord)/d.Length-1)
				top = max(top, velocity(load).Length())
			})
			fmt.Printf("| d%4.1f s%5.1f%% v%4.0f t%4.1f", deep, 100*w, top, 4+s.until(6, cord, load))
		}
		fmt.Println()
	}
}

func TestXWhy(t *testing.T) {
	for _, z := range zoo() {
		s := rated(t, env("R", 60))
		b := z.s.Bounds(physics.Pose{})
		e := archetypes.Soft(z.s, archetypes.Elasticity(env("F", 0), 0), archetypes.Yield(env("Y", 0)), archetypes.Tear(env("TE", 0)), moving(0, env("V", 0)), archetypes.Set(components.Rotation, env("A", 0))).Spawn(s.World, 0, -b.Max.Y-env("H", 5))
		s.run(env("W", 4))
		fmt.Println(z.n)
		for range 6 {
			s.run(0.05)
			s.dump(e)
			d := soft.Find(bridge.Of(s.World), e.Entity())
			k := 0
			for i := range d.Nodes {
				if d.Nodes[i].Velocity.Length() > d.Nodes[k].Velocity.Length() {
					k = i
				}
			}
			fmt.Printf("%v %v p%d node %d %.2f %.2f m%.3f\n", d.Folded, d.Crushed, d.Pieces(), k, d.Nodes[k].Position, d.Nodes[k].Velocity, d.Nodes[k].Mass/d.Mass)
		}
	}
}

func TestXJerk(t *testing.T) {
	for _, L := range []float64{100, 300, 900} {
		for _, g := range []float64{980, 1800} {
			fmt.Printf("%-5g", L)
			for _, a := range []float64{1.8, 2.2, 2.6, 2.9, 3, 3.1, 3.14} {
				s := newScene(t, systems.Config{Gravity: v(0, g)})
				at := v(0, L).Rotate(a)
				load := archetypes.Rigid(physics.Circle(10), mass(100*4*L)).Spawn(s.World, at.X, at.Y)
				cord := archetypes.Cord(donburi.Null, load.Entity(), v(0, 0), at).Spawn(s.World)
				w, far := 0.0, 0.0
				s.run(3, func() { w = max(w, s.length(cord)/L-1); far = max(far, position(load).Length()/L-1) })
				fmt.Printf("| %5.2f %5.2f ", 100*w, 100*far)
			}
			fmt.Println()
		}
	}
}
func (s *scene) span(cord *donburi.Entry, p physics.Vec2) (sum float64) {
	pts := s.shape(cord).Points
	for i := 1; i < len(pts); i++ {
		sum += pts[i-1].Sub(p).AngleTo(pts[i].Sub(p))
	}
	return
}
func TestXHard(t *testing.T) {
	posts := []named{{"c12", physics.Circle(12)}, {"b20", physics.Box(20, 20)}, {"c1", physics.Circle(1)}, {"seg", physics.Segment(v(0, -10), v(0, 10))}}
	for kind := range 6 {
		if k := env("K", -1); k >= 0 && int(k) != kind {
			continue
		}
		fmt.Println("kind", kind)
		for _, p := range posts {
			fmt.Printf("%-5s", p.n)
			for _, c := range [][2]float64{{60, 200}, {30, 1500}, {144, 6000}} {
				s := newScene(t, systems.Config{TickRate: c[0]})
				var cord, post *donburi.Entry
				each := func() {}
				T := 300 / c[1]
				switch kind {
				case 0: // a platform ploughs a cord with fixed ends
					cord = archetypes.Cord(donburi.Null, donburi.Null, v(-100, 0), v(100, 0)).Spawn(s.World)
					post = archetypes.Platform(p.s, moving(0, c[1])).Spawn(s.World, 3, -30)
				case 1: // reeled against a post
					post = archetypes.Ground(p.s).Spawn(s.World, 3, 100)
					cord = archetypes.Cord(donburi.Null, donburi.Null, v(-100, 0), v(100, 0)).WithRoute(v(0, 140)).Spawn(s.World)
					each = func() { d := components.Cord.Get(cord); d.Length = max(d.Length-c[1]/c[0], 40) }
					T = max(T, 0.6)
				case 2: // heavy body
					cord = archetypes.Cord(donburi.Null, donburi.Null, v(-100, 0), v(100, 0)).WithLength(220).Spawn(s.World)
					post = archetypes.Rigid(p.s, mass(880*1e3), moving(0, c[1])).Spawn(s.World, 3, -30)
				case 3: // anchors dragged past a post
					post = archetypes.Ground(p.s).Spawn(s.World, 3, 40)
					cord = archetypes.Cord(donburi.Null, donburi.Null, v(-100, 0), v(100, 0)).Spawn(s.World)
					each = func() { d := components.Cord.Get(cord); d.A.Anchor.Y += c[1] / c[0]; d.B.Anchor.Y += c[1] / c[0] }
				case 4: // light dynamic body between cord and floor
					s.wall(60, 20, 0, 60)
					post = archetypes.Rigid(p.s, mass(20)).Spawn(s.World, 3, 36)
					a, b := archetypes.Rigid(physics.Circle(5), mass(4e4), moving(0, c[1])).Spawn(s.World, -100, 0), archetypes.Rigid(physics.Circle(5), mass(4e4), moving(0, c[1])).Spawn(s.World, 100, 0)
					cord = archetypes.Cord(a.Entity(), b.Entity(), position(a), position(b)).Spawn(s.World)
				case 5: // 100 times its mass
					cord = archetypes.Cord(donburi.Null, donburi.Null, v(-100, 0), v(100, 0)).WithLength(220).Spawn(s.World)
					post = archetypes.Rigid(p.s, mass(880*1e2), moving(0, c[1])).Spawn(s.World, 3, -30)
				}
				systems.Refresh(s.World)
				last := s.span(cord, position(post))
				jump, deep, w, top := 0.0, -9.0, 0.0, 0.0
				s.run(T+2/c[0], func() {
					now := s.span(cord, position(post))
					jump = max(jump, math.Abs(now-last))
					last = now
					deep = max(deep, s.depthIn(cord, post))
					w = max(w, s.length(cord)/components.Cord.Get(cord).Length)
					top = max(top, soft.Find(bridge.Of(s.World), cord.Entity()).Speed(v(0, 0)))
					each()
				})
				fmt.Printf("| j%4.1f d%5.1f s%5.2f v%6.0f y%5.0f", jump, deep, w, top, position(post).Y)
			}
			fmt.Println()
		}
	}
}

func TestXBlow(t *testing.T) {
	s := newScene(t, systems.Config{TickRate: env("R", 60)})
	V := env("V", 200)
	s.wall(60, 20, 0, 60)
	post := archetypes.Rigid(physics.Circle(12), mass(20)).Spawn(s.World, 3, 36)
	a, b := archetypes.Rigid(physics.Circle(5), mass(4e4), moving(0, V)).Spawn(s.World, -100, 0), archetypes.Rigid(physics.Circle(5), mass(4e4), moving(0, V)).Spawn(s.World, 100, 0)
	cord := archetypes.Cord(a.Entity(), b.Entity(), position(a), position(b)).Spawn(s.World)
	var l []string
	n := 0
	s.run(1.5, func() {
		b := soft.Find(bridge.Of(s.World), cord.Entity())
		if velocity(post).Length() > V*20 {
			n++
		}
		if n < 3 {
			l = append(l, fmt.Sprintf("%.1f %.0f w%.1f s%.3f v%.0f loads %d T%.2g\n", position(post), velocity(post), components.AngularVelocity.GetValue(post), s.length(cord)/200, b.Speed(v(0, 0)), len(b.Loads), b.Links[0].Tension))
		}
	})
	fmt.Println(l[max(0, len(l)-8):])
}
func TestXBusy(t *testing.T) {
	s, _ := busy(t)
	for range 10 {
		s.run(0.2)
		components.Soft.Each(s.World, func(e *donburi.Entry) { s.dump(e) })
		fmt.Println(s.count(systems.Broke))
	}
}
func TestXB2(t *testing.T) {
	s, _ := busy(t)
	for range 6 {
		s.run(0.3)
		components.Soft.Each(s.World, func(e *donburi.Entry) {
			b := soft.Find(bridge.Of(s.World), e.Entity())
			if b.Bounds.Contains(v(0, -5)) {
				fmt.Println(b.Bounds, b.Nearest(v(0, -5)), b.Contains(v(0, -5)))
			}
		})
		fmt.Println(systems.OverlapPoint(s.World, v(0, -5), systems.Filter{}, nil))
	}
}
func TestXB3(t *testing.T) {
	s, play := busy(t)
	for n := range 90 {
		play(s, n)
		s.run(tick)
		if n > 30 && n%4 == 0 {
			components.Soft.Each(s.World, func(e *donburi.Entry) {
				if e.Entity().Id() > 4 && e.Entity().Id() != 7 {
					s.dump(e)
				}
			})
			fmt.Println()
		}
	}
}
func TestXHang(t *testing.T) {
	for _, kind := range []string{"cord", "pin"} {
		for _, m := range []float64{10, 20, 100} {
			s := falling(t)
			j := archetypes.Soft(physics.Box(30, 60)).Spawn(s.World, 0, 30)
			archetypes.Pin(j.Entity(), donburi.Null, v(0, 0)).Spawn(s.World)
			var w *donburi.Entry
			if kind == "cord" {
				w = archetypes.Rigid(physics.Circle(8), mass(1800*m)).Spawn(s.World, 0, 140)
				archetypes.Cord(j.Entity(), w.Entity(), v(0, 60), v(0, 132)).Spawn(s.World)
			} else {
				w = archetypes.Rigid(physics.Circle(8), mass(1800*m)).Spawn(s.World, 0, 68)
				archetypes.Pin(j.Entity(), w.Entity(), v(0, 60)).Spawn(s.World)
			}
			y0 := position(w).Y
			E, fo, cr, low := -1e9, 0, 0, 0.0
			s.run(1)
			s.run(3, func() {
				b := soft.Find(bridge.Of(s.World), j.Entity())
				if b.Folded {
					fo++
				}
				if b.Crushed {
					cr++
				}
				low = max(low, position(w).Y-y0)
				E = max(E, y0-position(w).Y+velocity(w).LengthSquared()/2/980)
			})
			fmt.Printf("| E%6.0f low%4.0f f%3d c%3d", E, low, fo, cr)
		}
	}
	fmt.Println()
}
func TestXAudit(t *testing.T) {
	for _, w := range strings.Split(os.Getenv("SEEDS"), ",") {
		var seed uint64
		fmt.Sscan(w, &seed)
		s, bs := jumble(t, seed)
		fmt.Printf("seed %d %gHz pins %d:", seed, systems.Settings(s.World).TickRate, donburi.NewQuery(filter.Contains(components.Pin)).Count(s.World))
		for _, e := range bs {
			if e.HasComponent(components.Soft) {
				d := components.Soft.Get(e)
				fmt.Printf(" S(a%.0f f%.0f y%g t%g", d.Shape.Area(), d.Frequency, d.Yield, d.Tear)
			} else if e.HasComponent(components.Cord) {
				fmt.Printf(" C(%d", components.Cord.Get(e).A.To.Id())
			} else {
				fmt.Print(" R(")
			}
			fmt.Printf(" m%.0f)", systems.BodyOf(e).Mass)
		}
		fmt.Println()
		E0 := s.energy(bs)
		var l []string
		over := 0
		s.run(1.5, func() {
			if over >= 2 {
				return
			}
			line := ""
			for i, e := range bs {
				line += fmt.Sprintf(" %.2f", s.energy(bs[i:i+1])/E0)
				if b := soft.Find(bridge.Of(s.World), e.Entity()); b != nil {
					line += fmt.Sprintf("[p%d l%d", b.Pieces(), len(b.Loads))
					if b.Folded {
						line += "F"
					}
					if b.Crushed {
						line += "C"
					}
					for _, tc := range b.Touches {
						if tc.Impulse > 0 {
							line += fmt.Sprint(" ", tc.Serial)
						}
					}
					line += fmt.Sprintf(" v%.0f]", b.Speed(v(0, 0)))
				}
			}
			l = append(l, fmt.Sprintf("  %d %.2f:%s", len(l), s.energy(bs)/E0, line))
			if s.energy(bs) > 1.03*E0 || over > 0 {
				over++
			}
		})
		fmt.Println(strings.Join(l[max(0, len(l)-3):], "\n"))
	}
}
func TestXH2(t *testing.T) {
	s := falling(t)
	j := archetypes.Soft(physics.Box(30, 60)).Spawn(s.World, 0, 30)
	archetypes.Pin(j.Entity(), donburi.Null, v(0, 0)).Spawn(s.World)
	w := archetypes.Rigid(physics.Circle(8), mass(1800*20)).Spawn(s.World, 0, 68)
	archetypes.Pin(j.Entity(), w.Entity(), v(0, 60)).Spawn(s.World)
	y := 0.0
	for range 36 {
		s.run(0.05)
		b := soft.Find(bridge.Of(s.World), j.Entity())
		y = velocity(w).Y
		fmt.Printf("%.0f v%.0f %v %v i%d a%.2f | ", position(w).Y, y, b.Folded, b.Crushed, s.inverted(j), s.shape(j).Area()/1800)
	}
}


func (s *scene) inside(e, water *donburi.Entry) (n int) {
	b := soft.Find(bridge.Of(s.World), e.Entity())
	for _, d := range systems.Drops(s.World, water.Entity(), nil) {
		if b.Bounds.Contains(d.Position) && b.Nearest(d.Position).Depth > 1 {
			n++
		}
	}
	return
}
func TestXFloat(t *testing.T) {
	for _, z := range zoo() {
		fmt.Printf("%-6s", z.n)
		for _, c := range [][4]float64{{60, 1, 0, -160}, {30, 0.2, 0, -260}, {144, 1, 3, -160}, {60, 5, 0, -160}, {60, 1, 0, -45}} {
			s := rated(t, c[0])
			s.wall(20,2000,-130,0); s.wall(20,2000,130,0)
			water := archetypes.Liquid(physics.Box(240, 96)).Spawn(s.World, 0, -48)
			e := archetypes.Soft(z.s, archetypes.Set(components.Density, c[1]), archetypes.Elasticity(c[2], 0)).Spawn(s.World, 0, c[3])
			in, top := 0, 0.0
			s.run(0.1)
			s.run(2.9, func() { in = max(in, s.inside(e, water)); top = min(top, position(e).Y) })
			T := 3 + s.until(env("U", 9), e, water)
			level := -(240*96 + min(c[1]/2, 1)*z.s.Area()) / 240
			fmt.Printf("| t%4.1f y%5.1f in%d e%d/%d top%4.0f v%.0f", T, position(e).Y-level, in, s.count(systems.ContactBegan), s.count(systems.ContactEnded), top, soft.Find(bridge.Of(s.World), e.Entity()).Speed(v(0, 0)))
		}
		fmt.Println()
	}
}
func TestXWet(t *testing.T) {
 for _,z:=range zoo() { 
  s:=rated(t,env("R",60)); s.wall(20,2000,-130,0); s.wall(20,2000,130,0); water:=archetypes.Liquid(physics.Box(240,96)).Spawn(s.World,0,-48)
  e:=archetypes.Soft(z.s,archetypes.Set(components.Density,env("D",1)),archetypes.Elasticity(env("F",0),0)).Spawn(s.World,0,env("Y",-104))
  s.run(env("W",0)); for range 14 { s.run(env("DT",0.1)); s.dump(e); p:=0.0; b:=soft.Find(bridge.Of(s.World),e.Entity()); for _,n:=range b.Nodes {p=max(p,n.Pressure)}; fmt.Printf("%.1f in%d p%.0f %v %v\n",s.bounds(e).Size(),s.inside(e,water),p,b.Folded,b.Crushed) }
 }
}

func TestXPulley(t *testing.T) { for _,m:=range []float64{4,0.1} {
		s := newScene(t, systems.Config{Gravity: v(0, gravity)})
		wheel := archetypes.Rigid(physics.Circle(20), mass(m)).Spawn(s.World, 0, 0)
		archetypes.Hinge(donburi.Null, wheel.Entity(), v(0, 0)).Spawn(s.World)
		light := archetypes.Rigid(physics.Circle(8), mass(100)).Spawn(s.World, -22, 300)
		heavy := archetypes.Rigid(physics.Circle(8), mass(150)).Spawn(s.World, 22, 300)
		route := []physics.Vec2{v(-22, 0), v(-19, -12), v(-11, -20), v(0, -23), v(11, -20), v(19, -12), v(22, 0)}
		c:=archetypes.Cord(light.Entity(), heavy.Entity(), position(light), position(heavy)).WithRoute(route...).Spawn(s.World, mass(1))
 for range 12 { s.run(0.067); fmt.Printf("%.1f %.1f rim %.1f at %.2f %.1f s%.4f\n",velocity(light).Y,velocity(heavy).Y,21*components.AngularVelocity.GetValue(wheel),position(wheel),velocity(wheel),s.length(c)/components.Cord.Get(c).Length) }
}}

func TestXBlock(t *testing.T) { for _,m:=range []float64{4,0.2} { for _,rate:=range []float64{30,144} {
 // a running block: the wheel hangs in a loop and carries a load on a hinge; and a hook with a load on a rod
 s := newScene(t, systems.Config{Gravity: v(0, gravity),TickRate:rate})
 wheel := archetypes.Rigid(physics.Circle(20), mass(m)).Spawn(s.World, 0, 300)
 load := archetypes.Rigid(physics.Circle(8), mass(200)).Spawn(s.World, 0, 360)
 archetypes.Hinge(load.Entity(), wheel.Entity(), v(0, 300)).Spawn(s.World)
 route := []physics.Vec2{v(-22, 300), v(-19, 312), v(-11, 320), v(0, 323), v(11, 320), v(19, 312), v(22, 300)}
 c:=archetypes.Cord(donburi.Null,donburi.Null, v(-22,0), v(22,0)).WithRoute(route...).Spawn(s.World, mass(1))
 hook := archetypes.Rigid(physics.Circle(4), mass(m)).Spawn(s.World, 700, 0)
 l2 := archetypes.Rigid(physics.Circle(8), mass(100)).Spawn(s.World, 750, 0)
 archetypes.Rod(hook.Entity(), l2.Entity(), v(700,0), v(750,0)).Spawn(s.World)
 c2:=archetypes.Cord(donburi.Null,hook.Entity(), v(500,0), v(700,0)).Spawn(s.World, mass(1))
 E,w:=-1e9,0.0; each:=func(){E=max(E,velocity(l2).LengthSquared()/2/980-position(l2).Y); w=max(w,s.length(c2)/200)}
 s.run(1,each); s.run(1,each,func(){components.Cord.Get(c).Length-=100/rate})
 fmt.Printf("%.1f %.1f F%.2f | E %.1f s%.3f\n",position(wheel),velocity(load),components.Cord.Get(c).A.Force.Y/980,E,w)
}}}

func TestXOdd(t *testing.T) {
 type c struct{ n string; cfg systems.Config; f func(s *scene) *donburi.Entry }
 g:=systems.Config{Gravity:v(0,980)}; w:=func(f func(*systems.Config)) systems.Config {x:=g; f(&x); return x}
 ball:=func(o ...archetypes.Option) func(s *scene)*donburi.Entry { return func(s *scene)*donburi.Entry { s.hang(v(100,-30),10,0); return s.ball(0,-60,o...) } }
 sh:=func(x physics.Shape,o ...archetypes.Option) func(s *scene)*donburi.Entry { return func(s *scene)*donburi.Entry { return archetypes.Soft(x,o...).Spawn(s.World,0,-x.Bounds(physics.Pose{}).Max.Y-5) } }
 cord:=func(f func(s *scene) archetypes.CordSpec,o ...archetypes.Option) func(s *scene)*donburi.Entry { return func(s *scene)*donburi.Entry {return f(s).Spawn(s.World,o...)} }
 N:=donburi.Null
 for _,k:=range []c{
  {"rate1",w(func(c *systems.Config){c.TickRate=1}),ball()},{"rate2000",w(func(c *systems.Config){c.TickRate=2000}),ball()},
  {"g1e6",w(func(c *systems.Config){c.Gravity=v(0,1e6)}),ball()},{"g1e12",w(func(c *systems.Config){c.Gravity=v(0,1e9)}),ball()},
  {"m1e-9",g,ball(mass(1e-9))},{"m1e15",g,ball(mass(1e15))},{"v1e8",g,ball(moving(1e8,1e8))},{"spin",g,ball(archetypes.Set(components.AngularVelocity,1e5))},
  {"f0.5",g,ball(archetypes.Elasticity(0.5,0))},{"f60",g,ball(archetypes.Elasticity(60,2))},{"off",g,ball(archetypes.Elasticity(0,components.Off))},
  {"tiny",g,sh(physics.Circle(0.01))},{"c1",g,sh(physics.Circle(1))},{"huge",g,sh(physics.Circle(1e5))},{"needle",g,sh(physics.Box(1e4,0.1))},{"seg",g,sh(physics.Segment(v(0,0),v(100,0)))},
  {"fine",g,func(s *scene)*donburi.Entry{ e:=s.ball(0,-60); components.Soft.Get(e).Spacing=1.4; return e}},
  {"lock",g,ball(archetypes.Set(components.Lock,components.LockData{Y:true}))},{"floorfr",systems.Config{},ball(moving(100,0),archetypes.Set(components.FloorFriction,200.0))},
  {"limit",g,ball(archetypes.Set(components.SpeedLimit,20.0))},{"startasleep",g,ball(archetypes.Tag(components.StartAsleep))},{"disabled",g,ball(archetypes.Tag(components.Disabled))},
  {"sensor",g,ball(archetypes.Tag(components.Sensor))},
  {"part",g,func(s *scene)*donburi.Entry{ e:=s.ball(0,-60); archetypes.Trigger(physics.Circle(40)).Attach(s.World,e.Entity(),0,0); return e}},
  {"solidpart",g,func(s *scene)*donburi.Entry{ e:=s.ball(0,-60); archetypes.Collider(physics.Circle(10),mass(100)).Attach(s.World,e.Entity(),0,30); return e}},
  {"far",g,func(s *scene)*donburi.Entry{ s.wall(400,100,5e8,50); return s.ball(5e8,-60)}},
  {"walker",systems.Config{},func(s *scene)*donburi.Entry{ h:=archetypes.Walker(physics.Circle(8)).Spawn(s.World,-40,-200); components.Walker.Get(h).Move=v(1,0); return s.ball(0,-200,density(0.1))}},
  {"target",g,func(s *scene)*donburi.Entry{ e:=s.ball(0,-24); j:=archetypes.Target(e.Entity(),v(0,-24),1e8).Spawn(s.World); s.run(0.1); components.Joint.Get(j).AnchorA=v(100,200); return e}},
  {"cord0",g,cord(func(s *scene)archetypes.CordSpec{return archetypes.Cord(N,N,v(0,-50),v(0,-50))})},
  {"cord0len",g,cord(func(s *scene)archetypes.CordSpec{return archetypes.Cord(N,N,v(0,-50),v(0,-50)).WithLength(200).WithLooseEnd()})},
  {"cordlong",g,cord(func(s *scene)archetypes.CordSpec{return archetypes.Cord(N,N,v(-8000,-50),v(8000,-50))})},
  {"cordover",g,cord(func(s *scene)archetypes.CordSpec{return archetypes.Cord(N,N,v(-9e4,-50),v(9e4,-50))})},
  {"cordthin",g,cord(func(s *scene)archetypes.CordSpec{return archetypes.Cord(N,N,v(0,-50),v(200,-50)).WithThickness(0.01).WithLooseEnd()})},
  {"cordfat",g,cord(func(s *scene)archetypes.CordSpec{return archetypes.Cord(N,N,v(0,-100),v(300,-100)).WithThickness(40).WithLooseEnd()})},
  {"cordburied",g,cord(func(s *scene)archetypes.CordSpec{return archetypes.Cord(N,N,v(0,-50),v(100,60)).WithLooseEnd()})},
  {"cordself",g,cord(func(s *scene)archetypes.CordSpec{b:=archetypes.Rigid(physics.Box(60,20)).Spawn(s.World,0,-50); return archetypes.Cord(b.Entity(),b.Entity(),v(-30,-60),v(30,-60)).WithLength(100)})},
  {"cordshort",g,cord(func(s *scene)archetypes.CordSpec{b:=archetypes.Rigid(physics.Box(20,20)).Spawn(s.World,0,-10); return archetypes.Cord(N,b.Entity(),v(0,-300),v(0,-20)).WithLength(100)})},
 } {
  s:=newScene(t,k.cfg); s.wall(4000,100,0,50); t0:=time.Now(); e:=k.f(s); s.run(max(1,2/systems.Settings(s.World).TickRate)); var m systems.Mesh; ok:=systems.ReadMesh(s.World,e.Entity(),1,&m)
  fmt.Printf("%-10s %4dms %v %.4g v%.4g box %.4g a%.4g %.150s\n",k.n,time.Since(t0).Milliseconds(),ok,position(e),velocity(e),m.Bounds().Size(),m.Area(),fmt.Sprint(s.errors)); s.errors=nil
  if _,err:=systems.Restore(s.World,must(systems.Save(s.World,nil))); err!=nil {fmt.Println("  restore:",err)}
 }
}
