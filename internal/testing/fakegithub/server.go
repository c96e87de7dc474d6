// Package fakegithub is a strict stand-in for GitHub, served on loopback over
// real HTTP. It holds one repository and refuses what GitHub refuses. It shares
// no code with dreamcheck's client, so the two cannot agree on a mistake by
// construction.
//
//	gh := fakegithub.New(fakegithub.Options{GitDir: dir})
//	defer gh.Close()
//	gh.SetPull(fakegithub.Pull{Number: 7, HeadSHA: head, BaseSHA: base})
//	env := gh.Env(gh.StartRun(fakegithub.Run{Branch: "topic", SHA: head}))
//	gh.FailNext(fakegithub.CreateComment, 1, fakegithub.DropAfter())
//	// Run the action with env and fakegithub.Token, then look at
//	// gh.Comments(7), gh.Analyses(), gh.Artifacts() and gh.Requests().
//
// All methods are safe for concurrent use, also from a [Server.Before] hook.
package fakegithub

import (
	"cmp"
	"net/http/httptest"
	"sync"
	"time"
)

// The repository that every server holds, and the credentials that open it.
const (
	Owner              = "octo"
	Name               = "handbook"
	Repository         = Owner + "/" + Name
	RepositoryID int64 = 4242
	Token              = "ghs_fake-api-token"
	DefaultLogin       = "github-actions[bot]"
)

// Options are fixed for the life of a server.
type Options struct {
	// GitDir is the git repository, bare or not, behind the git data routes.
	// Without one they answer 404, and a SARIF upload may name any commit.
	GitDir string
	// DefaultBranch is "main" unless set.
	DefaultBranch string
}

// Settings can change between requests, through [Server.Configure].
type Settings struct {
	Permissions Permissions // what Token may do; starts as [WriteAll]
	Login       string      // whom Token writes as; starts as DefaultLogin

	IssuesDisabled         bool // creating an issue gives 410
	LacksUpdateRefs        bool // GraphQL refuses that mutation
	ActionsMayNotOpenPulls bool // opening a pull request gives 403
	CodeScanningDisabled   bool // the SARIF routes give 403
	PendingPolls           int  // how often each later upload polls as "pending"

	CamelCase            bool // the results service spells its answers as act does
	QuotaSpent           bool // CreateArtifact reports "insufficient usage"
	ArtifactsOldestFirst bool // GitHub promises no order; the default is newest first
}

// Server is a running fake.
type Server struct {
	// URL is the root of the REST API, without a trailing slash.
	URL string

	options Options
	http    *httptest.Server
	closing chan struct{}
	once    sync.Once

	mu             sync.Mutex // guards the rest, and is held while a handler runs
	settings       Settings
	lastID         int64
	lastTime       time.Time
	requests       []Request
	faults         map[Route][]plannedFault
	hooks          map[Route]func()
	issues         map[int]Issue
	pulls          map[int]Pull
	comments       []Comment
	reviewComments []ReviewComment
	uploads        map[string]*sarifUpload
	analyses       []Analysis
	jobs           []Run
	staged         map[string]*stagedArtifact // by the signature of the upload URL
	artifacts      []Artifact
	downloads      map[string]download // by the signature of the download URL
}

// New starts a server on a free loopback port. The caller must Close it.
func New(options Options) *Server {
	options.DefaultBranch = cmp.Or(options.DefaultBranch, "main")
	s := &Server{
		options:   options,
		closing:   make(chan struct{}),
		settings:  Settings{Permissions: WriteAll(), Login: DefaultLogin},
		lastID:    1 << 32, // GitHub's ids have outgrown 32 bits
		faults:    map[Route][]plannedFault{},
		hooks:     map[Route]func(){},
		issues:    map[int]Issue{},
		pulls:     map[int]Pull{},
		uploads:   map[string]*sarifUpload{},
		staged:    map[string]*stagedArtifact{},
		downloads: map[string]download{},
	}
	s.http = httptest.NewUnstartedServer(s.mux())
	// Go's transport silently repeats a GET that dies on a reused connection,
	// which would hide an injected drop from the client under test.
	s.http.Config.SetKeepAlivesEnabled(false)
	s.URL = "http://" + s.http.Listener.Addr().String()
	s.http.Start()
	return s
}

// Close releases hanging requests and stops the server. It may be called twice.
func (s *Server) Close() {
	s.once.Do(func() {
		close(s.closing)
		s.http.Close()
	})
}

// Configure lets change edit the settings. change must not call the server.
func (s *Server) Configure(change func(*Settings)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.settings)
}

func (s *Server) nextID() int64 {
	s.lastID++
	return s.lastID
}

// nextTime is the present, but never the same second twice: the API's
// timestamps have no finer unit, and clients sort by them.
func (s *Server) nextTime() time.Time {
	now := time.Now().UTC().Truncate(time.Second)
	if !now.After(s.lastTime) {
		now = s.lastTime.Add(time.Second)
	}
	s.lastTime = now
	return now
}
