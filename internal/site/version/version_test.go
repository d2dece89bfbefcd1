package version

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestOrder(t *testing.T) {
	order := []string{"0.9", "0.9a", "0.9z", "0.9za", "1.0.a", "1.0a1", "1.0.0-alpha.2", "1.0.0-alpha.10", "1.0.0-beta", "1.0.0-beta.1", "1.0rc9", "1.0rc10",
		"1.0.0", "1.0.0+build", "1.0.0.post1", "1.0.0.1", "v1.9.9", "1.10.0", "v1.11.0-rc.1", "2024-01-15", "2024.2.1", "latest", "Unreleased"}
	for i, a := range order {
		for _, b := range order[i+1:] {
			if Compare(MustParse(a), MustParse(b)) >= 0 || Compare(MustParse(b), MustParse(a)) <= 0 {
				t.Errorf("%s should sort before %s", a, b)
			}
		}
	}
}

func TestSpellings(t *testing.T) {
	a, b := MustParse("1.35"), MustParse("V1.35.0")
	if Compare(a, b) != 0 || a.Key() != b.Key() || a.String() != "v1.35" || b.String() != "v1.35.0" {
		t.Errorf("got %v (%s) and %v (%s)", a, a.Key(), b, b.Key())
	}
	for spelled, key := range map[string]string{"1.0rc2": "v1.0.0-rc.2", "1.0-RC-2": "v1.0.0-rc.2", "4.1.9.Final": "v4.1.9", "2.0.0.RELEASE": "v2.0.0", "3.7a": "v3.7.0a", "1.2b3": "v1.2.0-beta.3", "8_9_1": "v8.9.1"} {
		if v := MustParse(spelled); v.Key() != key || v.IsPre() != strings.Contains(key, "-") {
			t.Errorf("%s has the key %s, and IsPre is %t", spelled, v.Key(), v.IsPre())
		}
	}
	if got := MustParse("1.30.2-rc.1").Line().String(); got != "v1.30" {
		t.Errorf("line = %s", got)
	}
	for _, s := range []string{"", "v", "x1", "1.2.", "1.2.x", "1.2/../3", "1.2 beta", "1.2.3.4.5", "1..2", "v4v0.21.6", "1.2-é"} {
		if v, ok := Parse(s); ok {
			t.Errorf("%q parsed as %v", s, v)
		}
	}
}

func TestOrderIsTotal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{"0", "1", "01", "10", ".", ".", "-", "+", "_", "rc", "a", "post"}
	var all []Version
	for len(all) < 120 {
		s := "1."
		for range 1 + random.IntN(6) {
			s += parts[random.IntN(len(parts))]
		}
		if v, ok := Parse(s); ok {
			all = append(all, v)
		}
	}
	for _, a := range all {
		for _, b := range all {
			if Compare(a, b) != -Compare(b, a) || (Compare(a, b) == 0) != (a.Key() == b.Key()) {
				t.Fatalf("%v and %v do not compare consistently", a, b)
			}
			for _, c := range all {
				if Compare(a, b) < 0 && Compare(b, c) < 0 && Compare(a, c) >= 0 {
					t.Fatalf("%v < %v < %v, yet not %[1]v < %[3]v", a, b, c)
				}
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("v1.2.3-rc.1+build", "1.2rc10")
	f.Add("2024-01-15", "1.2.3.4.post1")
	f.Fuzz(func(t *testing.T, x, y string) {
		a, ok := Parse(x)
		b, _ := Parse(y)
		if again, _ := Parse(a.String()); ok && (again != a || strings.ContainsAny(a.String(), `/\: `)) {
			t.Errorf("%q is %q, which reads as %q", x, a, again)
		}
		if order := Compare(a, b); order != -Compare(b, a) || (order == 0) != (a.Key() == b.Key()) {
			t.Errorf("%q and %q compare as %d", x, y, order)
		}
	})
}

func TestTagsWithUnderscores(t *testing.T) {
	for tag, want := range map[string]string{"pump-8_9_1": "pump- v8.9.1", "REL_16_2": "REL_ v16.2", "pump_x86_64-1.2": "pump_x86_64- v1.2"} {
		if prefix, v, _ := SplitTag(tag); prefix+" "+v.String() != want {
			t.Errorf("%s: got %s and %s", tag, prefix, v)
		}
	}
}
