// Package shell finds the programs that a command line runs, and the folders that it runs them in.
package shell

import (
	"path"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
)

// maxLength bounds what is parsed, and so how deep the parser can nest.
const maxLength = 16 << 10

// Word is a word without its quotes. Variables and substitutions stay as they are written.
type Word struct {
	Text string
	Span textfile.Span
}

// Call is one simple command.
type Call struct {
	// Words has at least the program.
	Words []Word
	// Dir is where the cd commands before it lead, or ".". It may start with a variable, a slash or a tilde.
	Dir string
	// IsForgiven is set if the script goes on to succeed whatever the call does, as with "|| true".
	IsForgiven bool
}

// Script is a parsed command line.
type Script struct {
	Calls []Call
	// Tested are the words that a condition asks about, as in [ -f x ] or command -v x.
	Tested []string
	// Dir is where it ends.
	Dir string

	text string
}

var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// Parse returns an empty script for text that is no shell.
func Parse(text string) Script {
	s := Script{Dir: ".", text: text}
	if len(text) <= maxLength {
		parser := parsers.Get().(*syntax.Parser)
		defer parsers.Put(parser)
		if file, err := parser.Parse(strings.NewReader(text), ""); err == nil {
			s.statements(file.Stmts)
		}
	}
	return s
}

func (s *Script) statements(list []*syntax.Stmt) {
	previous := len(s.Calls)
	for _, stmt := range list {
		if s.succeeds(stmt) {
			s.forgive(previous)
		}
		previous = len(s.Calls)
		syntax.Walk(stmt, s.visit)
	}
}

func (s *Script) visit(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Subshell:
		dir := s.Dir
		s.statements(n.Stmts)
		s.Dir = dir
	case *syntax.BinaryCmd:
		first := len(s.Calls)
		if syntax.Walk(n.X, s.visit); n.Op == syntax.OrStmt && s.succeeds(n.Y) {
			s.forgive(first)
		}
		syntax.Walk(n.Y, s.visit)
	case *syntax.UnaryTest:
		if word, ok := n.X.(*syntax.Word); ok {
			s.Tested = append(s.Tested, s.word(word).Text)
		}
		return true
	case *syntax.CallExpr:
		s.call(n)
	case *syntax.Redirect, *syntax.FuncDecl:
	default:
		return true
	}
	return false
}

func (s *Script) call(expr *syntax.CallExpr) {
	var words []Word
	for _, arg := range expr.Args {
		if word := s.word(arg); word.Text != "" {
			words = append(words, word)
		}
	}
	if words == nil {
		return
	}
	switch program, last := words[0].Text, words[len(words)-1].Text; {
	case program == "cd" || program == "pushd":
		s.Dir = Join(s.Dir, last)
	case program == "[" || program == "test" || program == "which" || program == "command" && len(words) > 1 && words[1].Text == "-v":
		for _, word := range words[1:] {
			s.Tested = append(s.Tested, word.Text)
		}
	default:
		s.Calls = append(s.Calls, Call{Words: words, Dir: s.Dir})
	}
}

// Join returns where cd leads from a folder.
func Join(dir, to string) string {
	if !IsRelative(to) {
		return to
	}
	return path.Join(dir, to)
}

// IsRelative reports whether a folder is spelled out from the current one.
func IsRelative(dir string) bool {
	return !strings.HasPrefix(dir, "/") && !strings.ContainsAny(dir, "$~%`")
}

func (s *Script) succeeds(stmt *syntax.Stmt) bool {
	return stmt.Cmd != nil && slices.Contains([]string{"true", ":", "exit 0"}, s.source(stmt.Cmd))
}

func (s *Script) forgive(from int) {
	for i := from; i < len(s.Calls); i++ {
		s.Calls[i].IsForgiven = true
	}
}

func (s *Script) source(n syntax.Node) string { return s.text[n.Pos().Offset():n.End().Offset()] }

func (s *Script) word(w *syntax.Word) Word {
	return Word{s.unquoted(w.Parts), textfile.Span{Start: int(w.Pos().Offset()), End: int(w.End().Offset())}}
}

// A backslash before anything else is a Windows path's.
var unescaper = strings.NewReplacer(`\ `, " ", `\`, "/")

func (s *Script) unquoted(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			text.WriteString(unescaper.Replace(p.Value))
		case *syntax.SglQuoted:
			text.WriteString(p.Value)
		case *syntax.DblQuoted:
			text.WriteString(s.unquoted(p.Parts))
		default:
			text.WriteString(s.source(p))
		}
	}
	return text.String()
}

// IsPlain reports whether a word needs no quotes.
func IsPlain(word string) bool { return !strings.ContainsAny(word, " \t\r\n`'\"$;&|<>()\\") }
