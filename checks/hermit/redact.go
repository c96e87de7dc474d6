package hermit

import (
	"regexp"
	"strings"

	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
)

const (
	hidden = "[id]"
	// shortestID keeps a value such as "1" from hiding every count in a text.
	shortestID = 3
)

var (
	// idShape matches what Discord, Telegram and Slack give out, even if no configuration names it.
	idShape = regexp.MustCompile(`\d{9,}|\b[UCDGW]0[A-Z0-9]{7,}\b`)
	idToken = regexp.MustCompile(`[\pL\pN]+`)
	// idSetting finds ids in a configuration that does not parse.
	idSetting = regexp.MustCompile(`"\w*_id"\s*:\s*"?([^",}\s]+)`)
)

// redactor keeps chat and user ids out of free text, such as an alert that quotes one.
type redactor struct{ ids []string }

func (r *redactor) learn(id string) {
	if len(id) >= shortestID && id != "null" {
		r.ids = append(r.ids, id)
	}
}

func (r *redactor) learnFromConfig(text []byte, settings yamldoc.Value) {
	for _, m := range idSetting.FindAllSubmatch(text, -1) {
		r.learn(string(m[1]))
	}
	var visit func(v yamldoc.Value, isID bool)
	visit = func(v yamldoc.Value, isID bool) {
		for key, field := range v.Fields() {
			visit(field, isID || strings.HasSuffix(key, "_id") || strings.HasSuffix(key, "_ids") || strings.HasSuffix(key, "users") || strings.HasSuffix(key, "chats"))
		}
		for _, id := range v.Texts() {
			if isID {
				r.learn(id)
			}
		}
	}
	visit(settings.Get("channels"), false)
}

// learnPerson takes a task's requester or the like. A role such as "operator" is no id.
func (r *redactor) learnPerson(who string) {
	if _, id, qualified := strings.Cut(who, ":"); qualified && strings.ContainsAny(id, "0123456789") {
		r.learn(id)
	} else if strings.ContainsAny(who, "0123456789@") {
		r.learn(who)
	}
}

// clean also puts the text on one line.
func (r *redactor) clean(text string) string {
	const distinctive = 6
	for _, id := range r.ids {
		if len(id) >= distinctive {
			text = strings.ReplaceAll(text, id, hidden)
		} else if strings.Contains(text, id) {
			text = idToken.ReplaceAllStringFunc(text, func(token string) string {
				if token == strings.TrimPrefix(id, "-") {
					return hidden
				}
				return token
			})
		}
	}
	return strings.Join(strings.Fields(idShape.ReplaceAllString(text, hidden)), " ")
}
