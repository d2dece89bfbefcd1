//go:build unix

package gitrepo

import (
	"os/exec"
	"syscall"
)

// detach gives git no terminal, so that ssh cannot ask for a passphrase on it,
// and makes cancelling stop git's helpers too.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
}
