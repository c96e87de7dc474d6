package action

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/dreamcheck/dreamcheck/internal/github"
	"github.com/dreamcheck/dreamcheck/internal/history"
	"github.com/dreamcheck/dreamcheck/internal/markdown"
	"github.com/dreamcheck/dreamcheck/internal/source"
)

// A workflow's token has 1,000 requests an hour for the whole repository.
const (
	maxFetches = 700
	// maxCodeFetches is for changed code, which is read only for the documents that it cites.
	maxCodeFetches = 150
	// baseSteps is how many times Patience.Step all of a base's requests may take.
	baseSteps = 3
)

// remoteObjects are a base's git objects. Those that the checkout has come from there, and only the rest
// through the API. Nothing is written to .git.
type remoteObjects struct {
	local     *history.Repo
	fetchTree func(id history.ID, recursive bool) (github.Listing, error)
	fetchBlob func(id history.ID) ([]byte, error)

	mu sync.Mutex // GitHub asks for requests one at a time
	github.Listing
	blobs                map[history.ID][]byte
	fetches, codeFetches int
	failure              error // after one, no further request is made
}

// remoteTree returns a commit's files. Its requests end with ctx.
func remoteTree(ctx context.Context, client *github.Client, local *history.Repo, commit history.ID) (source.Source, error) {
	o := &remoteObjects{
		local: local, blobs: map[history.ID][]byte{},
		fetchTree: func(id history.ID, recursive bool) (github.Listing, error) { return client.Tree(ctx, id, recursive) },
		fetchBlob: func(id history.ID) ([]byte, error) { return client.Blob(ctx, id) },
	}
	var err error
	o.Listing, err = o.fetchTree(commit, true)
	return sparing{source.Tree(o, commit), o}, err
}

func (o *remoteObjects) spend() error {
	if o.fetches++; o.failure == nil && o.fetches > maxFetches {
		o.failure = fmt.Errorf("it differs in more than %d files; check out with fetch-depth: 2, or 0 for a push", maxFetches)
	}
	return o.failure
}

func (o *remoteObjects) Tree(id history.ID) ([]history.Entry, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if entries, ok := o.Trees[id]; ok {
		return entries, nil
	}
	if entries, err := o.local.Tree(id); err == nil {
		return entries, nil
	}
	if o.spend() == nil {
		var listing github.Listing
		listing, o.failure = o.fetchTree(id, false)
		maps.Copy(o.Trees, listing.Trees)
		maps.Copy(o.Sizes, listing.Sizes)
	}
	return o.Trees[id], o.failure
}

func (o *remoteObjects) Size(id history.ID) (int64, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if size, ok := o.Sizes[id]; ok {
		return size, nil
	}
	return o.local.Size(id)
}

func (o *remoteObjects) Blob(id history.ID) ([]byte, error) {
	if data, err := o.local.Blob(id); err == nil {
		return data, nil
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if _, fetched := o.blobs[id]; !fetched && o.spend() == nil {
		o.blobs[id], o.failure = o.fetchBlob(id)
	}
	return o.blobs[id], o.failure
}

// sparing keeps a change to many source files from using up the requests that its documents need.
type sparing struct {
	source.Source
	objects *remoteObjects
}

func (s sparing) Read(file source.Item) ([]byte, error) {
	isCode := file.Kind == history.File && !markdown.IsMarkdown(file.Path) &&
		!slices.Contains([]string{"", ".json", ".jsonl", ".yml", ".yaml", ".toml", ".gitignore", ".mk", ".db"}, path.Ext(file.Path))
	if isCode && !s.objects.mayFetchCode(file.ID) {
		return nil, source.ErrSpared
	}
	return s.Source.Read(file)
}

func (o *remoteObjects) mayFetchCode(id history.ID) bool {
	if _, err := o.local.Size(id); err == nil {
		return true
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if _, fetched := o.blobs[id]; fetched {
		return true
	}
	o.codeFetches++
	return o.codeFetches <= maxCodeFetches
}
