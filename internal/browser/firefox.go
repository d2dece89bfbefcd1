package browser

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"almanac/internal/testenv"
)

// Reader is what a reader can do in any browser.
type Reader interface {
	Go(path string)
	Back(path string)
	Forward(path string)
	Reload()
	Click(selector string)
	Type(selector, text string)
	Select(selector, value string)
	Scroll(y int)
	Do(statements string)
	Wait(expression string)
	WaitFor(selector string)
	WaitPath(path string)
	WaitScroll(y int)
}

// InBoth takes a journey in Chromium and in Firefox, which is looked for in
// ALMANAC_FIREFOX and then on PATH. A step that never comes true fails the test.
func InBoth(t *testing.T, server *Server, journey func(Reader)) {
	t.Run("Chromium", func(t *testing.T) { journey(Open(t, server)) })
	t.Run("Firefox", func(t *testing.T) { journey(openFirefox(t, server)) })
}

// firefox is the one Firefox of this process, started on first use. It is driven by
// Marionette: JSON messages on a socket, each after its length and a colon.
var firefox struct {
	once    sync.Once
	turn    sync.Mutex // it has one window, for one test at a time
	stop    func()
	err     error
	conn    net.Conn
	replies *bufio.Reader
}

// With port 0, Firefox picks one and writes it into its profile. No name resolves.
const firefoxPreferences = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("ui.prefersReducedMotion", 1);
`

func startFirefox(path string) error {
	profile, err := os.MkdirTemp("", "almanac-firefox")
	if err != nil {
		return err
	}
	cmd := exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile, "--width", "1280", "--height", "800")
	cmd.Env = append(os.Environ(), "HOME="+profile)
	firefox.stop = func() {
		if cmd.Process != nil {
			if _, err := marionette("Marionette:Quit", nil); err != nil {
				_ = cmd.Process.Kill()
			}
			_ = cmd.Wait()
		}
		os.RemoveAll(profile)
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o644); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	for deadline := time.Now().Add(2 * patience); firefox.conn == nil; time.Sleep(100 * time.Millisecond) {
		var port []byte
		if port, err = os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); err == nil {
			firefox.conn, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		if err != nil && time.Now().After(deadline) {
			return err
		}
	}
	firefox.replies = bufio.NewReader(firefox.conn)
	if _, err := receive(); err != nil { // its greeting
		return err
	}
	_, err = marionette("WebDriver:NewSession", nil)
	return err
}

func receive() ([]byte, error) {
	var length int
	if _, err := fmt.Fscanf(firefox.replies, "%d:", &length); err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err := io.ReadFull(firefox.replies, message)
	return message, err
}

// marionette sends a command and returns the value of its result.
func marionette(command string, parameters map[string]any) (json.RawMessage, error) {
	if firefox.conn == nil {
		return nil, net.ErrClosed
	}
	if parameters == nil {
		parameters = map[string]any{}
	}
	message := JS([]any{0, 1, command, parameters})
	_ = firefox.conn.SetDeadline(time.Now().Add(2 * patience))
	if _, err := fmt.Fprintf(firefox.conn, "%d:%s", len(message), message); err != nil {
		return nil, err
	}
	data, err := receive()
	if err != nil {
		return nil, err
	}
	var fault *struct{ Error, Message string }
	var result struct{ Value json.RawMessage }
	if err = json.Unmarshal(data, &[]any{nil, nil, &fault, &result}); err == nil && fault != nil {
		err = fmt.Errorf("%s: %s", fault.Error, fault.Message)
	}
	return result.Value, err
}

// A firefoxWindow is a Reader in Firefox.
type firefoxWindow struct{ page }

func openFirefox(t *testing.T, server *Server) *firefoxWindow {
	t.Helper()
	path := findProgram("ALMANAC_FIREFOX", "firefox-esr", "firefox")
	if path == "" {
		testenv.Missing(t, "Firefox on PATH or in ALMANAC_FIREFOX")
	}
	if firefox.once.Do(func() { firefox.err = startFirefox(path) }); firefox.err != nil {
		t.Fatalf("starting Firefox: %v", firefox.err)
	}
	firefox.turn.Lock()
	t.Cleanup(firefox.turn.Unlock)
	return &firefoxWindow{page{Server: server, t: t, eval: func(expression string) (json.RawMessage, error) {
		return marionette("WebDriver:ExecuteScript", map[string]any{"script": "return (" + expression + "\n)", "args": []any{}})
	}}}
}

func (w *firefoxWindow) send(command string, parameters map[string]any) json.RawMessage {
	w.t.Helper()
	result, err := marionette("WebDriver:"+command, parameters)
	if err != nil {
		w.t.Fatalf("%s %v: %v", command, parameters, err)
	}
	return result
}

// element waits for an element to be visible, and returns Marionette's id of it.
func (w *firefoxWindow) element(selector string) (id string) {
	w.t.Helper()
	w.WaitFor(selector)
	var reference map[string]string
	_ = json.Unmarshal(w.send("FindElement", map[string]any{"using": "css selector", "value": selector}), &reference)
	return reference["element-6066-11e4-a52e-4f735466cecf"] // the key that WebDriver fixes
}

func (w *firefoxWindow) Go(path string) {
	w.t.Helper()
	w.send("Navigate", map[string]any{"url": "about:blank"})
	w.send("Navigate", map[string]any{"url": w.Server.URL(path)})
}

func (w *firefoxWindow) Click(selector string) {
	w.t.Helper()
	id := w.element(selector)
	w.Do("document.querySelector(" + JS(selector) + ").scrollIntoView({block: 'center'})")
	w.send("ElementClick", map[string]any{"id": id})
}

func (w *firefoxWindow) Type(selector, text string) {
	w.t.Helper()
	id := w.element(selector)
	w.Do("const e = document.querySelector(" + JS(selector) + "); e.focus(); e.select()")
	w.send("ElementSendKeys", map[string]any{"id": id, "text": text})
}
