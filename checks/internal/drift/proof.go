package drift

import (
	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/refs/mentions"
	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

// witness is a document that held a mention at some time.
type witness struct {
	path string // from the repository's root
	text []byte
}

// proof is what history says of a mention whose subject a step took away.
type proof struct {
	witness
	// holds is set if the mention stood at that step, and its words do not say that the thing is gone.
	holds bool
	// lacksFile is set if the clone cannot tell.
	lacksFile bool
}

// prover answers for one mention, which may have meant any of many removed files.
type prover struct {
	trail
	from   *workspace.File
	at     textfile.Span
	proofs map[*workspace.Step]proof
}

func newProver(f *workspace.File, m mentions.Mention) *prover {
	return &prover{newTrail(f, m), f, m.Span, map[*workspace.Step]proof{}}
}

func (pr *prover) prove(st *workspace.Step) proof {
	result, known := pr.proofs[st]
	if !known {
		w, stood := pr.back(witness{pr.from.RepoPath(), pr.from.Text()}, st)
		result = proof{w, stood && pr.err == nil && !pr.isHedged(w.text), pr.err != nil}
		pr.proofs[st] = result
	}
	return result
}

func (pr *prover) isHedged(then []byte) bool {
	doc, _ := pr.from.Document() // it has a mention
	at := pr.at
	if !pr.from.IsDocument() { // only its line is prose
		line := doc.Lines().Number(at.Start)
		start := doc.Lines().Start(line)
		doc, at = markdown.New(doc.Lines().Text(line)), textfile.Span{Start: at.Start - start, End: at.End - start}
	}
	return mentions.IsHedged(doc, at, then)
}

// isProven counts a mention that the clone cannot judge as not checked.
func isProven(p *checks.Pass, f *workspace.File, m mentions.Mention, st *workspace.Step) bool {
	result := newProver(f, m).prove(st)
	if result.lacksFile {
		p.Unchecked(reasonLacking, f.Path)
	}
	return result.holds
}

// weigh makes an error of what the base shows this very change to have broken. Otherwise a sample is a warning at most.
func weigh(finding checks.Finding, f *workspace.File, st *workspace.Step) checks.Finding {
	doc, _ := f.Document() // it has a mention
	if st.Age == 0 && f.Snapshot().ComparedWith() != nil {
		finding.Severity = checks.Error
	} else if f.IsDocument() && mentions.IsSample(doc, finding.Span) {
		finding.Lower(checks.Warn, checks.Sample)
	}
	return finding
}
