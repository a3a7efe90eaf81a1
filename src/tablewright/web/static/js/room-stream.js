// Follows a room's server-sent events through sleep, lost signal and restarts.
// It reads them with fetch, since EventSource hides both a refusal's reason and the heartbeats.
import { request } from "./swap.js";

const SILENCE = 35_000; // two heartbeats missed
const LONGEST_PAUSE = 4000;

/** `hear(news)` gets each event. `report(state, error)` gets "live", "away" or "refused". */
export function follow(url, hear, report) {
  let attempt, timer, pause;

  function stop() {
    clearTimeout(timer);
    attempt?.abort();
  }

  function retry(after) {
    clearTimeout(timer);
    timer = setTimeout(connect, after);
  }

  async function read(reply) {
    const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", part; !(part = await reader.read()).done; ) {
      retry(SILENCE);
      const events = (rest + part.value).split("\n\n");
      rest = events.pop();
      for (const event of events) if (event.startsWith("data: ")) hear(JSON.parse(event.slice(6)));
      if (events.length) report("live"), (pause = 0);
    }
  }

  async function connect() {
    stop();
    report("away");
    // A browser has only six connections to one host, so a hidden tab gives its own up.
    if (document.hidden) return;
    const { signal } = (attempt = new AbortController());
    retry(SILENCE / 4);
    let refusal;
    try {
      await read(await request(url, { signal }));
    } catch (error) {
      refusal = error.status && error;
    }
    if (signal.aborted) return;
    report(refusal ? "refused" : "away", refusal);
    pause = Math.min(LONGEST_PAUSE, 2 * (pause || 125));
    retry(pause * (0.5 + Math.random()));
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", connect);
  addEventListener("pagehide", stop);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  connect();
}
