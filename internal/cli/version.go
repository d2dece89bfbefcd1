package cli

import "runtime/debug"

// release is set by the linker in a release archive's binary.
var release string

// versionString returns the release, or else what the Go toolchain recorded of the checkout.
func versionString() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
