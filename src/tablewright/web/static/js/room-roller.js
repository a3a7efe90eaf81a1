// The Roll sheet. Each check's form is fetched once, and keeps its values between rolls, but for what is one roll's own.
import { showAudience } from "./room-audience.js";
import { request, swap, toast } from "./swap.js";

const roller = document.getElementById("roller");
const { base } = document.getElementById("room").dataset;
const forms = new Map();
let wanted;

function remembered() {
  try {
    if (wanted) localStorage.check = wanted;
    return localStorage.check;
  } catch {
    return wanted; // storage is off
  }
}

export async function showCheck(name = remembered()) {
  const tabs = [...document.querySelectorAll("#roll [data-roll]")];
  const tab = tabs.find((each) => each.dataset.roll === name) ?? tabs[0];
  name = wanted = tab.dataset.roll;
  remembered();
  for (const each of tabs) each.ariaPressed = each === tab;
  tab.scrollIntoView({ inline: "center", block: "nearest" });
  if (forms.has(name)) {
    roller.replaceChildren(forms.get(name));
    roller.dispatchEvent(new Event("outdated", { bubbles: true })); // a sheet may have changed
    return showAudience();
  }
  try {
    const html = await (await request(`${base}/roll/${encodeURIComponent(name)}`)).text();
    if (wanted !== name) return;
    roller.replaceChildren();
    swap(roller, html);
    forms.set(name, roller.firstElementChild);
  } catch (error) {
    toast(error.message);
  }
}

/** "2d6" and a d6 make "3d6"; with a d8 they make "2d6+1d8". */
function withDie(notation, sides) {
  const last = new RegExp(`(^|\\+)(\\d+)d${sides}$`);
  if (last.test(notation)) return notation.replace(last, (_, plus, count) => `${plus}${Number(count) + 1}d${sides}`);
  return `${notation}${notation && "+"}1d${sides}`;
}

roller?.addEventListener("click", ({ target }) => {
  if (!target.dataset.die) return;
  const input = target.form.elements["s.expression"];
  input.value = withDie(input.dataset.rolled === input.value ? "" : input.value.trim(), target.dataset.die);
  delete input.dataset.rolled;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// A number that was typed for an earlier roll must not be added to a pool from the sheet.
roller?.addEventListener("change", ({ target }) => {
  const isFirst = target.checked && target.form.querySelectorAll(`[name="${target.name}"]:checked`).length === 1;
  if (!target.name.startsWith("sum.") || !(isFirst || target.options)) return;
  const field = target.form.elements[target.name.replace("sum.", "s.")];
  field.value = "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

roller?.addEventListener("sent", ({ target: form }) => {
  const { elements } = form;
  for (const field of [elements.note, elements.draws, elements.player]) if (field) field.value = "";
  for (const box of form.querySelectorAll("[data-spends]")) box.checked = false;
  const notation = elements["s.expression"];
  if (notation) notation.dataset.rolled = notation.value; // it can be rolled again, but the next die starts anew
});
