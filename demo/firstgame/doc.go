// Firstgame is the manual's first game: a Tiled level with its art and a playable hero.
//
//	go run ./demo/firstgame
package main
