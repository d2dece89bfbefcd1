package usage_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"almanac/internal/browser"
	"almanac/internal/site/upgrade/usage"
	"almanac/internal/testenv"
)

func TestKubePrometheus(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads the corpus")
	}
	folder := testenv.Corpus(t, "deployments", "kube-prometheus-0.8")
	server := browser.Serve(t, testenv.Corpus(t, "kubernetes", "complete.yaml"), "")
	p := newProject(server.Site)
	files, err := usage.Gather([]string{folder}, nil)
	report, unknown := p.Between("1.20", "1.33")
	if err != nil || unknown != nil {
		t.Fatal(err, unknown)
	}
	result := p.Check(p.Read(files), report.From.Index, report.To.Index)
	var got []string
	for _, f := range result.Findings {
		got = append(got, fmt.Sprint(filepath.Base(f.File), " ", f.Name, " ", f.Release, " ", f.Breaks(), " ", f.Use))
	}
	for _, want := range []string{
		"alertmanager-podDisruptionBudget.yaml policy/v1beta1 PodDisruptionBudget v1.25.0 true policy/v1",
		"prometheus-podDisruptionBudget.yaml policy/v1beta1 PodDisruptionBudget v1.25.0 true policy/v1",
		"kubernetes-prometheusRule.yaml scheduler_e2e_scheduling_duration_seconds v1.27.0 true scheduler_scheduling_attempt_duration_seconds",
		"grafana-dashboardDefinitions.yaml scheduler_e2e_scheduling_duration_seconds v1.27.0 true scheduler_scheduling_attempt_duration_seconds",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is missing from\n%s", want, strings.Join(got, "\n"))
		}
	}
	// Its proxies have a --logtostderr of their own.
	if slices.ContainsFunc(result.Findings, func(f usage.Finding) bool { return f.What == "flag" }) || len(result.Unread) > 0 {
		t.Errorf("got %s, and unread %v", got, result.Unread)
	}

	tab := open(t, server, "?from=1.20&to=1.33")
	tab.Drop(folder)
	agree(t, tab, p, "1.20", "1.33", folder)
}

// manyObjects returns 5,000 objects: the manifests of kube-prometheus that are under 8 KB, over and over.
func manyObjects(b *testing.B) string {
	paths, _ := filepath.Glob(filepath.Join(testenv.Corpus(b, "deployments", "kube-prometheus-0.8", "manifests"), "*.yaml"))
	var objects []string
	for _, path := range paths {
		if data, err := os.ReadFile(path); err == nil && len(data) < 8<<10 && !strings.Contains(string(data), "\nitems:") {
			objects = append(objects, string(data))
		}
	}
	text := strings.Join(slices.Repeat(objects, 5000)[:5000], "---\n")
	b.SetBytes(int64(len(text)))
	return text
}

func BenchmarkCommand(b *testing.B) {
	p, text := load(b, testenv.Corpus(b, "kubernetes", "complete.yaml")), manyObjects(b)
	list := "apiVersion: v1\nkind: List\nitems:\n- " + strings.ReplaceAll(strings.ReplaceAll(text, "\n", "\n  "), "  ---\n  ", "- ")
	for _, form := range [][2]string{{"documents", text}, {"list", list}} {
		b.Run(form[0], func(b *testing.B) {
			for b.Loop() {
				if p.check(b, "1.20", "1.33", map[string]string{"all.yaml": form[1]}).Breaking() == 0 {
					b.Fatal("nothing was found")
				}
			}
		})
	}
}

// BenchmarkPage times a paste until its findings stand, and the longest that the page's thread is held meanwhile.
func BenchmarkPage(b *testing.B) {
	tab := open(b, browser.Serve(b, testenv.Corpus(b, "kubernetes", "complete.yaml"), ""), "?from=1.20&to=1.33")
	put(tab, `'kubelet'`) // the server renders the rules when they are first asked for
	tab.Do(`window.text = ` + browser.JS(manyObjects(b)) + `; window.longest = 0;
		new PerformanceObserver((list) => { for (const task of list.getEntries()) longest = Math.max(longest, task.duration); }).observe({type: 'longtask'})`)
	for b.Loop() {
		tab.Do(`const clipboardData = new DataTransfer(); clipboardData.setData('text/plain', text);
			document.querySelector('#files').dispatchEvent(new ClipboardEvent('paste', {clipboardData, cancelable: true}))`)
		tab.Wait(checked + `.includes(' places.')`)
	}
	b.ReportMetric(browser.Eval[float64](tab, "longest"), "ms-held")
}
