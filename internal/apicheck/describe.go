package main

// A package's API as lines of text. A compatible change only adds lines.

import (
	"fmt"
	"go/types"
	"strings"
)

type description struct {
	pkg   *types.Package
	lines []string
}

// describe returns a line for each exported name, field and method of pkg.
func describe(pkg *types.Package) []string {
	d := description{pkg: pkg}
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		switch object := object.(type) {
		case *types.Const:
			d.add("const %s %s = %s", name, d.spell(object.Type()), object.Val().ExactString())
		case *types.Var:
			d.add("var %s %s", name, d.spell(object.Type()))
		case *types.Func:
			d.add("func %s%s", name, d.signature(object.Signature()))
		case *types.TypeName:
			d.addType(object)
		}
	}
	return d.lines
}

func (d *description) add(format string, arguments ...any) {
	d.lines = append(d.lines, d.pkg.Name()+": "+fmt.Sprintf(format, arguments...))
}

func (d *description) addType(object *types.TypeName) {
	name, t := object.Name(), object.Type()
	declared := name
	if generic, ok := t.(interface{ TypeParams() *types.TypeParamList }); ok {
		declared += d.typeParameters(generic.TypeParams())
	}
	structure, isStruct := t.Underlying().(*types.Struct)
	switch {
	case object.IsAlias():
		d.add("type %s = %s", declared, d.spell(types.Unalias(t)))
	case isStruct:
		d.add("type %s struct", declared)
	default:
		// An interface is one line, since a new method breaks its implementers.
		d.add("type %s %s", declared, d.spell(t.Underlying()))
	}
	if isStruct {
		// Even a hidden field can end this, and with it == and use as a map key.
		if types.Comparable(t) {
			d.add("type %s is comparable", name)
		}
		d.addFields(name, structure)
	}
	onValue := types.NewMethodSet(t)
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if !method.Obj().Exported() {
			continue
		}
		receiver := name
		if onValue.Lookup(d.pkg, method.Obj().Name()) == nil {
			receiver = "*" + name
		}
		d.add("method (%s) %s%s", receiver, method.Obj().Name(), d.spell(method.Type())[len("func"):])
	}
}

func (d *description) addFields(owner string, structure *types.Struct) {
	for field := range structure.Fields() {
		switch {
		case field.Exported() && field.Embedded():
			d.add("field %s.%s embeds %s", owner, field.Name(), d.spell(field.Type()))
		case field.Exported():
			d.add("field %s.%s %s", owner, field.Name(), d.spell(field.Type()))
		case field.Embedded():
			// A hidden struct still lends its exported fields.
			if inner, ok := field.Type().Underlying().(*types.Struct); ok {
				d.addFields(owner, inner)
			}
		}
	}
}

// spell writes a type as a game would.
func (d *description) spell(t types.Type) string {
	if signature, ok := t.(*types.Signature); ok {
		return "func" + d.signature(signature)
	}
	return types.TypeString(t, func(other *types.Package) string {
		if other == d.pkg {
			return ""
		}
		return other.Name()
	})
}

// signature leaves out the names of parameters, which no caller depends on.
func (d *description) signature(s *types.Signature) string {
	parameters := d.tuple(s.Params())
	if s.Variadic() {
		last := &parameters[len(parameters)-1]
		*last = "..." + strings.TrimPrefix(*last, "[]")
	}
	text := d.typeParameters(s.TypeParams()) + "(" + strings.Join(parameters, ", ") + ")"
	switch results := d.tuple(s.Results()); len(results) {
	case 0:
		return text
	case 1:
		return text + " " + results[0]
	default:
		return text + " (" + strings.Join(results, ", ") + ")"
	}
}

func (d *description) tuple(tuple *types.Tuple) (spelled []string) {
	for variable := range tuple.Variables() {
		spelled = append(spelled, d.spell(variable.Type()))
	}
	return spelled
}

func (d *description) typeParameters(list *types.TypeParamList) string {
	if list.Len() == 0 {
		return ""
	}
	var spelled []string
	for parameter := range list.TypeParams() {
		spelled = append(spelled, parameter.Obj().Name()+" "+d.spell(parameter.Constraint()))
	}
	return "[" + strings.Join(spelled, ", ") + "]"
}
