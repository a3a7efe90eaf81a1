// The things that a player names: saved set-ups, and status effects. Each has its chips and its dialog.
import { changed, element, form, restore, snapshot, stored } from "./tools-memory.js";

// A saved pool is what you are good at, not what ails you or what you spend just now.
const PASSING = '[name="s.luck"], [data-lasting] *';

function named(id, { make, label, chip, settled }) {
  const [chips, dialog, list] = [document.getElementById(id), document.getElementById(`${id}-dialog`), stored(id)];
  if (!chips) return;
  const without = (name) => list.read().filter((item) => item.name !== name);
  const keep = (items) => {
    list.write(items);
    draw();
    changed();
  };
  const row = (item) => {
    const remove = { type: "button", className: "quiet", ariaLabel: `Remove ${item.name}`, onclick: () => confirm(`Remove ${item.name}?`) && keep(without(item.name)) };
    return element("li", {}, element("span", {}, label(item)), element("button", remove, "Remove"));
  };
  const draw = () => {
    chips.replaceChildren(...list.read().map((item) => chip(item, label(item), list)));
    dialog.querySelector(".kept").replaceChildren(...list.read().map(row));
  };
  dialog.addEventListener("submit", ({ target }) => {
    const name = target.elements.title.value.trim();
    keep([...without(name), { name, ...make(target.elements) }]);
    target.reset();
    chips.lastChild.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  if (settled) form.addEventListener("input", () => settled(chips, list.read()));
  draw();
}

named("saved", {
  make: () => ({ controls: snapshot(PASSING) }),
  label: ({ name }) => name,
  chip: ({ controls }, words) => element("button", { type: "button", onclick: () => restore(controls) }, words),
  settled(chips, items) {
    const now = new Map(snapshot());
    const inUse = ({ controls }) => controls.every(([key, value]) => !now.has(key) || now.get(key) === value);
    items.forEach((item, place) => chips.children[place]?.setAttribute("aria-pressed", inUse(item)));
  },
});

// "Wounded -2", "Blessed: 1", "Hurt (−2)" and "-2 Wounded" name their own dice. "Level 2" does not.
const NUMBER_LAST = /^(?<name>.+?)\s*(?::\s*|\(?(?=[-+−–]))(?<dice>[-+−–]?\s*\d+)\s*(?:dice|die)?\)?$/i;
const NUMBER_FIRST = /^(?<dice>[-+−–]\s*\d+)\s+(?<name>.+)$/;

document.getElementById("effects-name")?.addEventListener("change", ({ target }) => {
  const { name, dice } = (target.value.trim().match(NUMBER_LAST) ?? target.value.trim().match(NUMBER_FIRST))?.groups ?? {};
  if (!name) return;
  target.value = name;
  target.form.elements.dice.value = Number(dice.replace(/[−–]/, "-").replace(/\s/g, ""));
});

named("effects", {
  make: ({ dice }) => ({ dice: Number(dice.value), on: true }),
  label: ({ name, dice }) => `${name} ${dice < 0 ? "−" : "+"}${Math.abs(dice)}`,
  chip({ name, dice, on }, words, list) {
    const box = element("input", { type: "checkbox", name: "s.effect", value: `${name}:${dice > 0 ? "+" : ""}${dice}`, checked: on });
    box.oninput = () => list.write(list.read().map((item) => (item.name === name ? { ...item, on: box.checked } : item)));
    return element("label", { className: "chip" }, box, element("span", {}, words));
  },
});

addEventListener("click", ({ target }) => {
  document.getElementById(target.closest("[data-open]")?.dataset.open)?.showModal();
  target.closest("[data-close]")?.closest("dialog").close();
});
