// Runs before the first paint, so that a page opened in the dark never flashes white.
{
  const root = document.documentElement;
  try {
    if (localStorage.theme) root.dataset.theme = localStorage.theme;
  } catch {
    // Storage is off, so follow the device.
  }
  addEventListener("click", ({ target }) => {
    if (!target.closest("[data-theme-switch]")) return;
    const device = matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark";
    localStorage.theme = root.dataset.theme = (root.dataset.theme ?? device) === "dark" ? "light" : "dark";
  });
}
