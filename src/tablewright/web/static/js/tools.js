// A quick tool's page: remembered controls, the odds at a glance, and the history.
import { keep, keepFiles, recall } from "./kept.js";
import { changed, element, form, restore, snapshot, stored } from "./tools-memory.js";
import "./tools-named.js";
import { fit, frame, isCheck, stage } from "./tools-stage.js";

const MOST_HISTORY = 30;
const LONGEST_ENTRY = 2000;
const UNFINISHED = `${form.dataset.keeps} unfinished`;
const [odds, glance, past, forget, go, hint] = ["odds", "glance", "history", "forget", "go", "hint"].map((id) => document.getElementById(id));
const [verb, opening] = [go.textContent, stage.innerHTML];
const [controls, results] = [stored("controls"), stored("history")];
const cleared = stored("cleared");
let told = { what: "", lines: [] }; // of the check in hand, which may ask questions on its way

restore(controls.read());
keepFiles(form);
form.addEventListener("input", () => controls.write([...new Map([...controls.read(), ...snapshot()])]));

// A point is spent on one roll.
form.addEventListener("sent", () => {
  const spent = form.querySelectorAll("[data-spends]:checked");
  for (const box of spent) box.checked = false;
  if (spent.length) changed();
});

// The figures, or the reason that there are none, repeated where the thumb is.
new MutationObserver(() => {
  const parts = [...odds.querySelectorAll(".odds-figures, figure:first-of-type")].map((part) => part.cloneNode(true));
  glance.classList.remove("outdated");
  glance.replaceChildren(...(parts.length ? parts : [element("p", {}, odds.textContent.split("\n")[0])]));
}).observe(odds, { childList: true });
form.addEventListener("input", ({ target }) => target.form === form && glance.classList.add("outdated"));

function markChart(measures) {
  for (const bar of form.querySelectorAll("[data-low]")) {
    const value = measures[bar.parentElement.dataset.measure];
    bar.classList.toggle("rolled", Number(bar.dataset.low) <= value && value <= Number(bar.dataset.high));
  }
}

function drawHistory() {
  const entry = ({ time, what = "", verdict, lines }) => {
    const when = element("small", {}, new Date(time).toLocaleTimeString([], { timeStyle: "short" }));
    const summary = element("summary", {}, when, verdict, element("span", { className: "faint" }, what));
    return element("li", {}, element("details", {}, summary, element("p", { className: "verbatim" }, lines)));
  };
  past.replaceChildren(...results.read().map(entry));
  forget.textContent = cleared.read().length ? "Undo the clearing" : "Clear";
  forget.hidden = !cleared.read().length && !past.children.length;
}

function follow(turn) {
  if ("madeWith" in turn.dataset) {
    const chosen = form.querySelector('#saved [aria-pressed="true"]')?.textContent;
    told = { what: [form.dataset.label, chosen, turn.dataset.madeWith].filter(Boolean).join(": "), lines: [] };
  }
  told.lines.push(...[...turn.querySelectorAll(".told p")].map((line) => line.textContent.replace(/\s+/g, " ").trim()));
}

function record(turn) {
  const verdict = turn.querySelector(".verdict p")?.textContent ?? told.lines[isCheck ? 0 : told.lines.length - 1] ?? "Played.";
  const lines = (told.lines.join("\n") || verdict).slice(-LONGEST_ENTRY);
  results.write([{ time: Date.now(), what: told.what, verdict, lines }, ...results.read()].slice(0, MOST_HISTORY));
  cleared.write([]);
  drawHistory();
}

function show() {
  const [turn, question] = [stage.querySelector(".turn"), stage.querySelector(".asked")];
  const hints = document.getElementById("advice")?.dataset.from;
  frame.classList.toggle("asking", Boolean(question));
  hint.hidden = !hints;
  hint.form.action = hints ?? "";
  if (!isCheck) go.textContent = question ? "Start again" : verb;
  if (question && !isCheck) form.dataset.confirm = "Leave this game and start another?";
  else delete form.dataset.confirm;
  fit();
  if (turn) markChart(JSON.parse(turn.dataset.measures));
}

stage.addEventListener("swapped", ({ target }) => {
  if (target !== stage) return void (stage.scrollTop = stage.scrollHeight); // a hint
  const [turn, question] = [stage.querySelector(".turn"), stage.querySelector(".asked")];
  follow(turn);
  keep(UNFINISHED, question ? { html: stage.innerHTML, told } : undefined);
  show();
  if (question) return turn.querySelector('[form="answer"]').focus({ preventScroll: true });
  if (document.activeElement === document.body) go.focus({ preventScroll: true });
  record(turn);
});

// A question is still there after a reload, or a look at the rules.
const unfinished = recall(UNFINISHED);
if (unfinished) {
  ({ html: stage.innerHTML, told } = unfinished);
  show();
}

addEventListener("refused", ({ detail }) => {
  if (detail.status !== 410) return;
  keep(UNFINISHED, undefined);
  stage.innerHTML = opening;
  show();
});

// A double tap must not roll over a result, or answer the next question unread.
form.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")?.type === "submit") event.preventDefault();
});

forget.addEventListener("click", () => {
  const [now, before] = [results.read(), cleared.read()];
  results.write(before.length ? [...now, ...before].slice(0, MOST_HISTORY) : []);
  cleared.write(before.length ? [] : now);
  drawHistory();
});
drawHistory();
