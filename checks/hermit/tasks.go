package hermit

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/dreamcheck/dreamcheck/internal/text/markdown"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
)

const (
	recentCount = 5
	// topCount is the length of the card's ranked lists.
	topCount = 3
)

// task is one record of tasks/.
type task struct {
	file           *workspace.File
	front          yamldoc.Value
	opened, closed time.Time
}

func (t task) text(key string) string { return t.front.Get(key).Text() }

// outcome is not stored; Hermit derives it too.
func (t task) outcome() string {
	switch by := t.text("closed_by"); {
	case t.text("status") == "closed" && (by == "check" || by == "confirmed"):
		return "done"
	case t.text("status") == "closed":
		return "cancelled"
	case t.text("result") != "":
		return "unconfirmed"
	}
	return "open"
}

func (st *state) readTasks() []task {
	var tasks []task
	for f := range st.dir.Lookup("tasks").Descendants() {
		if !f.IsRegular() || path.Ext(f.Name) != ".md" || f.Name[0] == '.' || strings.EqualFold(f.Stem(), "README") {
			continue
		}
		t, name := task{file: f, front: frontmatter(f)}, st.below(f)
		for _, key := range []string{"requester", "owner", "waiting_on"} {
			st.learnPerson(t.text(key))
		}
		st.examine(idStateFiles, name)
		required := []string{"title", "status", "opened_at"}
		if i := slices.IndexFunc(required, func(key string) bool { return t.text(key) == "" }); i >= 0 {
			st.reportMalformed(name, 1, "", "is no valid task record, and was skipped: it has no "+required[i])
			continue
		}
		if t.opened, t.closed = st.time(name, t.front.Get("opened_at")), st.time(name, t.front.Get("closed_at")); !t.opened.IsZero() {
			tasks = append(tasks, t)
		}
	}
	return tasks
}

// recentTasks returns the newest records, open ones included.
func recentTasks(tasks []task) []task {
	tasks = slices.SortedFunc(slices.Values(tasks), func(a, b task) int {
		return cmp.Or(cmp.Or(b.closed, b.opened).Compare(cmp.Or(a.closed, a.opened)), a.opened.Compare(b.opened), strings.Compare(a.file.Name, b.file.Name))
	})
	return tasks[:min(len(tasks), recentCount)]
}

// lessons returns a record's lessons, newest first, without their time and author.
func (t task) lessons() []string {
	var lessons []string
	inside := false
	for line := range strings.Lines(string(t.file.Text())) {
		if heading, ok := markdown.CutMarker(line, "##"); ok {
			inside = heading == "Lessons"
		} else if lesson, ok := markdown.CutMarker(line, "-"); ok && inside {
			if _, text, signed := strings.Cut(lesson, ": "); signed {
				lesson = text
			}
			lessons = append(lessons, lesson)
		}
	}
	slices.Reverse(lessons)
	return lessons
}

// learnings prefers the reflection queue, which few installations have.
func (st *state) learnings(reflection yamldoc.Value, recent []task) {
	queue := slices.DeleteFunc(reflection.Get("queue").Items(), func(v yamldoc.Value) bool {
		status := v.Get("status").Text()
		return status != "accepted" && status != "pending"
	})
	slices.Reverse(queue) // without times, the last is the newest
	at := func(v yamldoc.Value) time.Time {
		t, _ := textfile.ParseTime(v.Get("ts").Text(), st.zone)
		return t
	}
	slices.SortStableFunc(queue, func(a, b yamldoc.Value) int { return at(b).Compare(at(a)) })
	var all []string
	for _, v := range queue {
		if text := cmp.Or(v.Get("question").Text(), v.Get("observation").Text()); text != "" {
			all = append(all, text)
		}
	}
	if all == nil {
		for _, t := range recent {
			all = append(all, t.lessons()...)
		}
	}
	st.Learnings = []string{}
	for _, text := range all[:min(len(all), topCount)] {
		st.Learnings = append(st.Learnings, st.clean(text))
	}
}
