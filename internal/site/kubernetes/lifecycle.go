package kubernetes

import (
	"fmt"

	"almanac/internal/site/api"
	"almanac/internal/site/version"
)

const lifecycle = "k8s:prerelease-lifecycle-gen:"

// applyLifecycle records what a kind's markers plan, and retires it once version v has come that far.
// Unless they say otherwise, a kind that is not stable is deprecated three releases after it came,
// and removed after three more.
func (c Comment) applyLifecycle(t *api.Type, v version.Version) {
	const grace = 3
	plan := func(step string, before version.Version) (release version.Version) {
		value, _ := c.Get(lifecycle + step)
		if stated, ok := version.Parse(value); ok && stated.IsNumbered() {
			return stated
		}
		if !before.IsZero() && t.Maturity() != api.Stable {
			release, _ = version.Parse(fmt.Sprintf("v%d.%d", before.Major(), before.Minor()+grace))
		}
		return release
	}
	reached := func(release version.Version) bool {
		// Kubernetes tags its libraries v0.34 for release 1.34.
		return !release.IsZero() && v.IsNumbered() && max(v.Major(), 1) == max(release.Major(), 1) && v.Minor() >= release.Minor()
	}
	k := t.Kind
	k.DeprecatedIn = plan("deprecated", plan("introduced", version.Version{}))
	k.RemovedIn = plan("removed", k.DeprecatedIn)
	t.Deprecated = t.Deprecated || reached(k.DeprecatedIn)
	k.Served = k.Served && !reached(k.RemovedIn)
}
