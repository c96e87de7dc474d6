package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func captured(pattern, text string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

func sameSet(t *testing.T, what string, documented, actual []string) {
	t.Helper()
	documented, actual = slices.Compact(slices.Sorted(slices.Values(documented))), slices.Compact(slices.Sorted(slices.Values(actual)))
	if len(actual) == 0 || !slices.Equal(documented, actual) {
		t.Errorf("documented %s: %v\nreal ones: %v", what, documented, actual)
	}
}

func section(page, heading string) string {
	_, rest, _ := strings.Cut(page, "\n## "+heading+"\n")
	body, _, _ := strings.Cut(rest, "\n## ")
	return body
}

func TestDocumentedCommandsAndFlagsAreTheRealOnes(t *testing.T) {
	page := read(t, "docs/command-line.md")
	commands, flags := []string{"completion"}, []string{}
	for _, cmd := range newRoot().Commands() {
		commands = append(commands, cmd.Name())
		cmd.Flags().VisitAll(func(f *pflag.Flag) { flags = append(flags, f.Name) })
	}
	sameSet(t, "commands", captured("(?m)^\\| `\\[?(\\w+)", section(page, "Commands")), commands)
	sameSet(t, "flags", captured("`--([a-z-]+)", page), flags)
}

func TestDocumentedInputsAndOutputsAreTheRealOnes(t *testing.T) {
	page, metadata := read(t, "docs/action.md"), read(t, "action.yml")
	inputs, outputs, _ := strings.Cut(metadata, "\noutputs:")
	const key, row = `(?m)^  ([\w-]+):$`, "(?m)^\\| `([\\w-]+)`"
	sameSet(t, "inputs", captured(row, section(page, "Inputs")), captured(key, inputs))
	sameSet(t, "outputs", captured(row, section(page, "Outputs")), captured(key, outputs))
	sameSet(t, "inputs of action.yml", captured(key, inputs), captured(`\w\("([a-z-]+)", `, read(t, "internal/action/inputs.go")))
}
