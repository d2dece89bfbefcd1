package gitrepo

import (
	"os/exec"
	"syscall"
)

// detach keeps git off the user's console, so that ssh cannot ask for a passphrase on it.
func detach(cmd *exec.Cmd) {
	const createNoWindow = 0x08000000
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: createNoWindow}
}
