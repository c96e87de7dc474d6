package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers is the flow of data. A package may import its own layer and those before it.
var layers = []string{
	"memo ospath textfile parallel gitignore glob suggest atomicfile yamldoc markdown overlap pack filetype shell",
	"history source",
	"workspace config",
	"role hosts inventory nodes refs connections mirror searchindex targets mentions citations",
	"checks",
	"drift",
	"report",
	"format",
	"knowledge brokenrefs agents code pulse design hermit fix manual",
	"dream",
	"runner github action hook lsp mcp",
	"dreamcheck",
}

func TestImportsFollowTheFlow(t *testing.T) {
	const module, suites = "github.com/dreamcheck/dreamcheck/", "github.com/dreamcheck/dreamcheck/checks/"
	out, err := exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	layerOf := func(pkg string) int {
		return slices.IndexFunc(layers, func(layer string) bool {
			return slices.Contains(strings.Fields(layer), pkg[strings.LastIndexByte(pkg, '/')+1:])
		})
	}
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		pkg := fields[0]
		if !strings.HasPrefix(pkg, module) {
			continue
		}
		if layerOf(pkg) < 0 {
			t.Errorf("%s is in the binary, but in no layer", pkg)
		}
		for _, imported := range fields[1:] {
			switch {
			case strings.HasPrefix(imported, module) && layerOf(imported) > layerOf(pkg):
				t.Errorf("%s imports %s, against the flow", pkg, imported)
			case strings.HasPrefix(pkg, suites) && strings.HasPrefix(imported, suites) && !strings.HasPrefix(imported, pkg+"/") && !strings.HasPrefix(imported, suites+"internal/"):
				t.Errorf("the suite %s imports the suite %s", pkg, imported)
			case strings.HasPrefix(pkg, module+"checks") && slices.Contains([]string{"os", "os/exec", "net", "net/http"}, imported):
				t.Errorf("%s imports %s, but a check sees only its Pass", pkg, imported)
			}
		}
	}
}
