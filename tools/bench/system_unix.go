//go:build unix

package main

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

func peakMemory(state *os.ProcessState) int64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0
	}
	peak := int64(usage.Maxrss) //nolint:unconvert // it has 32 bits on some systems
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak * 1024
}

func flushDisk() { _ = exec.Command("sync").Run() }
