// Command serve runs the fake GitHub with one pull request, for the container test.
//
// It writes two JSON values to standard output: how to reach the server, once
// it listens, and what the server holds, once it is interrupted or terminated.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/dreamcheck/dreamcheck/internal/testing/fakegithub"
)

func main() {
	var options fakegithub.Options
	var pull fakegithub.Pull
	flag.StringVar(&options.GitDir, "git", "", "git repository behind the git data routes")
	flag.IntVar(&pull.Number, "pull", 1, "number of the pull request")
	flag.StringVar(&pull.BaseSHA, "base", "", "its base commit")
	flag.StringVar(&pull.HeadSHA, "head", "", "its head commit")
	flag.StringVar(&pull.MergeSHA, "merge", "", "its test merge commit")
	flag.Parse()
	if err := serve(options, pull); err != nil {
		log.Fatal(err)
	}
}

func serve(options fakegithub.Options, pull fakegithub.Pull) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	server := fakegithub.New(options)
	defer server.Close()
	server.SetPull(pull)

	out := json.NewEncoder(os.Stdout)
	err := out.Encode(struct {
		URL, Token, Repository string
		RepositoryID           int64
	}{server.URL, fakegithub.Token, fakegithub.Repository, fakegithub.RepositoryID})
	if err != nil {
		return err
	}
	<-ctx.Done()
	return out.Encode(struct {
		Comments []fakegithub.Comment
		Analyses []fakegithub.Analysis
		Requests []fakegithub.Request
		Pulls    []fakegithub.Pull
	}{server.Comments(pull.Number), server.Analyses(), server.Requests(), server.Pulls()})
}
