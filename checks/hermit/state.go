package hermit

import (
	"cmp"
	"path"
	"strings"
	"time"
	_ "time/tzdata" // the image has no zone files

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/text/textfile"
	"github.com/dreamcheck/dreamcheck/internal/text/yamldoc"
	"github.com/dreamcheck/dreamcheck/internal/workspace"
	"github.com/dreamcheck/dreamcheck/report"
)

const configName = "config.json"

// state is one reading of the directory: the summary, and each check's subjects and findings.
type state struct {
	report.Hermit
	checks.Input
	redactor
	dir      *workspace.File
	settings yamldoc.Value
	zone     *time.Location
	subjects map[string][]string
	findings map[string][]checks.Finding
}

var stateOf = checks.Shared(func(in checks.Input) *state {
	s := in.Workspace
	st := &state{Input: in, zone: time.UTC, subjects: map[string][]string{}, findings: map[string][]checks.Finding{}}
	st.dir, _ = locate(s)
	st.Directory, st.settings = st.dir.Path, st.json(configName)
	st.HasConfig = st.settings.Exists()
	if name := st.settings.Get("timezone").Text(); name != "Local" {
		if zone, err := time.LoadLocation(name); err == nil {
			st.zone = zone
		}
	}
	st.learnFromConfig(st.dir.Lookup(configName).Text(), st.settings)
	tasks := st.readTasks()
	proposals, reflection := st.readProposals(tasks), st.json("state/reflection-state.json")
	recent := recentTasks(tasks)
	st.readAlerts()
	st.readRoutines(reflection)
	st.readChannels()
	st.readKnowledge()
	st.queue(proposals)
	st.findFragileZones(recent, proposals)
	st.learnings(reflection, recent)
	st.readRuntime()
	return st
})

// examine names a file by its path below the directory.
func (st *state) examine(check, name string) string {
	name = path.Join(st.dir.Path, st.clean(name))
	st.subjects[check] = append(st.subjects[check], name)
	return name
}

func (st *state) reportMalformed(name string, line int, key, message string) {
	st.reportBriefly(idStateFiles, name, line, key, message, "")
}

// reportBriefly also takes what may be said in public. Records are named after their titles, so there only their folder shows.
func (st *state) reportBriefly(check, name string, line int, key, message, public string) {
	f := checks.Finding{Path: st.examine(check, name), Line: line, Key: key, Message: message, Public: checks.Public{Message: public}}
	if folder, _, nested := strings.Cut(name, "/"); nested && folder != "state" {
		f.Public.Path = path.Join(st.dir.Path, folder)
	}
	st.findings[check] = append(st.findings[check], f)
}

// json returns an absent value for a file that is missing, or malformed and so reported.
func (st *state) json(name string) yamldoc.Value {
	value, fault := st.dir.Lookup(name).JSON()
	if fault != nil {
		st.Unreadable = append(st.Unreadable, name)
		st.reportBriefly(idStateFiles, name, fault.Line, "", fault.AsJSON(), "cannot be read as JSON")
	} else if value.Exists() {
		st.examine(idStateFiles, name)
	}
	return value
}

// time reads a recorded date, and reports one that is there but cannot be read. It is then zero, as for none.
func (st *state) time(name string, v yamldoc.Value) time.Time {
	t, ok := textfile.ParseTime(v.Text(), st.zone)
	if !ok && v.Text() != "" {
		st.reportMalformed(name, v.Line(), "date "+v.Text(), "has a date that cannot be read: "+textfile.DateFault(st.clean(v.Text())))
	}
	return t
}

// daysSince is nil for the zero time.
func (st *state) daysSince(t time.Time) *int {
	if t.IsZero() {
		return nil
	}
	return new(max(textfile.Days(t, st.Now), 0))
}

// earlier orders times with the zero time last.
func earlier(a, b time.Time) int {
	if a.IsZero() || b.IsZero() {
		return b.Compare(a)
	}
	return a.Compare(b)
}

// below returns a file's path below the directory.
func (st *state) below(f *workspace.File) string {
	return workspace.Relative(st.dir.RepoPath(), f.RepoPath())
}

// frontmatter is read line by line, as Hermit reads it: it is not always valid YAML.
func frontmatter(f *workspace.File) yamldoc.Value {
	if front := f.Front(); front != nil && front.End > 0 {
		return yamldoc.ParseFlat(f.Text()[:front.Close])
	}
	return yamldoc.Value{}
}

// tagsOf also takes a string that holds a list.
func tagsOf(front yamldoc.Value) []string {
	if text := front.Get("tags").Text(); text != "" {
		front = yamldoc.ParseFlat([]byte("tags: " + text))
	}
	return front.Get("tags").Texts()
}

func (st *state) readRuntime() {
	v := st.json("state/runtime.json")
	if !v.Exists() {
		return
	}
	text := func(key string) string { return st.clean(v.Get(key).Text()) }
	st.Runtime = &report.Runtime{
		Version: text("version"), SessionState: text("session_state"), SessionID: text("session_id"), CreatedAt: text("created_at"),
		UpdatedAt: text("updated_at"), LastActivity: cmp.Or(text("last_activity"), text("updated_at")),
		RuntimeMode: text("runtime_mode"), LastError: text("last_error"), WaitingReason: text("waiting_reason"),
	}
}

// SummaryOf returns the summary of a workspace that has a state directory.
func SummaryOf(in checks.Input) *report.Hermit { return &stateOf(in).Hermit }
