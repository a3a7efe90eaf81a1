// The page that stays open around the tools, so that Python starts only once. It stands in for the server.
const PATIENCE = 30_000; // for one answer. Past it, the rules are taken to be in a loop.
const GAMES = `${location.pathname} games`; // those that wait on a question, kept through a reload
const queue = [];
let frame, worker, busy, updated;

/** The worker's next message. */
const heard = (from, patience) =>
  new Promise((resolve, reject) => {
    const timer = patience && setTimeout(reject, patience, new Error("That took too long, so it was stopped. Start again."));
    from.onmessage = ({ data }) => (clearTimeout(timer), data.error ? reject(new Error(data.error)) : resolve(data));
    from.onerror = () => reject(new Error("The app could not start. Open it once with a connection."));
  });

function start() {
  worker = new Worker("worker.js");
  worker.ready = heard(worker);
  return worker.ready.catch(() => {}); // whoever asks is told
}

const content = (file) =>
  new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result.split(",").pop()), onerror: reject });
    reader.readAsDataURL(file);
  });

function ifStored(use) {
  try {
    return use();
  } catch {} // storage is off or full, so a game lasts only until a reload
}

async function answer({ path, entries }) {
  try {
    const field = async ([name, it]) => [name, typeof it === "string" ? it : { filename: it.name, content: await content(it) }];
    const fields = JSON.stringify(await Promise.all(entries.map(field)));
    if (!worker) start();
    await worker.ready;
    worker.postMessage({ path, fields, games: ifStored(() => sessionStorage[GAMES]) ?? "" });
    const [status, text, games] = JSON.parse((await heard(worker, PATIENCE)).reply);
    ifStored(() => (sessionStorage[GAMES] = games));
    return { status, text };
  } catch (error) {
    worker?.terminate();
    worker = null;
    return { status: 400, text: JSON.stringify({ error: error.message }) };
  }
}

/** One at a time, and a roll goes ahead of odds that have yet to begin. */
async function work() {
  busy = true;
  await started;
  while (queue.length) {
    const [request] = queue.splice(Math.max(0, queue.findIndex(({ path }) => !path.startsWith("/odds/"))), 1);
    request.resolve(await answer(request));
  }
  busy = false;
}

/** Keeps every file on this device, and returns what to tell the player. */
async function saveCopy() {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return "To work with no signal, this app must be opened over HTTPS.";
  if (serviceWorker.controller) serviceWorker.oncontrollerchange = () => (updated = true);
  try {
    const { installing, active } = await serviceWorker.register("offline.js");
    if (!active && installing) {
      await new Promise((resolve, reject) => (installing.onstatechange = () => ({ activated: resolve, redundant: reject })[installing.state]?.()));
    }
    navigator.storage?.persist?.();
    if (!frame.contentDocument) showPage(); // the host forbids frames, but the copy does not
    const installed = matchMedia("(display-mode: standalone)").matches;
    return `This now works with no signal.${installed ? "" : " To keep it handy, choose “Add to Home Screen” in your browser’s menu."}`;
  } catch {
    return "No copy could be saved on this device. Reload with a connection to try again.";
  }
}

/** The address ends in # and the page's name. A frame that is never reused leaves Back to the address alone. */
function showPage() {
  if (updated) return location.reload(); // new pages need the new rules
  const name = location.hash.match(/^#((?:tools|systems)-[^/]+)$/)?.[1] ?? "home";
  queue.length = 0;
  frame = Object.assign(document.createElement("iframe"), { src: `${name}.html`, title: "The tools" });
  frame.onload = () => frame.contentDocument && (document.title = frame.contentDocument.title);
  document.body.replaceChildren(frame);
  frame.focus();
}

const started = start();

// What page.js calls.
window.pocket = {
  started,
  saved: saveCopy(),
  ask: (path, entries) =>
    new Promise((resolve) => {
      queue.push({ path, entries, resolve });
      if (!busy) work();
    }),
};

addEventListener("hashchange", showPage);
showPage();
