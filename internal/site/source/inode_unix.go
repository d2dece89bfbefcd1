//go:build unix

package source

import (
	"io/fs"
	"syscall"
)

// inode tells a file from another of its size and time, as archives with fixed times have.
func inode(info fs.FileInfo) uint64 {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return stat.Ino
	}
	return 0
}
