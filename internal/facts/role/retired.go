package role

import (
	"regexp"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

var (
	oldName = regexp.MustCompile(`(?i)(?:^|[-_ (/])legacy\)?/|(?:^|/)(?:old-|docs?/legacy[-_])[^/]*/|-old/|[-_]archived?\.md$`)
	// retiredStatus follows the word status as a key, a label or a heading, or ends the title in brackets.
	retiredStatus = regexp.MustCompile(`(?m)^[\W_]*status[^\pL\pN]{1,20}(?:superseded|deprecated|obsolete|archived|rejected|withdrawn)\b|^# .*\((?:superseded|deprecated|obsolete|archived)\)\s*$`)
)

type retired bool

// IsRetired reports whether a document's path or its head says that another has taken its place.
func IsRetired(f *workspace.File) bool {
	return hasAny(strings.ToLower(f.Path), "legacy", "old", "archive") && oldName.MatchString(f.Path) || bool(workspace.MemoFile(f, saysRetired))
}

func saysRetired(f *workspace.File) retired {
	head, _, _ := strings.Cut(lowerHead(f), "```")
	return retired(hasAny(head, "superseded", "deprecated", "obsolete", "archived", "rejected", "withdrawn") && retiredStatus.MatchString(head))
}
