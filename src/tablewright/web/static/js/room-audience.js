// Who sees a check is one choice for the whole page. It outlasts a redraw, a change of check and a reload,
// since falling back to Public would give a secret roll away.
const key = `audience ${document.getElementById("room").dataset.base}`;
let chosen;
try {
  chosen = sessionStorage[key];
} catch {} // storage is off

export function showAudience() {
  if (!chosen) return;
  for (const radio of document.querySelectorAll("[data-audience] input")) {
    radio.checked = radio.defaultChecked = radio.value === chosen;
  }
}

addEventListener("change", ({ target }) => {
  if (!target.closest("[data-audience]")) return;
  chosen = target.value;
  showAudience();
  try {
    sessionStorage[key] = chosen;
  } catch {}
});
addEventListener("swapped", showAudience);
showAudience();
