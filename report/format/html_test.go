package format_test

import (
	"context"
	"encoding/xml"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/dreamcheck/dreamcheck/internal/dream"
	"github.com/dreamcheck/dreamcheck/internal/testing/checktest"
	"github.com/dreamcheck/dreamcheck/internal/testing/testrepo"
	"github.com/dreamcheck/dreamcheck/report"
	"github.com/dreamcheck/dreamcheck/report/format"
)

// driver works the page in a frame, and writes down what a user would see.
const driver = `<pre id="seen"></pre><script>
const seen = [];
function run(page) {
  try { drive(page); } catch (error) { seen.push(error); }
  document.getElementById("seen").textContent = seen.join("\n");
}
function drive(page) {
  const get = (id) => page.getElementById(id);
  const shown = () => [...page.querySelectorAll("#list > li")].filter((row) => row.offsetHeight > 0);
  const note = () => seen.push(shown().length + " " + get("count").textContent);
  const set = (id, value) => { get(id).value = value; get(id).dispatchEvent(new Event("input", {bubbles: true})); };
  note();
  get("more").click(); note();
  set("severity", "info"); note(); set("severity", "");
  set("check", "orphans"); note(); set("check", "");
  set("path", "MANY"); note(); set("path", "");
  get("new").click(); note();
  seen.push(shown()[0].querySelector("p").textContent);
  page.querySelector("#map .orphan").dispatchEvent(new MouseEvent("click", {bubbles: true})); note();
  seen.push(page.querySelectorAll("img, script").length + " script, " + getComputedStyle(get("filters")).display);
}</script><iframe src="/page" onload="run(this.contentDocument)"></iframe>`

func browser(t *testing.T) string {
	for _, name := range []string{"chromium", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("NEED_BROWSER") != "" {
		t.Fatal("neither chromium nor google-chrome is installed")
	}
	t.Skip("this test needs chromium or google-chrome")
	return ""
}

func TestPageInABrowser(t *testing.T) {
	chromium := browser(t)
	const hostile = `"><img src=x onerror=alert(1)>.md`
	repo := testrepo.New(t, "-- README.md --\n# Home\n[a](many.md)\n-- lost.md --\n# Lost\n")
	var many strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&many, "- [a](#gone-%d)\n", i)
	}
	repo.Write("many.md", many.String())
	repo.Git("init", "--quiet")
	repo.Commit("old faults")
	repo.Write("docs/"+hostile, "[a](#gone) <script>alert(1)</script>")
	repo.Write("README.md", "# Home\n[a](many.md) [b](docs/)\n")
	r := checktest.RunWith(t, dream.Options{Dir: repo.Dir, Base: "HEAD", Checks: []string{"broken-refs", "orphans"}})
	r.Findings[0].Message += " <img src=y>"
	page, err := format.HTML(r)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		switch r.URL.Path {
		case "/":
			_, _ = w.Write([]byte(driver))
		case "/page":
			_, _ = w.Write(page)
		case "/favicon.ico":
		default:
			t.Errorf("the page loaded %s", r.URL)
		}
	}))
	defer server.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	dom, err := exec.CommandContext(ctx, chromium, "--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--no-proxy-server",
		"--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--dump-dom", server.URL).Output()
	seen := regexp.MustCompile(`(?s)<pre id="seen">(.*?)</pre>`).FindSubmatch(dom)
	if err != nil || seen == nil {
		t.Fatalf("the browser gave %q: %v", dom, err)
	}
	want := strings.Join([]string{
		"25 Showing 25 of 10,002", "100 Showing 100 of 10,002", "1 Showing 1 of 1", "1 Showing 1 of 1", "25 Showing 25 of 10,000", "1 Showing 1 of 1",
		"error new docs/" + hostile + ":1 links to #gone, but this file has no such section <img src=y> broken-refs",
		"1 Showing 1 of 1", "1 script, flex",
	}, "\n")
	if got := html.UnescapeString(string(seen[1])); got != want {
		t.Errorf("the page showed\n%s\nwant\n%s", got, want)
	}
}

func TestBadge(t *testing.T) {
	for want, r := range map[string]report.Report{
		"attention 78":     {Status: report.Attention, Score: new(78)},
		"healthy 100":      {Status: report.Healthy, Score: new(100)},
		"nothing to check": {Status: report.Healthy},
	} {
		var svg struct {
			Texts []string `xml:"g>text"`
		}
		if err := xml.Unmarshal(format.Badge(&r), &svg); err != nil || strings.Join(svg.Texts, " ") != "dreamcheck "+want {
			t.Errorf("the badge says %q, want %q: %v", svg.Texts, want, err)
		}
	}
}
