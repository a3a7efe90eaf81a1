// A room's page: puts the stream's news in place, and runs the sheets that slide over it.
import { keepingDrafts } from "./room-drafts.js";
import { showCheck } from "./room-roller.js";
import { follow } from "./room-stream.js";
import { request, swap, toast } from "./swap.js";

const MOST_MOMENTS = 300;
const STATES = { live: "Live", away: "Reconnecting", refused: "Not connected" };

const room = document.getElementById("room");
const log = document.getElementById("log");
const story = document.getElementById("story");
const connection = document.getElementById("connection");
const title = document.title;
let asked, wasPlaying;

function hear({ role, member, regions = {}, log: whole, entries, revision }) {
  if (role !== room.dataset.role || member !== Number(room.dataset.member)) return location.reload();
  keepingDrafts(() => {
    for (const [name, html] of Object.entries(regions)) swap(document.querySelector(`[data-region="${name}"]`), html);
  });
  if (regions.campaign) document.querySelector("#roll[open]")?.dispatchEvent(new Event("outdated", { bubbles: true }));
  if (whole !== undefined) log.innerHTML = whole;
  if (entries?.trim()) {
    log.insertAdjacentHTML("afterbegin", entries);
    log.firstElementChild.classList.add("fresh");
    if (log.childElementCount > MOST_MOMENTS && !log.scrollTop) load(log, `${room.dataset.base}/log`);
  }
  room.dataset.revision = revision;
  document.documentElement.dataset.system = room.querySelector(".screen")?.dataset.system ?? "";
  nudge();
  tellTimes();
}

function report(state, error) {
  if (error?.status === 401) return location.reload();
  if (connection.dataset.state === state) return;
  if (error) toast(error.message);
  connection.dataset.state = state;
  connection.textContent = STATES[state];
}

function nudge() {
  const form = [...room.querySelectorAll("[data-due]")].find((each) => !each.closest("details:not([open])"));
  const token = form?.dataset.asking;
  document.title = token ? `Your turn · ${title}` : title;
  if (token && token !== asked && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(40);
  const ended = wasPlaying && room.querySelector("[data-over]");
  wasPlaying = room.querySelector(".screen:not([data-over])");
  if (!document.querySelector("dialog[open], :is(textarea, select, input:not([type=checkbox])):focus")) {
    if (token && token !== asked) uncover(form);
    if (ended && scrollY < innerHeight) scrollTo(0, 0);
  }
  asked = token;
}

/** Scroll a question's buttons out from under the dock, as far as leaves its start in view. */
function uncover(form) {
  const last = [...form.querySelectorAll("button:not(.quiet)")].pop() ?? form;
  const below = (last.closest(".moves") ? form : last).getBoundingClientRect().bottom; // .moves may be sticky
  const covered = below - document.querySelector(".dock").getBoundingClientRect().top;
  scrollBy(0, Math.max(0, Math.min(covered + 8, form.getBoundingClientRect().top)));
}

const clock = new Intl.DateTimeFormat([], { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat([], { day: "numeric", month: "short" });
const relative = new Intl.RelativeTimeFormat("en-GB", { style: "short" });

function tellTimes() {
  for (const time of log.querySelectorAll("time[data-at]:empty")) {
    const date = new Date(time.dataset.at * 1000);
    time.textContent = (Date.now() - date < 20 * 3600_000 ? clock : calendar).format(date);
  }
  for (const time of document.querySelectorAll("time[data-until]")) {
    const left = Math.max(0, time.dataset.until - Date.now() / 1000);
    const [size, unit] = left > 5400 ? [3600, "hour"] : left > 90 ? [60, "minute"] : [1, "second"];
    time.textContent = relative.format(Math.round(left / size), unit);
  }
}

async function load(box, url, put = swap) {
  try {
    put(box, await (await request(url)).text());
    tellTimes();
  } catch (error) {
    toast(error.message);
  }
}

function loadAll(within) {
  for (const box of within.querySelectorAll("[data-load]:is(:not([data-kept]), :empty)")) {
    if (!box.closest("details:not([open])")) load(box, box.dataset.load);
  }
}

function openSheet(id) {
  const sheet = document.getElementById(id);
  if (sheet.open) return;
  document.querySelector("dialog[open]")?.close();
  if (id === "told") sheet.lastElementChild.append(story);
  if (id === "rules") showRules(sheet);
  sheet.showModal();
  loadAll(sheet);
}

/** Those of what is on the table come first, unfolded. */
function showRules(sheet) {
  const playing = [...room.querySelectorAll("[data-game]")].map(({ dataset }) => dataset.game);
  for (const fold of sheet.querySelectorAll("[data-rules]")) {
    if ((fold.open = playing.includes(fold.dataset.rules))) fold.parentElement.prepend(fold);
  }
}

/** The clipboard API needs https, which a table on a venue's network lacks. */
async function copy(text, button) {
  const area = Object.assign(document.createElement("textarea"), { value: text, className: "unseen", readOnly: true });
  button.after(area);
  area.select();
  area.setSelectionRange(0, text.length); // on an iPhone, select() alone selects nothing
  const copied = document.execCommand("copy");
  area.remove();
  button.focus();
  toast(copied ? "Copied." : text, "news");
}

addEventListener("click", ({ target }) => {
  if (target.matches("dialog")) return target.close(); // its backdrop
  const button = target.closest("button");
  const { sheet, roll, earlier, copy: source } = button?.dataset ?? {};
  if (sheet || roll) openSheet(sheet ?? "roll");
  if (roll || sheet === "roll") showCheck(roll);
  if (earlier) load(button, earlier, (old, html) => (old.outerHTML = html));
  if (source) {
    const element = document.querySelector(source);
    copy(element.value ?? element.textContent, button);
  }
});

addEventListener("sent", ({ target: form, detail }) => {
  if (form !== document) tidyAfter(form);
  if (detail.startsWith('{"notices"')) toast(JSON.parse(detail).notices.join("\n"), "news");
});

function tidyAfter(form) {
  const sheet = form.closest("dialog");
  if (form.dataset.swap && !sheet) document.querySelector(form.dataset.swap).scrollIntoView({ block: "nearest" });
  if (form.matches("#say")) log.scrollTop = 0;
  if (form.matches("[data-closes]")) sheet?.close();
  else if (sheet) loadAll(sheet);
}

addEventListener("close", ({ target }) => {
  if (target.id === "told") document.getElementById("campaign").before(story);
  document.getElementById("seat-link")?.replaceChildren();
}, true);
addEventListener("toggle", ({ target }) => target.open && target.matches("details") && loadAll(target), true);
addEventListener("swapped", ({ target }) => {
  loadAll(target);
  if (target.id === "seat-link") target.closest("dialog").scrollTop = 0;
});
setInterval(tellTimes, 1000);
tellTimes();
follow(`${room.dataset.base}/events`, hear, report);
