package main

// The signature of a kernel, and the Go functions that choose between its forms.

import (
	"strings"
)

// hasAssembly is the build constraint of the targets that have assembly.
const hasAssembly = "!purego && (amd64 || arm64 || (wasm && go1.27))"

// argument is a parameter of a generated function.
type argument struct {
	name, goType string
	offset       int // in the frame of a call to assembly
}

func (a argument) isSlice() bool { return a.goType[0] == '[' }

// argumentName is the name of a parameter in a generated function, where a stream is the whole slice.
func (p *parameter) argumentName() string {
	if p.role == stream {
		return p.name + "s"
	}
	return p.name
}

// arguments returns the parameters of the kernel's generated functions, and their size in bytes.
func (k *kernel) arguments() (list []argument, size int) {
	add := func(name, goType string) {
		list = append(list, argument{name, goType, size})
		size += 8
		if goType[0] == '[' {
			size += 16
		}
	}
	for _, p := range k.parameters {
		if p.role == settings || p.role == totals {
			add(p.argumentName(), "*"+p.typeName())
		} else {
			add(p.argumentName(), "[]"+p.typeName())
		}
	}
	if k.rows {
		add("ids", "[]int32")
		if k.hasResult {
			add("results", "[]uint8")
		}
	}
	return list, size
}

// returnsIndex reports whether the generated functions return the index of the first item with a true result.
func (k *kernel) returnsIndex() bool { return k.hasResult && !k.rows }

func (k *kernel) signature() string {
	var declarations []string
	arguments, _ := k.arguments()
	for _, a := range arguments {
		declarations = append(declarations, a.name+" "+a.goType)
	}
	signature := "(" + strings.Join(declarations, ", ") + ")"
	if k.returnsIndex() {
		signature += " int"
	}
	return signature
}

// forward returns a statement that passes all the arguments on to one form of the kernel.
func (k *kernel) forward(suffix string) string {
	var names []string
	arguments, _ := k.arguments()
	for _, a := range arguments {
		names = append(names, a.name)
	}
	call := k.name + suffix + "(" + strings.Join(names, ", ") + ")"
	if k.returnsIndex() {
		return "return " + call
	}
	return call
}

func vectorDispatchFile(kernels []*kernel) []byte {
	var out text
	out.line("%s//go:build %s\n\npackage kernel", header, hasAssembly)
	for _, k := range kernels {
		out.line("\n//go:noescape\nfunc %sVector%s", k.name, k.signature())
		out.line("\nfunc %s%s {\nif useVectors {\n%s\n} else {\n%s\n}\n}", k.name, k.signature(), k.forward("Vector"), k.forward("Plain"))
	}
	return out.formatted()
}

func plainDispatchFile(kernels []*kernel) []byte {
	var out text
	out.line("%s//go:build !(%s)\n\npackage kernel", header, hasAssembly)
	for _, k := range kernels {
		out.line("\nfunc %s%s {\n%s\n}", k.name, k.signature(), k.forward("Plain"))
	}
	return out.formatted()
}
