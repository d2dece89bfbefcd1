package host

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"almanac/internal/testenv"
)

func TestTheManualGivesNginxTheSameHeaders(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "publishing.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range rules {
		for _, h := range r.headers {
			if !strings.Contains(string(manual), "add_header "+h.name+" ") || !strings.Contains(string(manual), `"`+h.value+`"`) {
				t.Errorf("the nginx example lacks %s: %s", h.name, h.value)
			}
		}
	}
}
