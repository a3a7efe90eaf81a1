// Fits a quick tool's result to the screen, and says so when some of it is out of sight.
import { form } from "./tools-memory.js";

const TIGHTER = ["tight", "tighter", "tall"]; // see tools.css
const SLACK = 16; // pixels that hold only padding
export const [stage, frame] = [document.getElementById("stage"), form.querySelector(".console")];
export const isCheck = form.matches("[data-check]");
const [earlier, later] = [document.getElementById("earlier"), document.getElementById("later")];

/** A check is drawn smaller and smaller, until all of it shows. */
function shrink() {
  frame.classList.remove(...TIGHTER);
  if (!isCheck || stage.querySelector(".idle")) return;
  for (const step of TIGHTER) if (stage.scrollHeight > stage.clientHeight + 1) frame.classList.add(step);
}

/** A check shows from its start. A game shows its end, or else the start of a long question. */
export function fit() {
  const [wasTall, question] = [frame.matches(".tall"), stage.querySelector(".asked")];
  shrink();
  if (question?.offsetHeight > stage.clientHeight - SLACK) stage.scrollTop = question.offsetTop - stage.clientHeight / 3;
  else stage.scrollTop = isCheck && !question ? 0 : stage.scrollHeight;
  frame.scrollIntoView({ block: frame.matches(".tall") ? "start" : wasTall ? "end" : "nearest" });
  offerMore();
}

function offerMore() {
  earlier.hidden = stage.scrollTop < SLACK;
  later.hidden = stage.scrollHeight - stage.clientHeight - stage.scrollTop < SLACK;
}

addEventListener("close", shrink, true); // a new pool or effect may take a row
stage.addEventListener("scroll", offerMore);
new ResizeObserver(offerMore).observe(stage);
earlier.addEventListener("click", () => stage.scrollBy({ top: -0.8 * stage.clientHeight, behavior: "smooth" }));
later.addEventListener("click", () => stage.scrollBy({ top: 0.8 * stage.clientHeight, behavior: "smooth" }));
