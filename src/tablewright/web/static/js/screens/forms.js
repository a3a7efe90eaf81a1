// Once a form has been accepted, data-clears empties it, and data-shows="SELECTOR" brings its result into view.
// The stream may have replaced the form by then, so it is found again by its id.
let last, sent, awaited;

addEventListener("submit", ({ target }) => ([last, sent] = [target, new FormData(target)]), true);

addEventListener("sent", () => {
  const { clears, shows } = last?.dataset ?? {};
  if (clears !== undefined) clear(document.getElementById(last.id));
  if (!shows) return;
  // All that a player gets of their blind roll is a line in the log. The table still has an earlier result.
  const unseen = sent.get("audience") === "blind" && document.getElementById("room").dataset.role !== "gm";
  document.getElementById("log").scrollTop = 0;
  awaited = { selector: unseen ? "#story" : shows, until: Date.now() + 1500 };
  show();
});

// The result itself may come after the reply, and be of another height than what it replaces.
addEventListener("swapped", ({ target }) => target.dataset.region && Date.now() < awaited?.until && show());

function show() {
  const found = document.querySelector(awaited.selector);
  (found?.closest("#table") ?? found)?.scrollIntoView({ block: "nearest" });
}

/** Words that were typed after it was sent stay, and so does a choice of who hears them. */
function clear(form) {
  const stays = (field) => field.matches("select[name=audience]") || (field.matches("textarea, input:not([type])") && field.value !== sent.get(field.name));
  const kept = [...(form?.elements ?? [])].filter(stays).map((field) => [field, field.value]);
  form?.reset();
  for (const [field, value] of kept) field.value = value;
}
