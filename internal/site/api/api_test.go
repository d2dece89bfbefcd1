package api

import (
	"slices"
	"testing"

	"almanac/internal/site/version"
)

func TestSaysDeprecated(t *testing.T) {
	for text, want := range map[string]bool{
		"Deprecated: use b.":                               true,
		"The size. DEPRECATED - use b.":                    true,
		"The size.\n\nDeprecated. Use b.":                  true,
		"The size. Deprecated in 1.7.":                     true,
		"**Deprecated**: use b.":                           true,
		"size is deprecated in favour of b.":               true,
		"The size. This field has been deprecated.":        true,
		"İİİ. This field is now deprecated":                true,
		"deprecated indicates that a version is old.":      false,
		"Keep, or Recycle (deprecated).":                   false,
		"The annotation is deprecated.":                    false,
		"One of:\n- Keep\n- Recycle: Deprecated. No-op.":   false,
		"One of: * A: Fast. * B: Slow. (Deprecated) Pick.": false,
		"The size.\n\nDEPRECATED We will drop it.":         true,
		"Deprecated versions give a warning.":              false,
		"This field is not deprecated.":                    false,
	} {
		if got := SaysDeprecated("size", text); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}

func TestGroupVersionsSortAsAServerPrefersThem(t *testing.T) {
	want := []string{"v10", "v2", "v1", "v11beta2", "v3beta1", "v12alpha1", "v11alpha2", "foo1", "foo10"}
	got := slices.Sorted(slices.Values(want))
	if slices.SortFunc(got, CompareGroupVersions); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestGaps(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"1.12", "1.28"}: true, {"1.9", "1.10"}: false, {"1.2.0", "1.2.5"}: false, {"1.7", "2.0"}: false, {"1.7", "2.3"}: true,
		{"1", "3"}: true, {"2024.01", "2024.07"}: false, {"1.2", "latest"}: false,
	} {
		if got := isGap(version.MustParse(pair[0]), version.MustParse(pair[1])); got != want {
			t.Errorf("%v: got %t", pair, got)
		}
	}
}
