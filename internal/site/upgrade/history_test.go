package upgrade_test

import (
	"testing"

	"almanac/internal/site/upgrade"
)

func TestBackportsToOldLinesLeaveAHistoryLinear(t *testing.T) {
	p := planChangelog(t, `
## v1.3.0 - 2024-09-01
- The gauge can be read from afar (#30)
## v1.2.1 - 2024-07-01
- ACTION REQUIRED: replace the seal (#21)
- The valve no longer sticks when the pump starts cold (#20)
## v1.1.1 - 2024-07-01
- The valve no longer sticks when the pump starts cold (#20)
- The hose no longer slips off under high pressure (#10)
## v1.2.0 - 2024-06-01
- The hose no longer slips off under high pressure (#10)
## v1.1.0 - 2024-03-01
- A pump (#1)
`)
	expect(t, p, nil, "1.2.0 1.3.0 action: [21]@v1.2.1; rest: [20]@v1.2.1; rest: [30]@v1.3.0")
}

func TestAPreReleaseHasNoSchemaOfItsOwn(t *testing.T) {
	p := plan(t, map[string]string{
		"almanac.yaml": "api: v{version}.yaml\nchangelogs: CHANGELOG.md\n",
		"CHANGELOG.md": "## 1.1.0\n- C (#3)\n## 1.1.0-rc.1\n- B (#2)\n## 1.0.0\n- A (#1)\n",
		"v1.0.yaml":    crd("v1:size,mass"), "v1.1.yaml": crd("v1:size"),
	})
	const known = "caveat: The API and the feature gates are known for v1.1.0, not for its pre-releases, so "
	expect(t, p, []upgrade.Part{upgrade.Caveat},
		"1.1.0-rc.1 1.1.0 "+known+"yours may already have the changes that are listed for it.",
		"1.0.0 1.1.0-rc.1 "+known+"their changes are missing here.",
		"1.0.0 1.1.0",
	)
}
