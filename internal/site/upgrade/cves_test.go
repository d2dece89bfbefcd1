package upgrade_test

import (
	"strings"
	"testing"

	"almanac/internal/site/upgrade"
)

func TestCVEs(t *testing.T) {
	const fix = "- Fixed CVE-2024-1234, by which anyone could open the valve "
	const cve = "CVE-2024-1234: “Fixed CVE-2024-1234, by which anyone could open the valve”."
	p := planChangelog(t, "## 1.2.0\n- C (#9)\n## 1.2.0-rc.1\n- C (#9)\n## 1.1.1\n"+fix+"(#5)\n## 1.1.0\n- B (#2)\n## 1.0.1\n"+fix+"(#6)\n## 1.0.0\n- A (#1)\n")
	expect(t, p, []upgrade.Part{upgrade.CVEs}, "1.0.0 1.1.0", "1.1.0 1.2.0-rc.1", "1.0.1 1.2.0", "1.0.1 1.1.1", "1.0.0 1.1.1 cves: "+cve+" Listed in v1.1.1.")
	expect(t, p, []upgrade.Part{upgrade.WouldLose},
		"1.0.1 1.1.0 lose: "+cve+" Listed in v1.0.1. First listed again in v1.1.1., [6]@v1.0.1 First listed again in v1.1.1.")
	if got := outline(between(t, p, "1.1.0", "1.2.0"), upgrade.CVEs); !strings.Contains(got, cve+" Inferred") {
		t.Errorf("a line after the fix: got %q, want it inferred", got)
	}
}

func TestACVEFollowsItsBackport(t *testing.T) {
	const fix = "Fixed CVE-2024-11111 in the checkout parser"
	p := planChangelog(t, "## 1.2.1\n- "+fix+". (#212)\n- We are not affected by CVE-2024-1111 (#213)\n## 1.2.0\n- C (#9)\n"+
		"## 1.1.2\n- Cherry-pick of #212: checkout parser fix (#214)\n## 1.1.1\n- B (#2)\n")
	const cve = " cves: CVE-2024-11111: “" + fix + "”. Listed in "
	expect(t, p, []upgrade.Part{upgrade.CVEs}, "1.1.1 1.1.2"+cve+"v1.1.2.", "1.1.2 1.2.1", "1.2.0 1.2.1"+cve+"v1.2.1.")
}

func TestNoInferenceAgainstTheDates(t *testing.T) {
	p := planChangelog(t, "## 1.2.0 - 2024-09-01\n- C (#4)\n## 1.1.0 - 2024-03-01\n- B (#3)\n## 1.0.1 - 2024-06-01\n- Fixed CVE-2024-1234 (#2)\n## 1.0.0 - 2024-01-01\n- A (#1)\n")
	expect(t, p, []upgrade.Part{upgrade.CVEs}, "1.0 1.1",
		"1.0 1.2 cves: CVE-2024-1234: “Fixed CVE-2024-1234”. Inferred: only patches of older lines list it.")
	p = planChangelog(t, "## 1.1.0 - 2024-03-01\n- B (#3)\n## 1.0.1\n- Fixed CVE-2024-1234 (#2)\n## 1.0.0 - 2024-01-01\n- A (#1)\n")
	if got := outline(between(t, p, "1.0", "1.1"), upgrade.CVEs); strings.Contains(got, "Inferred") {
		t.Errorf("got %q, though the patch may be newer than the target", got)
	}
}

func TestAnAdvisoryBeatsANote(t *testing.T) {
	p := plan(t, map[string]string{"almanac.yaml": "changelogs: CHANGELOG.md\nadvisories: osv.json\n",
		"CHANGELOG.md": strings.Replace(branched, "Added a gauge,", "Fixed CVE-2024-1234 and added a gauge,", 1),
		"osv.json": `{"id": "CVE-2024-1234", "summary": "Open valve", "affected": [{"package": {"name": "pump"}, "ranges": [{"type": "SEMVER",
			"events": [{"introduced": "1.0.1"}, {"fixed": "1.0.2"}, {"introduced": "1.1.0"}, {"fixed": "1.1.2"}]}]}]}`})
	const cve = "CVE-2024-1234: Open valve. By its advisory, "
	expect(t, p, []upgrade.Part{upgrade.CVEs}, "1.0.1 1.1.0", "1.0.0 1.2.0", "1.0.1 1.1.0-rc.1",
		"1.0.1 1.1.2 cves: "+cve+"it is gone in v1.1.2.", "1.0.1 1.2.0 cves: "+cve+"it is gone in v1.2.0.")
	for from, want := range map[string]bool{"1.0.2": true, "1.0.0": false} {
		if got := outline(between(t, p, from, "1.1.1"), upgrade.WouldLose); strings.Contains(got, cve+"the target has it, and it is gone in v1.1.2.") != want {
			t.Errorf("from %s, the lost fixes are %q", from, got)
		}
	}
	expect(t, p, []upgrade.Part{upgrade.KnownIssues}, "1.0.2 1.1.1", "1.0.0 1.1.2", "1.0.0 1.1.1 issues: "+cve+"the target has it, and it is gone in v1.1.2.")
}
