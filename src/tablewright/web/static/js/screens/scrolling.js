// An element with data-scrolls and an id stays where it was scrolled to when the stream redraws it.
const places = new Map();

addEventListener("scroll", ({ target }) => target.dataset?.scrolls === "" && places.set(target.id, target.scrollLeft), true);

addEventListener("swapped", ({ target }) => {
  for (const box of target.querySelectorAll("[data-scrolls]")) box.scrollLeft = places.get(box.id) ?? 0;
});
