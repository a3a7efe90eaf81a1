// What a form holds outlasts a reload, and a visit to another page, for as long as the browser's tab does.
// Forms with the same data-keeps share it.
import { toast } from "./swap.js";

export function recall(key) {
  try {
    return JSON.parse(sessionStorage[key]);
  } catch {
    return undefined; // nothing is kept, or storage is off
  }
}

/** Returns whether there was room. */
export function keep(key, value) {
  try {
    if (value === undefined) delete sessionStorage[key];
    else sessionStorage[key] = JSON.stringify(value);
    return true;
  } catch {
    return false;
  }
}

const tell = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

export function unfold(field) {
  for (let fold = field; (fold = fold.parentElement?.closest("details")); ) fold.open = true;
}

export function putFile(input, { name, content }) {
  const transfer = new DataTransfer();
  transfer.items.add(new File([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))], name));
  input.files = transfer.files;
}

export function keepFiles(form) {
  for (const input of form.querySelectorAll("[type=file][name]")) {
    const key = `${form.dataset.keeps} file ${input.name}`;
    const remove = Object.assign(document.createElement("button"), { type: "button", className: "quiet" });
    const show = (file) => {
      remove.hidden = !file;
      if (file) remove.textContent = `Stop using ${file.name}, chosen at ${new Date(file.time).toLocaleTimeString([], { timeStyle: "short" })}`;
      input.setCustomValidity(file && !input.files.length ? `${file.name} was too large to keep. Choose it again, or stop using it.` : "");
    };
    input.after(remove);
    input.addEventListener("change", () => {
      const [chosen] = input.files;
      const file = chosen && { name: chosen.name, time: Date.now() };
      keep(key, file);
      show(file);
      if (!file) return;
      const reader = new FileReader();
      reader.onload = () => input.files[0] === chosen && keep(key, { ...file, content: reader.result.split(",").pop() });
      reader.readAsDataURL(chosen);
    });
    remove.addEventListener("click", () => {
      input.value = "";
      input.dispatchEvent(new Event("change"));
      tell(input);
    });

    const file = recall(key);
    if (file?.content !== undefined) {
      putFile(input, file);
      tell(input);
    }
    show(file);
    if (file) unfold(input);
    if (input.validationMessage) toast(input.validationMessage);
  }
}

/** Settings and the bot are shared. The other controls are kept apart for each data-tool. */
export function keepControls(form) {
  const key = `${form.dataset.keeps} controls`;
  const all = [...form.querySelectorAll(":is(input, select, textarea):not([type=hidden], [type=file])")];
  const isTick = (field) => ["checkbox", "radio"].includes(field.type);
  const property = (field) => (isTick(field) ? "checked" : "value");
  const place = (field) => (isTick(field) ? field.value : all.filter(({ name }) => name === field.name).indexOf(field));
  const name = (field) => [/^(s\.|bot$)/.test(field.name) ? "" : form.dataset.tool, field.name, place(field)].join("/");
  const kept = recall(key) ?? {};
  for (const field of all) {
    if (!(name(field) in kept) || field[property(field)] === kept[name(field)]) continue;
    const value = kept[name(field)];
    // It may be a card of an uploaded deck, which the menu has yet to list.
    if (field.closest("[data-dial]") && field.options && ![...field.options].some((each) => each.value === value)) field.add(new Option(value));
    field[property(field)] = value;
    unfold(field);
  }
  form.addEventListener("input", () => {
    setTimeout(() => keep(key, Object.assign(kept, Object.fromEntries(all.map((field) => [name(field), field[property(field)]])))));
  });
}
