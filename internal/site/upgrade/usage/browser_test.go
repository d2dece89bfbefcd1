package usage_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"almanac/internal/browser"
	"almanac/internal/site/export"
	"almanac/internal/site/route"
	"almanac/internal/site/upgrade/usage"
	"almanac/internal/testenv"
)

func TestMain(m *testing.M) { browser.Main(m) }

const checked = `document.querySelector('#findings').ariaBusy === 'false' && document.querySelector('#own--verdict').textContent`

func open(tb testing.TB, server *browser.Server, query string) *browser.Tab {
	tab := browser.Open(tb, server)
	tab.Go("/upgrade/" + query)
	tab.Wait(`document.querySelector('#report').ariaBusy === 'false'`)
	return tab
}

// put sets the box's text, which is a JavaScript expression.
func put(tab *browser.Tab, text string) {
	tab.Do(`const box = document.querySelector('#files'); box.value = ` + text + `; box.dispatchEvent(new Event('input'))`)
	tab.Wait(checked)
}

// agree compares all that the page says of a folder with what the command finds there.
func agree(t *testing.T, tab *browser.Tab, p *project, from, to, folder string) {
	t.Helper()
	t.Chdir(filepath.Dir(folder))
	files, err := usage.Gather([]string{filepath.Base(folder)}, nil)
	report, unknown := p.Between(from, to)
	if err != nil || unknown != nil {
		t.Fatal(err, unknown)
	}
	result := p.Check(p.Read(files), report.From.Index, report.To.Index)
	headline, detail := result.Verdict()
	want := []string{headline + " " + detail}
	for _, f := range result.Findings {
		want = append(want, fmt.Sprintf("%s %t %s:%d %s %s", f.Name, f.Breaks(), f.File, f.Line, tab.Server.Base+f.URL, f.Sentence()))
	}
	for _, n := range result.Notes {
		want = append(want, "Names "+strings.Join(n.Names, " "))
	}
	want = append(want, result.Reach...)

	tab.Wait(checked)
	same(t, "the page, against the command", browser.Eval[[]string](tab, `[
		document.querySelector('#own--verdict').textContent.replace(/(?<=\d),(?=\d)/g, ''),
		...[...document.querySelectorAll('#findings li')].map((li) => {
			const sentence = li.querySelector('p').textContent.replace(' That was before this upgrade.', '');
			return [li.dataset.name, li.dataset.breaks, li.querySelector('.own-place').textContent, li.querySelector('a').getAttribute('href'), sentence].join(' ');
		}),
		...[...document.querySelectorAll('.own-names, #own--more > ul:last-child li')].map((e) => e.textContent)]`), want)

	checklist := export.Checklist{Title: p.checklist.Title, Site: route.NewSite(browser.Eval[string](tab, "location.origin")+tab.Server.Base, false)}
	same(t, "the copied findings, against the command's", browser.Eval[[]string](tab, `new Promise((done) => {
		navigator.clipboard.writeText = async (text) => done(text.replace(/(?<=\d),(?=\d{3} )/g, '').split('\n'));
		document.querySelector('#own--copy').click();
	})`), strings.Split(checklist.Findings(report, result), "\n"))
}

func TestPageAgreesWithTheCommand(t *testing.T) {
	server := browser.Fixture(t, archive(t, "site.txt"), "/sub")
	texts, _ := cases(t)
	files := map[string]string{"mine/README.md": "kubelet --mule", "mine/.git/config": "kubelet --mule", "mine/main.tf": "kubelet --mule",
		"mine/guessed": inWindows1252}
	for name, text := range texts {
		for how, save := range savedAs {
			files["mine/"+how+"/"+name] = save(text)
		}
	}
	for name, text := range overlay {
		files["mine/"+name] = text
	}
	folder, p := filepath.Join(testenv.Write(t, files), "mine"), newProject(server.Site)

	tab := open(t, server, "?from=1.1&to=1.3")
	tab.Drop(folder)
	agree(t, tab, p, "1.1", "1.3", folder)
	tab.Select("#upgrade--from", "v1.2.0")
	agree(t, tab, p, "1.2", "1.3", folder)

	tab.Click("#own--clear")
	tab.Wait(`!document.querySelector('#findings li')`)
	tab.Select("#upgrade--to", "v1.4.0")
	browser.Run(tab, "choosing a folder", chromedp.SetUploadFiles("#own--folder", []string{folder}))
	agree(t, tab, p, "1.2", "1.4", folder)
}

func TestPastedTextStaysInThePage(t *testing.T) {
	inner := browser.Fixture(t, archive(t, "site.txt"), "")
	var leaked, down atomic.Bool
	server := browser.Listen(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet || strings.Contains(fmt.Sprint(r.URL, r.Header), "secret") {
			leaked.Store(true)
		}
		if down.Load() && strings.HasSuffix(r.URL.Path, "rules.json") {
			http.Error(w, "down", http.StatusServiceUnavailable)
			return
		}
		inner.Handler.ServeHTTP(w, r)
	}), "")
	defer server.Close()
	const query = "?from=1.1&to=1.3"
	tab := open(t, server, query)
	tab.Allow("status of 503")
	says := func(selector, want string) {
		t.Helper()
		if got := tab.Text(selector); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", selector, got, want)
		}
	}

	down.Store(true)
	put(tab, browser.JS("kubelet --mule=secret --speed\n---\napiVersion: <img src=secret>\nkind: <b>x</b>\n---\n{{ .Values }}"))
	says("#own--verdict", "were not checked")
	down.Store(false)
	tab.Click("#own--verdict button")
	tab.WaitFor(`#findings li[data-name="--mule"][data-breaks="true"]`)
	says("#own--more", "<img src=secret> <b>x</b> (1)")
	says("#own--more", "pasted text:6: it is a template")
	says("#own--more", "is in turns a minute")
	if leaked.Load() || tab.Path() != "/upgrade/"+query || browser.Eval[bool](tab, `JSON.stringify([history.state, sessionStorage, localStorage]).includes('secret')`) {
		t.Errorf("the text left the page, at %s", tab.Path())
	}
	tab.Accessible()
	tab.Click("#findings .own-place")
	if got := browser.Eval[string](tab, `(({value, selectionStart, selectionEnd}) => value.slice(selectionStart, selectionEnd))(document.activeElement)`); got != "kubelet --mule=secret --speed" {
		t.Errorf("a finding's place selects %q", got)
	}

	if browser.Eval[bool](tab, `document.querySelector('#report').checkVisibility()`) {
		t.Error("the whole report is not folded")
	}
	tab.Click("#upgrade--whole > summary")
	says("#report", "repaint the shed")

	put(tab, `'kubelet --speed'`)
	says("#own--verdict", "Nothing breaks in what was checked. Checked 1 command line in 1 file.")
	says("#own--more", "Flags of kubelet: lists for v1.0 to v1.4.")
	put(tab, `'Dear all, how are you?'`)
	says("#own--verdict", "Nothing in these files could be checked.")
	put(tab, `'# a comment\n'.repeat(40000) + 'kubelet --mule'`)
	says("#findings", "pasted text:40001")
	says("#own--held", "A pasted text of 480,014 characters")

	large := filepath.Join(testenv.Write(t, map[string]string{"large.yaml": ""}), "large.yaml")
	if err := os.Truncate(large, usage.MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	tab.Drop(large)
	tab.Wait(checked + `.includes('more than 64 MB')`)
}

func TestJourney(t *testing.T) {
	browser.InBoth(t, browser.Fixture(t, archive(t, "site.txt"), "/sub"), func(reader browser.Reader) {
		reader.Go("/upgrade/?from=v1.1.0&to=v1.3.0")
		reader.Type("#files", "kubelet --mule")
		reader.WaitFor(`#findings li[data-name="--mule"][data-breaks="true"]`)
		reader.Select("#upgrade--from", "v1.2.0")
		reader.WaitFor(`#findings li[data-name="--mule"][data-breaks="false"]`)
		reader.Do(`const picker = document.querySelector('#own--files'), chosen = new DataTransfer();
			chosen.items.add(new File(['expr: pump_stroke_seconds_sum'], 'rules.yaml'));
			picker.files = chosen.files; picker.dispatchEvent(new Event('change'))`)
		reader.Back("/upgrade/?from=v1.1.0&to=v1.3.0")
		reader.WaitFor(`#findings li[data-name="pump_stroke_seconds"][data-breaks="true"]`)
	})
}
