package format_test

import (
	"fmt"
	"strings"
	"testing"
)

const library = `// Package pump moves <b>water</b> through a [hose.Hose].
package pump

import "example.com/pump/v2/hose"

// The speeds.
const (
	Slow Speed = iota
	Fast
	Max = 9
)

type Speed int

// Pump pumps.
type Pump struct {
	motor
	Hose *hose.Hose
	hidden bool
}

type motor struct{}

func (motor) Stop() {}

// Start starts it.
//
// Deprecated: use Run.
func (p *Pump) Start(a, b Speed, more ...interface{}) (err error) { return nil }
`

func TestAGoLibrary(t *testing.T) {
	for _, text := range []string{library, "\ufeff" + strings.ReplaceAll(library, "\n", "\r\n")} {
		a := clean(t, files{
			"go.mod": "module example.com/pump/v2\n", "pump.go": text, "hose/hose.go": "package hose\ntype Hose struct{}",
			"pump_windows.go": "package pump\nfunc Register() {}", "gen.go": "//go:build ignore\n\npackage pump\nfunc Gen() {}",
			"pump_test.go": "package pump\nfunc TestA() {}", "internal/a/a.go": "package a\nfunc A() {}", "cmd/main.go": "package main\nfunc A() {}",
		}).Latest()
		expect(t, keys(a), "example.com/pump", "example.com/pump/hose")
		var got []string
		for _, f := range a.Types[0].Fields {
			got = append(got, fmt.Sprint(f.Name, ": ", f.Schema.Type, " ", f.Deprecated, f.Detail.Platforms))
		}
		expect(t, got, "Fast: Speed false []", "Max: const false []", "Slow: Speed false []", "Register: func() false [windows]", "Pump: struct false []",
			"Pump.Hose: *hose.Hose false []", "Pump.Start: func(Speed, Speed, ...any) error true []", "Pump.Stop: func() false []", "Speed: int false []")
		pump := a.Types[0]
		expect(t, []string{pump.Description, pump.Links[0].Key, pump.Field("Max").Detail.Signature, pump.Field("Pump.Start").Detail.Signature},
			"Package pump moves \\<b>water\\</b> through a hose.Hose.\n\nImport it as `example.com/pump/v2`.", "example.com/pump/hose",
			"const Max = 9", "func (p *Pump) Start(a, b Speed, more ...interface{}) (err error)")
	}
}

func TestATypeKeepsTheMembersOfAnExportedTypeThatItEmbeds(t *testing.T) {
	pump := clean(t, files{"go.mod": "module example.com/pump\n", "pump.go": `package pump
import "io"
type Pump struct { *Motor; io.Reader }
type Motor struct{}
// Stop stops it.
func (m *Motor) Stop() {}
type Reader struct{ Page int }`}).Latest().Types[0]
	if stop := pump.Field("Pump.Stop"); stop == nil || stop.Description != "Stop stops it." || pump.Field("Pump.Page") != nil {
		t.Errorf("Stop is %+v, Page is %+v", stop, pump.Field("Pump.Page"))
	}
}

func FuzzGoLibrary(f *testing.F) {
	f.Add(library)
	f.Add("package a\ntype A struct{ a }\ntype a struct{ *a; B func(a, b func(c, d int)) }\nfunc () C(")
	f.Fuzz(func(t *testing.T, text string) {
		if h, problems := read(files{"a.go": text}); len(h.Versions) == 0 && problems == "" {
			t.Error("nothing was read, and nothing said")
		}
	})
}
