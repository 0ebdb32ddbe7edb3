package debugdraw

// The overlay's colours.

// ink is a colour as 0xRRGGBBAA, with straight alpha.
type ink uint32

const (
	staticInk    ink = 0xaab4c0ff
	kinematicInk ink = 0x5aa9ffff
	dynamicInk   ink = 0xffa94dff
	asleepInk    ink = 0x9b8cd9ff
	sensorInk    ink = 0x63e68aff
	waterInk     ink = 0x3fd0d4ff
	absentInk    ink = 0x80808060
	oneWayInk    ink = 0xffee58ff
	particleInk  ink = 0xffffffff
	touchingInk  ink = 0xff4040ff
	nearInk      ink = 0xffb3c680
	normalInk    ink = 0xff8787ff
	boundsInk    ink = 0xe066ff90
	velocityInk  ink = 0xc0ff60ff
	jointInk     ink = 0x40e8e0ff
	brokenInk    ink = 0xe03131ff
	panelInk     ink = 0x000000a0
)

// faint returns i at a quarter of its opacity.
func (i ink) faint() ink { return i&^0xff | i&0xff/4 }
