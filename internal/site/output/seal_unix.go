//go:build linux || darwin

package output

import (
	"crypto/sha256"

	"golang.org/x/sys/unix"
)

func readSeal(name string) []byte {
	seal := make([]byte, sha256.Size)
	if n, err := unix.Lgetxattr(name, sealName, seal); err != nil || n != len(seal) {
		return nil
	}
	return seal
}

func writeSeal(name string, seal []byte) {
	_ = unix.Lsetxattr(name, sealName, seal, 0) // without it, the next build is only slower
}
