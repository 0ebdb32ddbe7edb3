package main

// Reading the package, and finding its kernels and the layout of its types.

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
)

// source is the parsed package, with its descriptions and without its generated files.
type source struct {
	positions *token.FileSet
	files     []*ast.File
	info      types.Info
	functions map[types.Object]*ast.FuncDecl
}

// sizes gives the layout of types, which is the same on every target that has assembly.
var sizes = types.SizesFor("gc", "amd64")

// onlyUnsafe is an importer. A description uses nothing from another package, so none has to be loaded.
type onlyUnsafe struct{}

func (onlyUnsafe) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	return nil, errors.New("not loaded")
}

func load(folder string) *source {
	s := &source{positions: token.NewFileSet(), functions: map[types.Object]*ast.FuncDecl{}}
	paths, _ := filepath.Glob(filepath.Join(folder, "*.go")) // It fails only for a malformed pattern.
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") || strings.HasPrefix(filepath.Base(path), "generated_") {
			continue
		}
		file, err := parser.ParseFile(s.positions, path, nil, parser.ParseComments)
		if err != nil {
			fail("%w", err)
		}
		s.files = append(s.files, file)
	}
	s.info = types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	// The other files refer to imports and to generated functions, so their errors are left to the compiler.
	config := types.Config{Importer: onlyUnsafe{}, Sizes: sizes, Error: func(err error) {
		var typeError types.Error
		if errors.As(err, &typeError) && strings.HasPrefix(filepath.Base(s.positions.Position(typeError.Pos).Filename), "spec_") {
			fail("%w", err)
		}
	}}
	_, _ = config.Check("kernel", s.positions, s.files, &s.info)
	for _, file := range s.files {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok {
				s.functions[s.info.Defs[function.Name]] = function
			}
		}
	}
	return s
}

// lanes is how many constraints a wide constraint has, and rowLanes how many numbers a row has.
const lanes, rowLanes = 8, 4

// The marks that make a function a kernel. docs/kernels.md says what each means.
const (
	wideMark = "//kernel:wide"
	rowsMark = "//kernel:rows"
	sumsMark = "//kernel:sums"
)

// kernel is a function with one of those marks.
type kernel struct {
	source     *source
	function   *ast.FuncDecl
	name       string
	rows       bool // its lanes are the four numbers of a row, and it visits the items that a list of ids names
	hasResult  bool
	parameters []*parameter // without the last, which is the lane
}

// role says how a kernel uses a parameter.
type role uint8

const (
	stream   role = iota // a pointer to the present item of a slice that the kernel walks
	table                // a slice that each lane indexes for itself
	settings             // a pointer to numbers that are the same for all lanes
	totals               // a pointer to lanes that stay the same while the kernel walks, so that it can add to them
)

type parameter struct {
	name string
	role role
	item *types.Named
}

func (s *source) kernels() (kernels []*kernel) {
	for _, file := range s.files {
		for _, declaration := range file.Decls {
			function, ok := declaration.(*ast.FuncDecl)
			if !ok || function.Doc == nil {
				continue
			}
			if mark := function.Doc.List[len(function.Doc.List)-1].Text; mark == wideMark || mark == rowsMark || mark == sumsMark {
				kernels = append(kernels, s.kernel(function, mark))
			}
		}
	}
	return kernels
}

func (s *source) kernel(function *ast.FuncDecl, mark string) *kernel {
	signature := s.info.Defs[function.Name].Type().(*types.Signature)
	name, ok := strings.CutSuffix(function.Name.Name, "Lane")
	if !ok || signature.Params().Len() < 2 {
		fail("%s: a kernel's name ends in Lane, and its last parameter is the lane", function.Name)
	}
	k := &kernel{source: s, function: function, name: name, rows: mark == rowsMark, hasResult: signature.Results().Len() > 0}
	for i := range signature.Params().Len() - 1 {
		variable := signature.Params().At(i)
		p := &parameter{name: variable.Name(), role: settings}
		switch t := variable.Type().(type) {
		case *types.Slice:
			p.role = table
			p.item, _ = t.Elem().(*types.Named)
		case *types.Pointer:
			p.item, _ = t.Elem().(*types.Named)
		}
		if p.item == nil {
			fail("%s: %s must be a pointer to a named struct, or a slice of them", function.Name, p.name)
		}
		for _, f := range p.fields() {
			if p.role == settings && (f.column || f.element == types.Uint8) {
				p.role = stream
			}
		}
		if p.role == stream && mark == sumsMark && i > 0 {
			p.role = totals
		}
		k.parameters = append(k.parameters, p)
	}
	if k.parameters[0].role != stream {
		fail("%s: the first parameter must point to a struct of lanes", function.Name)
	}
	return k
}

// streams returns the parameters that the kernel walks.
func (k *kernel) streams() (streams []*parameter) {
	for _, p := range k.parameters {
		if p.role == stream {
			streams = append(streams, p)
		}
	}
	return streams
}

// field is a number in a struct, or an array with a number for each lane.
type field struct {
	owner, name string
	offset      int
	element     types.BasicKind
	column      bool
}

func (p *parameter) typeName() string { return p.item.Obj().Name() }
func (p *parameter) itemSize() int    { return int(sizes.Sizeof(p.item)) }

func (p *parameter) fields() (fields []field) {
	var variables []*types.Var
	for variable := range p.item.Underlying().(*types.Struct).Fields() {
		variables = append(variables, variable)
	}
	for i, offset := range sizes.Offsetsof(variables) {
		f := field{owner: p.typeName(), name: variables[i].Name(), offset: int(offset)}
		t := variables[i].Type().Underlying()
		if t == types.Typ[types.Invalid] { // its size would be taken for a word
			fail("%s.%s has a type that needs an import, which the generator does not follow", f.owner, f.name)
		}
		if array, ok := t.(*types.Array); ok {
			t, f.column = array.Elem().Underlying(), true
		}
		if basic, ok := t.(*types.Basic); ok && f.name != "_" {
			f.element = basic.Kind()
			fields = append(fields, f)
		}
	}
	return fields
}

// field returns the field with a name, or the zero field.
func (p *parameter) field(name string) field {
	for _, f := range p.fields() {
		if f.name == name {
			return f
		}
	}
	return field{}
}

// symbol is the name that go_asm.h gives to the field's offset.
func (f field) symbol() string { return f.owner + "_" + f.name }
