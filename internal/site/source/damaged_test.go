package source

import (
	"os"
	"path/filepath"
	"testing"

	"almanac/internal/site/gitrepo"
)

func TestADamagedCacheIsMadeAgain(t *testing.T) {
	upstream(t)
	const yaml = "api: [{git: '" + widgets + "', path: api/spec.json}, {git: '" + widgets + "', path: api/spec.json, ref: v1.9.1}]"
	for _, glob := range []string{"", "blobs/*", "git/*/refs/almanac/*", "git/*/refs/tags/*", "git/*/HEAD", "git/*/objects/pack/*.pack"} {
		damaged, _ := filepath.Glob(filepath.Join(os.Getenv(gitrepo.CacheVariable), glob))
		if glob != "" && len(damaged) == 0 {
			t.Fatalf("the cache has no %s", glob)
		}
		for _, file := range damaged {
			if glob != "" && (os.Chmod(file, 0o600) != nil || os.Truncate(file, 2) != nil) {
				t.Fatalf("cannot cut %s short", file)
			}
		}
		set, said := open(t, t.TempDir(), yaml, Options{})
		if said != "" || contents(t, set.API) != "=head v1.9.1=two" {
			t.Fatalf("with %s cut short: %s%s", glob, said, contents(t, set.API))
		}
		if part, err := set.API[0].Sibling("parts/a.json"); err != nil || text(t, part) != "part one" {
			t.Errorf("with %s cut short, a file beside the source is wrong: %v", glob, err)
		}
	}
}
