package format_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"

	"github.com/dreamcheck/dreamcheck/checks"
	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

func startBrowser(t testing.TB) *rod.Browser {
	path, _ := exec.LookPath("chromium")
	if path == "" {
		path, _ = exec.LookPath("google-chrome")
	}
	if path == "" && os.Getenv("NEED_BROWSER") != "" {
		t.Fatal("neither chromium nor google-chrome is installed")
	} else if path == "" {
		t.Skip("this test needs chromium or google-chrome")
	}
	// A CI runner may forbid the sandbox, and the browser reaches nothing but the test's own page.
	chromium := launcher.New().Bin(path).Leakless(false).NoSandbox(os.Geteuid() == 0 || os.Getenv("CI") != "").
		Set("no-proxy-server").Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	browser := rod.New().ControlURL(chromium.MustLaunch()).MustConnect()
	t.Cleanup(func() { browser.MustClose(); chromium.Cleanup() })
	return browser.Timeout(3 * time.Minute)
}

// servePage also stands in for the repository's site.
func servePage(t testing.TB, r *report.Report) string {
	var page []byte
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		switch w.Header().Set("Content-Type", "text/html"); {
		case request.URL.Path == "/":
			_, _ = w.Write(page)
		case request.URL.Path != "/favicon.ico" && !strings.HasPrefix(request.URL.Path, "/o/r/"):
			t.Errorf("the page loaded %s", request.URL)
		}
	}))
	t.Cleanup(server.Close)
	r.Repository = server.URL + "/o/r"
	page, err := format.HTML(r)
	if err != nil {
		t.Fatal(err)
	}
	return server.URL
}

func TestPageInABrowser(t *testing.T) {
	const hostile = `"><img src=x onerror=alert(1)>.md`
	var many strings.Builder
	for i := range 40 {
		fmt.Fprintf(&many, "- [a](#gone-%d)\n", i)
	}
	repo := testrepo.NewGit(t, 9, "-- README.md --\n# Home\n\n[Guide](docs/guide.md) [old](old.md)\n-- docs/guide.md --\n# Guide\n-- docs/many.md --\n"+many.String()+
		"-- docs-old/a.md --\n"+strings.Repeat("[a](gone.md)\n", 5)+"-- CLAUDE.md --\nBe brief.\n")
	repo.Move("docs/guide.md", "docs/manual.md").Add("-- old.md --\n# Old\n").Write(hostile, "[a](#gone) </script><script>alert(1)</script>")
	r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD"}).Listing(checks.Warn)
	url := servePage(t, r)
	page := startBrowser(t).MustPage(url).MustWaitLoad()
	shows := func(selector, text string) {
		t.Helper()
		if err := page.Timeout(20 * time.Second).Wait(rod.Eval(`(s, text) => document.querySelector(s)?.innerText.includes(text)`, selector, text)); err != nil {
			t.Fatalf("%s lacks %q:\n%s", selector, text, page.MustElement("body").MustText())
		}
	}
	number := func(selector string) int { return len(page.MustElements(selector)) }

	// It opens on the change.
	shows("header", "2 new errors, 1 fixed, since the base "+r.Comparison.Base[:7])
	shows("header", "of lower severity not listed")
	shows("#count", "3 findings; the filters hide 45")
	shows("#list", hostile)
	if number("img, script") != 2 {
		t.Error("repository text became markup")
	}

	// A finding opens by keyboard, and leads to its line.
	row := page.MustElementR("#list summary", "README.md:3 links to docs/guide")
	row.MustFocus().MustType(input.Enter)
	for _, part := range []string{"+ [Guide](docs/manual.md)", "It is broken for a reader", "<!-- dreamcheck-ignore broken-refs -->"} {
		shows("#list", part)
	}
	row.MustElement("a").MustClick()
	page.MustWait(`(url) => location.href === url`, url+"/o/r/blob/"+r.Commit+"/README.md?plain=1#L3")
	page.MustNavigate(url).MustWaitLoad()

	// A filter survives a reload and Back, and a folder is not a prefix.
	page.MustElement("#clear").MustType(input.Enter)
	shows("#count", "47 findings")
	page.MustElementR("#folders a", "^docs/").MustType(input.Enter)
	shows("#count", "40 findings")
	page.MustReload().MustWaitLoad()
	shows("#count", "40 findings")
	page.MustElement("[name=folder]").MustSelectAllText().MustInput("docs-old").MustType(input.Enter)
	shows("#list", "5 links go to docs-old/gone.md")
	page.MustEval(`() => history.back()`)
	shows("#count", "40 findings")

	// Tab reaches every control.
	page.MustEval(`() => { document.querySelector("h1 a").focus(); document.activeElement.dataset.reached = ""; addEventListener("focusin", (e) => e.target.dataset.reached = "") }`)
	for range number("a, button, input, select, summary") {
		page.Keyboard.MustType(input.Tab)
	}
	if missed := page.MustEval(`() => [...document.querySelectorAll(":is(a, button, input, select, summary):not([data-reached])")].filter((e) => e.checkVisibility()).map((e) => e.outerHTML).join()`).Str(); missed != "" {
		t.Errorf("Tab misses %s", missed)
	}

	if page.MustEval(`() => dispatchEvent(new Event("beforeprint"))`); number("#list > li") != 40 {
		t.Error("printing does not show all")
	}
	page.MustElementR("#advice a", "--fix").MustClick()
	shows("#count", "1 finding;")
}

// BenchmarkPage opens a page and filters it.
func BenchmarkPage(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			r := &report.Report{Score: new(1), Commit: "abc"}
			for i := range n {
				r.Findings = append(r.Findings, report.Finding{
					Check: "broken-refs", Severity: checks.Error, Path: fmt.Sprintf("docs/%d/page-%d.md", i%50, i/5), Line: i + 1,
					Message: fmt.Sprintf("links to gone-%d.md, which does not exist", i), Group: fmt.Sprint("links go to ", i), Excerpt: strings.Repeat("word ", 20),
				})
			}
			url, page := servePage(b, r), startBrowser(b).MustPage()
			for b.Loop() {
				page.MustNavigate("about:blank").MustNavigate(url).MustWaitLoad()
				page.MustEval(`() => { document.querySelector("#folders a").click(); return document.body.offsetHeight }`)
			}
		})
	}
}
