package history

import "time"

// stride is how many commits a scout reads before the walk may follow.
const stride = 32

// scout follows first parents on another processor, and leaves their commits for a walk that comes behind and reads the
// trees. Any error is that walk's to meet.
type scout struct {
	// strides has a value for each stride that is done, and is closed at the end.
	strides chan struct{}
	stop    chan struct{}
	steps   int
}

func (r *Repo) sendScout(from *Commit, since time.Time) *scout {
	const lead = 16
	s := &scout{strides: make(chan struct{}, lead), stop: make(chan struct{})}
	go func() {
		defer close(s.strides)
		defer func() { _ = recover() }() // the walk meets a panic too, where its check can report it
		for c, n := from, 1; len(c.Parents) > 0 && !r.shallow[c.ID] && !c.Time.Before(since); n++ {
			parent, err := r.Commit(c.Parents[0])
			if err != nil {
				return
			}
			if c = parent; n%stride == 0 {
				select {
				case s.strides <- struct{}{}:
				case <-s.stop:
					return
				}
			}
		}
	}()
	return s
}

// follow is called before each step of the walk. It keeps the walk behind, so that no commit is read twice.
func (s *scout) follow() {
	if s.steps%stride == 0 {
		<-s.strides
	}
	s.steps++
}

// recall returns once the scout has stopped reading.
func (s *scout) recall() {
	close(s.stop)
	for running := true; running; {
		_, running = <-s.strides
	}
}
