//go:build !unix

package source

import "io/fs"

func inode(fs.FileInfo) uint64 { return 0 }
