// Reloads the page when "almanac serve" has a newer build than the one that made it.
const script = new URL(import.meta.url);
const build = script.searchParams.get("build") ?? "";

/** @type {AbortController | undefined} */
let waiting;

/**
 * Asks for the next build, which the server answers only when there is one.
 * A browser has few connections to a host, so only a visible tab holds one.
 */
async function wait() {
  waiting?.abort();
  if (document.hidden) return;
  const { signal } = (waiting = new AbortController());
  const url = new URL(`wait?build=${encodeURIComponent(build)}`, script);
  while (!signal.aborted) {
    try {
      const response = await fetch(url, { signal, cache: "no-store" });
      if (response.ok) {
        location.reload();
        return;
      }
    } catch {
      // The server has stopped, and may start again.
    }
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

document.addEventListener("visibilitychange", wait);
addEventListener("pageshow", (event) => event.persisted && wait());
addEventListener("pagehide", () => waiting?.abort());
wait();
