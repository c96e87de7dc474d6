//go:build unix

// Command bench measures dreamcheck, and generates the workspaces to measure it on.
//
//	bench compare [-runs N] DREAMCHECK DIR...     medians against lychee, which must be on PATH
//	bench generate [-seed N] [-shape S] COUNT DIR
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strconv"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func run(args []string) error {
	usage := errors.New("usage: bench compare [-runs N] DREAMCHECK DIR... | bench generate [-seed N] [-shape S] COUNT DIR")
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	runs := flags.Int("runs", 9, "timed runs of each command")
	seed := flags.Uint64("seed", 1, "the same seed gives the same commits")
	shape := flags.String("shape", ordinary, "documents that are ordinary, identical, or link to one hub; or skills, packages, sources, mentions, commits or moves")
	if len(args) == 0 || flags.Parse(args[1:]) != nil || flags.NArg() < 2 || *runs < 1 {
		return usage
	}
	switch documents, _ := strconv.Atoi(flags.Arg(0)); {
	case args[0] == "compare":
		return compare(os.Stdout, flags.Arg(0), flags.Args()[1:], *runs)
	case args[0] == "generate" && documents > 0 && (*shape == ordinary || *shape == identical || *shape == hub || otherShapes()[*shape] != nil):
		return generate(flags.Arg(1), documents, *shape, *seed)
	}
	return usage
}
