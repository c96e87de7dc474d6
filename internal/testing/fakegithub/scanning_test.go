package fakegithub

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
)

const (
	upload = "POST " + repo + "/code-scanning/sarifs"

	goodRule = `{"id":"r","name":"n","shortDescription":{"text":"short"},"fullDescription":{"text":"full"},` +
		`"help":{"text":"help"},"properties":{"tags":["tag"]}}`
	goodLocation = `{"physicalLocation":{"artifactLocation":{"uri":"docs/a%20b.md"},` +
		`"region":{"startLine":2,"startColumn":3,"endLine":2,"endColumn":9}}}`
	goodResult = `{"ruleId":"r","ruleIndex":0,"level":"error","message":{"text":"message"},` +
		`"locations":[` + goodLocation + `],"partialFingerprints":{"primaryLocationLineHash":"ab:1"}}`
	goodRun = `{"tool":{"extensions":[],"driver":{"name":"tool","rules":[` + goodRule + `]}},` +
		`"automationDetails":{"id":"a/b/c"},"results":[` + goodResult + `]}`
	goodSARIF = `{"$schema":"schema","version":"2.1.0","runs":[` + goodRun + `]}`
)

func (c client) packed(sarif string) string {
	var buffer bytes.Buffer
	w := gzip.NewWriter(&buffer)
	if _, err := w.Write([]byte(sarif)); err != nil {
		c.t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		c.t.Fatal(err)
	}
	return base64.StdEncoding.EncodeToString(buffer.Bytes())
}

func uploadOf(ref, sha, sarif string) string {
	return fmt.Sprintf(`{"ref":%q,"commit_sha":%q,"sarif":%q}`, ref, sha, sarif)
}

// poll uploads the SARIF and returns the call that asks how it fared.
func (c client) poll(sarif string) string {
	c.t.Helper()
	answer := c.expect(upload, uploadOf("refs/pull/7/merge", mergeSHA, c.packed(sarif)), 202)
	return "GET " + decode[linkJSON](c.t, answer.body).URL
}

func TestSARIFIsAcceptedAfterPendingPolls(t *testing.T) {
	c := start(t, Options{})
	c.Configure(func(s *Settings) { s.PendingPolls = 2 })
	poll := c.poll(goodSARIF)
	for _, status := range []string{"pending", "pending", "complete"} {
		c.expect(poll, "", 200, status)
	}
	a := c.Analyses()[0]
	equal(t, "analysis", [...]string{a.Ref, a.SHA, a.Tool, a.Category, string(a.SARIF)},
		[...]string{"refs/pull/7/merge", mergeSHA, "tool", "a/b", goodSARIF})
}

func TestSARIFUploadRefusals(t *testing.T) {
	c := start(t, Options{})
	const main, queue = "refs/heads/main", "gh-readonly-queue/main/pr-7"
	c.StartRun(Run{Branch: queue})
	good := c.packed(goodSARIF)
	c.expect(upload, uploadOf("main", headSHA, good), 400, "full ref")
	c.expect(upload, uploadOf(main, "1111111", good), 400, "commit_sha")
	c.expect(upload, uploadOf("refs/heads/gone", headSHA, good), 404, "not found in this repository")
	c.expect(upload, uploadOf("refs/pull/8/merge", headSHA, good), 404)
	c.expect(upload, uploadOf("refs/heads/"+queue, headSHA, good), 404)
	c.expect(upload, uploadOf("refs/pull/7/merge", headSHA, good), 400, "does not belong")
	c.expect(upload, uploadOf("refs/pull/7/head", mergeSHA, good), 400, "does not belong")
	c.expect(upload, `{"category":"c"}`, 400, "unknown field")
	c.expect(upload, uploadOf(main, headSHA, good[:8]+"\n"+good[8:]), 400, "one line")
	c.expect(upload, uploadOf(main, headSHA, base64.StdEncoding.EncodeToString([]byte(goodSARIF))), 400, "gzip")
	c.expect(upload, uploadOf(main, headSHA, c.packed("{")), 400)
	c.expect(upload, uploadOf(main, headSHA, c.packed(`{"runs":[]}`)), 400, "no runs")
	c.expect(upload, uploadOf(main, headSHA, base64.StdEncoding.EncodeToString(make([]byte, 10_000_001))), 413)
	c.Configure(func(s *Settings) { s.CodeScanningDisabled = true })
	c.expect(upload, uploadOf(main, headSHA, good), 403, "Code Security must be enabled")
	equal(t, "analyses", len(c.Analyses()), 0)
}

func TestSARIFProcessingFailures(t *testing.T) {
	c := start(t, Options{})
	times := func(n int, item string) string { return strings.Repeat(item+",", n-1) + item }
	long := func(n int) string { return `"` + strings.Repeat("x", n) + `"` }
	for _, test := range []struct{ old, wrong, reason string }{
		{`"schema"`, `""`, "$schema"},
		{`"2.1.0"`, `"2.0.0"`, "version"},
		{`"name":"tool"`, `"name":""`, "driver.name"},
		{`[` + goodRule + `]`, `null`, "driver.rules"},
		{`[` + goodResult + `]`, `null`, "results is missing"},
		{`"id":"r"`, `"id":""`, "id is missing"},
		{`"short"`, `""`, "shortDescription"},
		{`"full"`, `""`, "fullDescription"},
		{`"text":"help"`, `"markdown":"help"`, "help.text"},
		{`"short"`, long(1025), "1025 characters"},
		{`"full"`, long(1025), "1025 characters"},
		{`"n"`, long(256), "256 characters"},
		{`"tag"`, times(2, `"tag"`), "tags repeat"},
		{`"text":"message"`, `"text":""`, "message.text"},
		{`"error"`, `"info"`, "level"},
		{`"ruleIndex":0`, `"ruleIndex":1`, "ruleIndex"},
		{`primaryLocationLineHash`, `other`, "primaryLocationLineHash"},
		{goodLocation, ``, "at least one location"},
		{`"startLine":2`, `"startLine":0`, "each from 1"},
		{`,"endColumn":9`, ``, "each from 1"},
		{`"endColumn":9`, `"endColumn":2`, "ends before"},
		{`docs/a%20b.md`, ``, "uri"},
		{`docs/a%20b.md`, `a b.md`, "uri"},
		{`docs/a%20b.md`, `a#b.md`, "uri"},
		{`docs/a%20b.md`, `100%.md`, "uri"},
		{`docs/a%20b.md`, `a:b.md`, "uri"},
		{`docs/a%20b.md`, `/a.md`, "uri"},
		{`docs/a%20b.md`, `../a.md`, "uri"},
		{goodRun, times(2, goodRun), "same tool and category"},
		{goodRun, times(21, goodRun), "21 runs"},
		{goodRule, times(25_001, "{}"), "25001 rules"},
		{goodResult, times(25_001, "{}"), "25001 results"},
		{goodLocation, times(1001, goodLocation), "1001 locations"},
		{`"tag"`, times(21, `"tag"`), "21 tags"},
		{`"extensions":[`, `"extensions":[` + times(101, "{}"), "101 extensions"},
		{`"ruleId"`, `"codeFlows":[{"threadFlows":[{"locations":[` + times(10_001, "{}") + `]}]}],"ruleId"`, "10001 thread-flow"},
	} {
		c.expect(c.poll(strings.Replace(goodSARIF, test.old, test.wrong, 1)), "", 200, `"failed"`, test.reason)
	}
	equal(t, "analyses", len(c.Analyses()), 0)

	c.expect(c.poll(strings.Replace(goodSARIF, goodResult, "", 1)), "", 200, "complete")
	c.expect(c.poll(strings.Replace(goodSARIF, "docs/a%20b.md", "./a:b.md", 1)), "", 200, "complete")
}
