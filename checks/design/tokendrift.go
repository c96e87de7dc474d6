package design

import (
	"errors"
	"fmt"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream/config"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/internal/workspace/source"
)

const bytesPerToken = 4

var driftTokens = config.Threshold{Name: "design-tokens", Default: 40_000, Min: 1, Max: 100_000_000, Meaning: "the most tokens that DESIGN.md and DESIGN-CONTEXT.md should have together"}

func tokenDrift() *checks.Check {
	return newCheck(checks.Check{
		ID: "design/token-drift", Severity: checks.Warn, Summary: "Design context that has grown too large to load",
		Advice: "Trim DESIGN.md and DESIGN-CONTEXT.md", Minutes: 20,
	}, judgeTokens, driftTokens)
}

func judgeTokens(in checks.Input) verdict {
	p := pipelineOf(in.Workspace)
	design, context := p.file("DESIGN.md"), p.file("DESIGN-CONTEXT.md")
	subject := ".design/DESIGN-CONTEXT.md"
	if design != nil {
		subject = design.Path
	}
	v := p.start(subject)
	if tokens := (sizeOf(design) + sizeOf(context)) / bytesPerToken; v.skipped == "" && tokens > in.Threshold(driftTokens) {
		v.label = " (" + checks.Thousands(tokens) + ")"
		v.addPlain(checks.Warn, subject, 0, "", fmt.Sprintf("is part of about %s tokens of design context, over %s", checks.Thousands(tokens), checks.Thousands(in.Threshold(driftTokens))))
	}
	return v
}

// sizeOf counts the text as UTF-8 with LF, however it is stored, and a file that is too large to read as just over that limit.
func sizeOf(f *workspace.File) int {
	_, err := f.Document()
	if errors.Is(err, source.ErrTooLarge) {
		return source.MaxFileSize + 1
	}
	return textfile.LengthWithLF(f.Text())
}
