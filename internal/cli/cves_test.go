package cli

import (
	"strings"
	"testing"
)

func TestACVEsPageListsOnlyTheReleasesThatFixIt(t *testing.T) {
	inProject(t, map[string]string{"CHANGELOG.md": `## 1.2.1
- Fixed CVE-2024-11111 in the checkout parser. (#212)
- We are not affected by CVE-2024-1111 (#213)
## 1.1.2
- Cherry-pick of #212: checkout parser fix (#214)
`})
	expect(t, 0, "build")
	site := filesIn(t, "public")
	mentions(t, site["cves/cve-2024-11111/index.html"], "Fixed releases", "Listed in v1.2.1, v1.1.2.")
	denied := site["cves/cve-2024-1111/index.html"]
	if mentions(t, denied, "We are not affected"); strings.Contains(denied, "Fixed releases") {
		t.Error("a CVE that nothing fixes has fixed releases")
	}
}
