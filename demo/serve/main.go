// Serve builds the demo for WebAssembly and serves it to this computer only.
//
//	go run ./demo/serve
//
// The page's query gives the demo its flags, as in /?scene=pyramid. With -package it serves another game.
package main

import (
	"bytes"
	_ "embed"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

//go:embed index.html
var page []byte

const demo = "github.com/tendon2d/tendon/demo"

func main() {
	port := flag.Int("port", 8080, "the port on 127.0.0.1; 0 takes a free one")
	game := flag.String("package", demo, "the main package to build, such as . for your own game")
	flag.Parse()
	if err := serve(*port, *game); err != nil {
		fmt.Fprintln(os.Stderr, "serve:", err)
		os.Exit(1)
	}
}

func serve(port int, game string) error {
	if flag.NArg() > 0 {
		return fmt.Errorf("%q is not a flag; choose a scene in the page's address, as in /?scene=pyramid", flag.Arg(0))
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return fmt.Errorf("%w; choose another port with -port", err)
	}
	defer listener.Close()
	fmt.Fprintln(os.Stderr, "Building for WebAssembly, which takes a minute or two the first time...")
	program, loader, err := build(game)
	if err != nil {
		return err
	}
	files, built := http.NewServeMux(), time.Now()
	file := func(pattern, kind string, content []byte) {
		files.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", kind)
			w.Header().Set("Cache-Control", "no-cache")
			http.ServeContent(w, r, "", built, bytes.NewReader(content))
		})
	}
	file("/{$}", "text/html; charset=utf-8", page)
	file("/wasm_exec.js", "text/javascript", loader)
	file("/demo.wasm", "application/wasm", program)
	fmt.Printf("Open http://%s/\n", listener.Addr())
	if game == demo {
		fmt.Printf("For another scene, open http://%s/?scene=pyramid\n", listener.Addr())
	}
	return (&http.Server{Handler: files, ReadHeaderTimeout: 10 * time.Second}).Serve(listener)
}

// build returns a main package as WebAssembly, and the script of the same Go release that loads it.
func build(game string) (program, loader []byte, err error) {
	folder, err := os.MkdirTemp("", "tendon-demo")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "demo.wasm")
	compile := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, game)
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if said, err := compile.CombinedOutput(); err != nil {
		return nil, nil, fmt.Errorf("building %s, which must be done inside Tendon's module or one that requires it: %w\n%s", game, err, said)
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, nil, fmt.Errorf("go env GOROOT: %w", err)
	}
	if program, err = os.ReadFile(path); err != nil {
		return nil, nil, err
	}
	loader, err = os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	return program, loader, err
}
