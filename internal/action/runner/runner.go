// Package runner speaks the protocol between an action and its runner: inputs, outputs, workflow commands
// and the step summary. No other package knows that protocol.
package runner

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
)

// MaxSummary is the size above which the runner discards a step's whole summary.
const MaxSummary = 1 << 20

// Level is an annotation's.
type Level string

// The levels. The runner shows ten annotations of each for a step, and only logs the rest.
const (
	Error   Level = "error"
	Warning Level = "warning"
	Notice  Level = "notice"

	MaxAnnotations = 10
)

// Runner is one step's connection to the runner. It is not safe for concurrent use.
type Runner struct {
	getenv  func(string) string
	log     io.Writer
	secrets []string
}

// New connects to the runner through an environment and the step's standard output.
func New(getenv func(string) string, log io.Writer) *Runner { return &Runner{getenv: getenv, log: log} }

// Hide keeps a secret out of everything that the step prints. Asking the runner to mask it would print it once.
func (r *Runner) Hide(secret string) {
	const shortest = 6 // a shorter value is no token, and hiding it would garble ordinary words
	if len(secret) >= shortest {
		r.secrets = append(r.secrets, secret)
	}
}

// Redact removes the hidden secrets from text.
func (r *Runner) Redact(text string) string {
	for _, secret := range r.secrets {
		text = strings.ReplaceAll(text, secret, "***")
	}
	return text
}

// Input returns an input's value, or fallback if it is unset or blank.
func (r *Runner) Input(name, fallback string) string {
	variable := "INPUT_" + strings.ToUpper(name)
	// A shell cannot set a name with a hyphen, so a run step uses underscores.
	for _, key := range []string{variable, strings.ReplaceAll(variable, "-", "_")} {
		if value := strings.TrimSpace(r.getenv(key)); value != "" {
			return value
		}
	}
	return fallback
}

// BoolInput accepts the spellings of YAML 1.2, as GitHub's toolkit does.
func (r *Runner) BoolInput(name string, fallback bool) (bool, error) {
	switch value := r.Input(name, strconv.FormatBool(fallback)); value {
	case "true", "True", "TRUE":
		return true, nil
	case "false", "False", "FALSE":
		return false, nil
	default:
		return false, fmt.Errorf("%s must be true or false, not %q", name, value)
	}
}

// SetOutput hands a value to later steps.
func (r *Runner) SetOutput(name, value string) error {
	if !strings.ContainsAny(value, "\r\n") {
		return r.appendTo("GITHUB_OUTPUT", name+"="+value+"\n")
	}
	delimiter := rand.Text()
	return r.appendTo("GITHUB_OUTPUT", name+"<<"+delimiter+"\n"+value+"\n"+delimiter+"\n")
}

// AddSummary adds Markdown to the run's page.
func (r *Runner) AddSummary(markdown string) error {
	return r.appendTo("GITHUB_STEP_SUMMARY", r.Redact(markdown))
}

func (r *Runner) appendTo(variable, text string) error {
	name := r.getenv(variable)
	if name == "" {
		return nil
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err == nil {
		_, err = file.WriteString(text)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot write to %s: %w", variable, err)
	}
	return nil
}

// Annotation is a message on the run's page and, with a file, in the pull request's diff.
type Annotation struct {
	Level          Level
	Title, Message string
	// File is relative to the repository root.
	File                             string
	Line, Column, EndLine, EndColumn int
}

// Annotate prints an annotation. Any text is safe in it.
func (r *Runner) Annotate(a Annotation) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	var properties []string
	set := func(key, value string) {
		if value != "" && value != "0" {
			properties = append(properties, key+"="+strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data.Replace(r.Redact(value))))
		}
	}
	set("title", a.Title)
	set("file", a.File)
	set("line", strconv.Itoa(a.Line))
	set("endLine", strconv.Itoa(a.EndLine))
	if a.EndLine == a.Line {
		set("col", strconv.Itoa(a.Column))
		set("endColumn", strconv.Itoa(a.EndColumn))
	}
	r.print(strings.TrimSpace("::"+string(a.Level)+" "+strings.Join(properties, ",")) + "::" + data.Replace(r.Redact(a.Message)) + "\n")
}

// Log prints text so that it cannot forge a command. Unless it is one harmless line, the runner obeys none meanwhile.
func (r *Runner) Log(text string) {
	text = strings.TrimSuffix(r.Redact(text), "\n")
	if !strings.ContainsAny(text, "\r\n") && !strings.Contains(text, "::") && !strings.Contains(text, "##[") {
		r.print(text + "\n")
		return
	}
	token := rand.Text()
	r.print("::stop-commands::" + token + "\n" + text + "\n::" + token + "::\n")
}

func (r *Runner) print(text string) {
	_, _ = io.WriteString(r.log, text) // a closed log leaves nowhere to say so
}
