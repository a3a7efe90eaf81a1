// Once a form has been accepted, data-clears empties it, and data-shows="SELECTOR" brings its result into view.
// The stream may have replaced the form by then, so it is found again by its id.
let last;

addEventListener("submit", ({ target }) => (last = target), true);

addEventListener("sent", () => {
  const { clears, shows } = last?.dataset ?? {};
  if (clears !== undefined) document.getElementById(last.id)?.reset();
  if (shows) document.querySelector(shows).scrollIntoView({ block: "nearest" });
});
