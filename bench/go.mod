module github.com/tendon2d/tendon/bench

go 1.25.0

require (
	github.com/jakecoffman/cp/v2 v2.4.0
	github.com/tendon2d/tendon v0.0.0
	github.com/yohamta/donburi v1.15.7
)

require (
	github.com/klauspost/compress v1.20.5 // indirect
	golang.org/x/text v0.41.0 // indirect
)

replace github.com/tendon2d/tendon => ../
