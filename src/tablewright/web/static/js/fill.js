// Buttons inside a form of settings.
//   <button data-fill='{"NAME": "VALUE"}'>   puts those values in its form's controls.
//   <button data-fair="URL">                 sends its form there, and the reply fills the next element.
//   <input type="file" data-load="URL">      sends a settings file there, and the reply is the form's whole set-up.
// A page whose address ends in ?settings=JOB takes its set-up from that job of the lab.
import { putFile, unfold } from "./kept.js";
import { request, swap, toast } from "./swap.js";

const isTick = (control) => ["checkbox", "radio"].includes(control.type);
const tell = (control, event = "input") => control.dispatchEvent(new Event(event, { bubbles: true }));

/** Returns the names that the form has no control for. */
function fill(form, values) {
  const lacking = [];
  for (const [name, value] of Object.entries(values)) {
    const named = [...form.elements].filter((each) => each.name === name && each.type !== "file");
    const controls = named.length > 1 ? named.filter((each) => each.type !== "hidden") : named;
    if (!controls.length && ![...form.elements].some((each) => each.name === name)) lacking.push(name.slice(2));
    controls.forEach((control, place) => {
      const before = [control.checked, control.value].join();
      if (isTick(control)) control.checked = control.value === value;
      else control.value = controls.length > 1 ? (value.split(",")[place] ?? "") : value;
      if (before !== [control.checked, control.value].join()) unfold(control);
      tell(control);
    });
  }
  return lacking;
}

/** Whatever a set-up leaves out goes back to its default. */
function load(form, { values, files, wanted }) {
  const remarks = [];
  for (const control of [...form.elements].filter(({ name }) => name?.startsWith("s."))) {
    if (control.type === "file") {
      const needed = wanted[control.name]?.split(/[\\/]/).pop();
      if (needed && control.files[0]?.name === needed) continue;
      control.value = "";
      if (files[control.name]) putFile(control, files[control.name]);
      tell(control, "change");
      if (needed || files[control.name]) unfold(control);
      if (needed) remarks.push(`Now choose ${needed} for ${control.labels[0]?.textContent ?? control.name.slice(2)}.`);
    } else if (isTick(control)) control.checked = control.defaultChecked;
    else if (control.options) control.selectedIndex = Math.max(0, [...control.options].findIndex((each) => each.defaultSelected));
    else control.value = control.defaultValue;
    tell(control);
  }
  const lacking = fill(form, values);
  if (lacking.length) remarks.push(`This form has no place for: ${lacking.join(", ")}.`);
  toast(["The settings are filled in.", ...remarks].join(" "), remarks.length ? "" : "news");
}

async function loadFrom(form, url, options) {
  try {
    load(form, await (await request(url, options)).json());
  } catch (error) {
    toast(error.message);
  }
}

addEventListener("change", ({ target }) => {
  if (!target.dataset?.load || !target.files.length) return;
  const body = new FormData();
  body.append("file", target.files[0]);
  loadFrom(target.form, target.dataset.load, { method: "POST", body });
  target.value = "";
});

const job = new URLSearchParams(location.search).get("settings");
const loader = document.querySelector("[data-load]");
if (job && loader) {
  history.replaceState(null, "", location.pathname); // a reload must not undo later edits
  addEventListener("load", () => loadFrom(loader.form, `/lab/jobs/${encodeURIComponent(job)}/settings`));
}

async function makeFair(button) {
  const box = button.nextElementSibling;
  button.disabled = true;
  box.textContent = "Playing some thousands of games…";
  try {
    const reply = await request(button.dataset.fair, { method: "POST", body: new FormData(button.form) });
    swap(box, await reply.text());
    box.scrollIntoView({ block: "nearest" });
  } catch (error) {
    box.textContent = "";
    toast(error.message);
  }
  button.disabled = false;
}

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-fill], [data-fair]");
  if (button?.dataset.fair) makeFair(button);
  else if (button) {
    fill(button.form, JSON.parse(button.dataset.fill));
    toast("The settings are filled in.", "news");
  }
});
