package checks

import (
	"cmp"
	"slices"

	"github.com/dreamcheck/dreamcheck/internal/facts/role"
)

// Reason says why a finding is below its check's usual level. The name of a role is one too.
type Reason string

// The reasons that are no role. docs/levels.md has a sentence for each.
const (
	SiteBuild         Reason = "site-build"
	OutsideRepository Reason = "outside-repository"
	NoteToCome        Reason = "note-to-come"
	Sample            Reason = "sample"
	Unproven          Reason = "unproven"
	Unreadable        Reason = "unreadable"
	LenientHost       Reason = "lenient-host"
	Included          Reason = "included"
	Advice            Reason = "advice"
	Configured        Reason = "configured"
)

// RoleReason is the reason of a finding that its file's role lowers.
func RoleReason(r role.Role) Reason { return Reason(r.String()) }

// IsRole reports whether the reason is a file's role.
func (r Reason) IsRole() bool { return slices.Contains(role.Names(), string(r)) }

// phrases end a message in brackets. The other reasons need none, or leave the words to their check.
var phrases = map[Reason]string{
	SiteBuild:                 "a site's build may supply it",
	OutsideRepository:         "it may lie outside this repository",
	NoteToCome:                "it may be still to come",
	Sample:                    "it may be a sample",
	Included:                  "it works where this text is shown",
	RoleReason(role.Plan):     "in a plan",
	RoleReason(role.Record):   "in a record of the past",
	RoleReason(role.Template): "in a template",
	RoleReason(role.Copy):     "in a generated, packaged or installed copy",
}

// Lower puts a finding at a level, with the reason, unless it is already as low.
func (f *Finding) Lower(to Severity, why Reason) {
	if f.Severity == 0 || to < f.Severity {
		f.Severity, f.Reason = to, why
	}
}

// weigh gives a finding its final level. A configured level replaces error and warn alike, and the level of mere advice.
// What a role or a lenient reader made info stays so.
func (c *Check) weigh(in Input, f *Finding) {
	f.Severity = cmp.Or(f.Severity, c.Severity)
	if file := in.Workspace.Lookup(f.Path); file != nil && c.LoweredFrom != role.Living && role.Of(file) >= c.LoweredFrom {
		f.Severity, f.Reason = Info, RoleReason(role.Of(file))
	}
	if phrase := phrases[f.Reason]; phrase != "" {
		f.Message += " (" + phrase + ")"
	}
	var set Severity
	if set.UnmarshalText([]byte(in.Config.Level(c.ID, f.Path))) == nil && (f.Severity > Info || f.Reason == "" || f.Reason == Advice) {
		if f.Severity = set; f.Reason == "" {
			f.Reason = Configured
		}
	}
	if f.Severity >= c.Severity {
		f.Reason = ""
	}
}

// LevelMeanings has a sentence for each severity and each reason, by its name.
func LevelMeanings() map[string]string {
	return map[string]string{
		Error.String():            "It is broken for a reader that dreamcheck knows, or git shows that it once worked.",
		Warn.String():             "It is probably broken, or is advice.",
		Info.String():             "Nobody need mend it.",
		string(SiteBuild):         "A site's build may supply the target.",
		string(OutsideRepository): "The target may lie in another checkout, or in the project that a file is installed in.",
		string(NoteToCome):        "The target may be still to write.",
		string(Sample):            "The words may be an example, or meant for another place.",
		string(Unproven):          "It looks wrong, but neither a host's rules nor history prove it.",
		string(Unreadable):        "The file could not be read in full.",
		string(LenientHost):       "The file's reader copes with the fault.",
		string(Included):          "The link works where its text is shown.",
		string(Advice):            "It is a matter of upkeep.",
		string(Configured):        "The configuration set the level.",
		role.Plan.String():        "The file is a plan, which may name what is not there.",
		role.Record.String():      "The file is a record of the past.",
		role.Template.String():    "The file is a template, whose links are meant for its copies.",
		role.Copy.String():        "The file is generated, packaged or installed from elsewhere.",
	}
}
