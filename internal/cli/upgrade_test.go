package cli

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
)

func TestUpgrade(t *testing.T) {
	inProject(t, map[string]string{"almanac.yaml": "title: Pump\nchangelogs: CHANGELOG.md\n",
		"CHANGELOG.md": "## 1.1.0\n### Feature\n- ACTION REQUIRED: drain the <tank> \x1b[2J first (#2)\n## 1.0.0\n- First (#1)\n"})
	mentions(t, expect(t, exitOK, "upgrade", "--from", "1.0", "--to", "latest").stdout,
		"# Upgrade Pump from v1.0.0 to v1.1.0", "- [ ] ACTION REQUIRED: drain the &lt;tank> ")

	var report struct {
		From  string
		Notes []struct{ Release string }
	}
	out := expect(t, exitOK, "upgrade", "--from", "1.0", "--to", "1.1", "--format", "json").stdout
	if err := json.Unmarshal([]byte(out), &report); err != nil || report.From != "v1.0.0" || len(report.Notes) != 1 || report.Notes[0].Release != "v1.1.0" {
		t.Errorf("%v in %s", err, out)
	}
	if _, err := os.Stat("public"); err == nil {
		t.Error("upgrade wrote a site")
	}

	mentions(t, expect(t, exitUsage, "upgrade", "--from", "1.0").stderr, "--to")
	mentions(t, expect(t, exitUsage, "upgrade", "--from", "1.0", "--to", "1.1", "--format", "xml").stderr, "markdown or json")
	mentions(t, expect(t, exitUsage, "upgrade", "--from", "1.1.0-rc.5", "--to", "1.1").stderr, "v1.0.0 and v1.1.0")
	mentions(t, expect(t, exitUsage, "upgrade", "--from", "1.1", "--to", "1.0").stderr, "reversed")
}

var pumpProject = map[string]string{
	"almanac.yaml": "title: Pump\nrepo: https://example.com/pump\nbase_url: https://example.com/docs/\nchangelogs: CHANGELOG.md\nflags: help/{version}/*\n",
	"CHANGELOG.md": `# v1.3.0 (TBC)
- A bell (#40, @ada)
# v1.2.0
## Known Issues
It hums.
## Feature
- ACTION REQUIRED: ` + "`--speed`" + ` of pump is in turns a minute (#30, @ada)
- The seal no longer leaks when the water is near freezing (#20, @bo)
## Dependencies
### Changed
- example.com/Hose_pipe: v1.0.0 → v1.1.0
# v1.1.1 (TBC)
- The seal no longer leaks when the water is near freezing (#21, @bo)
# v1.1.0
- A gauge (#10, @ada)
# v1.0.1
- The seal no longer leaks when the water is near freezing (#22, @bo)
# v1.0.0
- First (#1, @ada)
`,
	"help/v1.1/pump": "Flags:\n      --mule string   Its name. (DEPRECATED: there is a motor.)\n      --speed int     The speed.\n",
	"help/v1.2/pump": "Flags:\n      --speed int     The speed.\n",
	"mine/old.sh":    "# starts it\npump --mule=Ned\n",
	"mine/new.sh":    "pump --speed=3\n",
	"mine/main.tf":   "resource {}\n",
}

func TestUpgradeOfFiles(t *testing.T) {
	inProject(t, pumpProject)
	mentions(t, expect(t, exitBreaks, "upgrade", "--from", "1.1", "--to", "1.2", "mine").stdout, "**1 thing breaks.** Checked 2 command lines in 2 files.",
		"[`--mule`](https://example.com/docs/flags/mule/) of pump is removed as of v1.2.0.\n  - `mine/old.sh:2`", "turns a minute", "`mine/main.tf`: ")
	mentions(t, expect(t, exitOK, "upgrade", "--from", "1.1", "--to", "1.2", "mine/new.sh").stdout,
		"Nothing breaks in what was checked.", "Flags of pump: lists for v1.1 to v1.2.")
	mentions(t, expect(t, exitFailed, "upgrade", "--from", "1.1", "--to", "1.2", "--strict", "mine/main.tf").stderr, "nothing in these files could be checked", "not all was checked")
	mentions(t, expect(t, exitFailed, "upgrade", "--from", "1.1", "--to", "1.2", "yours").stderr, "yours: ")

	stdin, err := os.Open("mine/old.sh")
	if err != nil {
		t.Fatal(err)
	}
	defer func(old *os.File) { os.Stdin = old; stdin.Close() }(os.Stdin)
	os.Stdin = stdin
	out := expect(t, exitBreaks, "upgrade", "--from", "1.1", "--to", "1.2", "--format", "json", "-").stdout
	mentions(t, strings.Join(strings.Fields(out), " "), `"removed_kinds": []`, `"unread": []`, `"findings": [ { "file": "-", "line": 2, "what": "flag", "name": "--mule",`,
		`"change": "removed", "release": "v1.2.0", "after": null, "evidence": "listed", "breaks": true, "already": false, "use": null, "url": "/flags/mule/"`)
}

func TestUpgradeFromABuiltSite(t *testing.T) {
	inProject(t, pumpProject)
	expect(t, exitOK, "build")
	server := httptest.NewServer(http.StripPrefix("/docs", http.FileServer(http.Dir("public"))))
	defer server.Close()
	for command, status := range map[string]int{
		"--from 1.0 --to 1.3": exitOK, "--from 1.0.1 --to 1.1": exitOK, "--from v1.0.9-eks-1 --to latest": exitOK,
		"--from 1.1 --to 1.2 mine": exitBreaks, "--from 1.2 --to 1.1": exitUsage, "--from 0.7 --to 1.1": exitUsage,
	} {
		for _, format := range []string{"markdown", "json"} {
			args := strings.Fields("upgrade " + command + " --format " + format)
			want := expect(t, status, args...)
			for _, site := range []string{"public", server.URL + "/docs", server.URL + "/docs/upgrade/?from=1.0"} {
				if got := expect(t, status, append(args, "--site", site)...); got != want {
					t.Errorf("%s with %s: got\n%s\nand from the sources\n%s", args, site, got, want)
				}
			}
		}
	}

	refused := func(status int, site, message string, more ...string) {
		t.Helper()
		mentions(t, expect(t, status, append(strings.Fields("upgrade --from 1.1 --to 1.2 --format json mine --site "+site), more...)...).stderr, message)
	}
	refused(exitFailed, "mine", "name the root of a site")
	refused(exitFailed, server.URL+"/docs/releases/", "name the root of a site")
	refused(exitFailed, "nowhere", "no such folder")
	refused(exitUsage, server.URL, "--offline", "--offline")
	refused(exitUsage, "public", "only one", "--config", "almanac.yaml")
	for _, damage := range [][4]string{
		{"index.json", `"format":1,`, `"format":2,`, "this command is older than the site"},
		{"index.json", `"format":1,`, ``, "the site is older than this command"},
		{"index.json", `{`, `<html>`, "is not the JSON"},
		{"rules.json", `"stamp":"`, `"stamp":"x`, "two builds"},
		{"v1.2.json", `"text":[[`, `"text":[[9999,`, "damaged"},
		{"v1.2-json.json", `#pr-30`, `#pr-31`, "damaged"},
	} {
		name := "public/upgrade/data/" + damage[0]
		data, _ := os.ReadFile(name)
		save(t, name, strings.Replace(string(data), damage[1], damage[2], 1))
		refused(exitFailed, "public", damage[3])
		save(t, name, string(data))
	}
}
