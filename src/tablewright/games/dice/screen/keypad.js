// The dice roller's keypad, and its errors. It only edits text: the server says what the text means.
import { submit } from "/static/js/swap.js";
import { changed, element, form } from "/static/js/tools-memory.js";
import { fit, stage } from "/static/js/tools-stage.js";

const input = document.getElementById("expression");
let fresh = true; // After a roll, the next die starts a new one.

const EDITS = {
  die(sum, sides) {
    const same = new RegExp(`(^|\\+)(\\d*)d${sides}(?=$|[+-])`);
    if (same.test(sum)) return sum.replace(same, (_, sign, count) => `${sign}${Number(count || 1) + 1}d${sides}`);
    return `${sum}${sum && "+"}1d${sides}`;
  },
  add(sum, step) {
    const [, dice, bonus] = sum.match(/^(.*?)([+-]\d+)?$/);
    const total = Number(bonus ?? 0) + Number(step);
    return dice + (total > 0 ? `+${total}` : total || "");
  },
  modifier(sum, modifier) {
    const [, dice, bonus = ""] = sum.match(/^(.*?)([+-]\d+)?$/);
    const [, kind, count] = dice.match(/(kh|dl)(\d+)$/) ?? [];
    if (modifier.startsWith(kind)) return dice.replace(/\d+$/, Number(count) + 1) + bonus;
    return dice && dice + modifier + bonus;
  },
};

function write(text) {
  input.value = text;
  fresh = false;
  changed();
}

form.querySelector(".keypad").addEventListener("click", ({ target }) => {
  const [edit, value] = Object.entries(target.closest("button")?.dataset ?? {})[0] ?? [];
  if (!edit) return;
  const text = edit === "die" && fresh ? "" : input.value;
  const [, sum, rest = ""] = text.match(/^(.*?)(\s*(?:vs|#).*)?$/);
  write(edit === "clear" ? "" : EDITS[edit](sum.trim(), value) + rest);
});
input.addEventListener("input", () => (fresh = false));
form.addEventListener("sent", () => (fresh = true));

// An error is its reason, two lines that point at the fault, and then any rewrites with their meanings.
form.addEventListener("refused", (event) => {
  event.preventDefault();
  const [reason, ...lines] = event.detail.message.split("\n");
  const rewrite = (line) => {
    const [, text, meaning] = line.trim().match(/^(.*\S) {3,}(.*)$/) ?? [, line.trim(), ""];
    const onclick = () => {
      write(text);
      submit(form);
    };
    return element("button", { type: "button", onclick }, element("code", {}, text), element("small", {}, meaning));
  };
  const pointer = lines.length ? [element("pre", {}, lines.slice(0, 2).join("\n"))] : [];
  const words = element("p", {}, reason.replace(/^Expression: /, ""));
  stage.replaceChildren(element("div", { className: "mistake" }, words, ...pointer, ...lines.slice(3).map(rewrite)));
  fit();
});
