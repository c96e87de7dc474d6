package github

import (
	"cmp"
	"context"
	"errors"
	"net/http"
)

// MaxBody is the most bytes that a comment or an issue may have.
const MaxBody = 65_536

// maxCreations bounds the attempts to create something whose creation keeps failing unclearly.
const maxCreations = 2

// keeper maintains the one comment or issue that has a marker.
type keeper[T any] struct {
	// list returns our own, oldest first.
	list func() ([]T, error)
	// create returns the author. It is nil if nothing should be created.
	create         func(ctx context.Context) (string, error)
	update, retire func(T) error
}

// keep updates the oldest, and retires the rest. There is no atomic way to create one only if there is none,
// so after creating, even with an unclear answer, it looks again.
func keep[T any](ctx context.Context, c *Client, k keeper[T]) error {
	var unclear error
	created := false
	for creations := 0; ; creations++ {
		own, err := k.list()
		if created && len(own) == 0 { // the listing failed or lags; what was created is there
			return nil
		}
		if err != nil {
			return err
		}
		if kept, err := k.keepOldest(own); kept || err != nil || k.create == nil {
			return err
		}
		if created || creations == maxCreations {
			return cmp.Or(unclear, errors.New("it vanished as it was created"))
		}
		author, err := k.create(once(ctx))
		if unclear = explain(err); unclear != nil && !isAmbiguous(unclear) {
			return unclear
		}
		if created = err == nil; created {
			c.login = author
		} else if !sleep(ctx, c.options.Patience.Backoff) { // lets a request that is still under way land
			return unclear
		}
	}
}

// keepOldest passes over those that have been deleted since they were listed.
func (k keeper[T]) keepOldest(own []T) (kept bool, err error) {
	for _, item := range own {
		act := k.update
		if kept {
			act = k.retire
		}
		err := explain(act(item))
		if err != nil && !IsStatus(err, http.StatusNotFound) {
			return kept, err
		}
		kept = kept || err == nil
	}
	return kept, nil
}
