package cli

import (
	"encoding/json"
	"os"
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
