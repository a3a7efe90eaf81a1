// Forms that work in place.
//   <form data-swap="#id">   is sent without leaving the page, and the reply fills that element.
//   <form data-send>         is sent likewise, and its reply is only announced, as a "sent" event.
//                            With data-then="URL", the browser goes there next.
//   A refusal is shown as a toast, unless a listener cancels the form's "refused" event.
//   <div data-follow="URL" data-form="id">   is refilled from URL whenever that form's controls change,
//                                            and on an "outdated" event around it.
//   <a data-slow="Words">    shows them while its page is worked out.
import { unfold } from "./kept.js";
import { request, swap, toast } from "./swap.js";

if (!window.HTMLDialogElement) import("./old-safari.js");

function body(form, submitter) {
  const data = new FormData(form);
  if (submitter?.name) data.append(submitter.name, submitter.value);
  const hasFile = [...data.values()].some((value) => value instanceof File && value.name);
  return hasFile ? data : new URLSearchParams([...data].filter(([, value]) => typeof value === "string"));
}

// What was sent with no reply goes again under the same key, so the server counts it once.
let unanswered;

async function send(url, data) {
  const content = JSON.stringify([url, ...data]);
  if (unanswered?.content !== content) unanswered = { content, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  try {
    const reply = await request(url, { method: "POST", body: data, headers: { "Idempotency-Key": unanswered.key } });
    unanswered = null;
    return await reply.text();
  } catch (error) {
    if (error.status < 500) unanswered = null;
    throw error;
  }
}

/** The second half of a double tap must not land on whatever the first one brought up. */
function settle() {
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), 300);
}

/** A reply's notices are shown on the next page, where there is time to read them. */
function leave(url, reply) {
  try {
    sessionStorage.notices = JSON.parse(reply).notices.join("\n");
  } catch {} // it has none, or storage is off
  location.assign(url);
}

try {
  if (sessionStorage.notices) toast(sessionStorage.notices, "news");
  delete sessionStorage.notices;
} catch {}

addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const question = submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (form.ariaBusy === "true") return event.preventDefault(); // a double tap
  if (!form.matches("[data-swap], [data-send]")) {
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    form.ariaBusy = "true";
    return void setTimeout(() => (form.ariaBusy = null), 2000);
  }
  event.preventDefault();
  form.ariaBusy = "true";
  if (form.matches("[data-send]")) settle();
  try {
    const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
    const html = await send(url, body(form, submitter));
    toast("");
    if (form.dataset.then) leave(form.dataset.then, html);
    if (form.dataset.swap) swap(document.querySelector(form.dataset.swap), html);
    (form.isConnected ? form : document).dispatchEvent(new CustomEvent("sent", { bubbles: true, detail: html }));
  } catch (error) {
    const refused = new CustomEvent("refused", { bubbles: true, cancelable: true, detail: error });
    // A setting that is blamed must not be out of sight.
    for (const name of error.settings ?? []) form.querySelectorAll(`[name="s.${CSS.escape(name)}"]`).forEach(unfold);
    if (form.dispatchEvent(refused)) toast(error.message);
  } finally {
    form.ariaBusy = null;
  }
});

// One request at a time for each follower, and then one more if the controls have moved meanwhile.
const following = new WeakMap();

async function follow(box) {
  if (box.closest("details:not([open])")) return;
  if (following.has(box)) return void following.set(box, true);
  do {
    following.set(box, false);
    await new Promise((resolve) => setTimeout(resolve, 90));
    const form = document.getElementById(box.dataset.form);
    if (!form) break;
    following.set(box, false);
    box.ariaBusy = "true";
    try {
      swap(box, await (await request(box.dataset.follow, { method: "POST", body: body(form) })).text());
    } catch (error) {
      box.replaceChildren(Object.assign(document.createElement("p"), { className: "verbatim refused", textContent: error.message }));
    }
    box.ariaBusy = null;
  } while (following.get(box));
  following.delete(box);
}

function followAll(within, selector = "") {
  for (const box of within.querySelectorAll(`[data-follow]${selector}`)) follow(box);
}

addEventListener("input", ({ target }) => {
  const id = target.form?.getAttribute("id");
  if (id) followAll(document, `[data-form="${CSS.escape(id)}"]`);
});
addEventListener("swapped", ({ target }) => followAll(target));
addEventListener("outdated", ({ target }) => followAll(target));
addEventListener("toggle", ({ target }) => target.open && target.matches("details") && followAll(target), true);
followAll(document);

addEventListener("click", ({ target }) => {
  if (target.closest("[data-back]")) history.back();
  if (target.matches("a[data-slow]")) toast(target.dataset.slow, "news");
  const button = target.closest("[data-step]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  input.stepUp(Number(button.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
