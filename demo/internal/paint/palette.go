package paint

// The demo's colours.

import "image/color"

// Color is 0xRRGGBBAA, not premultiplied.
type Color uint32

// The palette: cool and dark for what stands still, warm and bright for what moves.
const (
	Night  Color = 0x161a2eff // the background
	Dusk   Color = 0x242a47ff // panels and scenery
	Slate  Color = 0x3d4670ff // static bodies
	Steel  Color = 0x7481b5ff // machines
	Mist   Color = 0xa9b2d6ff // quiet text, joints
	Cream  Color = 0xfff4e0ff // text
	Coral  Color = 0xff6b6bff
	Amber  Color = 0xf2a65aff
	Gold   Color = 0xffd95eff
	Mint   Color = 0x5fe0b0ff
	Sky    Color = 0x5cc2f2ff
	Violet Color = 0xb28dffff
)

// Bright returns one of six bright colours, in turn.
func Bright(i int) Color {
	return [...]Color{Coral, Amber, Gold, Mint, Sky, Violet}[(i%6+6)%6]
}

// Fade returns c with its opacity multiplied by share, 0 to 1.
func (c Color) Fade(share float64) Color { return (c &^ 0xff).Mix(c, share) }

// Mix returns the colour that is share of the way from c to other.
func (c Color) Mix(other Color, share float64) (mixed Color) {
	share = max(0, min(share, 1))
	for shift := 0; shift < 32; shift += 8 {
		from, to := float64(c>>shift&0xff), float64(other>>shift&0xff)
		mixed |= Color(from+(to-from)*share+0.5) << shift
	}
	return mixed
}

// RGBA makes a Color a color.Color, such as that of a sprite.
func (c Color) RGBA() (r, g, b, a uint32) {
	return color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}.RGBA()
}

// Channels returns red, green, blue and opacity, each 0 to 1.
func (c Color) Channels() (r, g, b, a float32) {
	return float32(c>>24) / 255, float32(c>>16&0xff) / 255, float32(c>>8&0xff) / 255, float32(c&0xff) / 255
}
