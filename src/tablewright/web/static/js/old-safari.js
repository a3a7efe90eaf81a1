// What Safari lacks before 15.4: <dialog>, and the button that sent a form. No other browser loads this.
const href = new URL("../css/old-safari.css", import.meta.url);
document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));

Object.defineProperties(HTMLUnknownElement.prototype, {
  open: {
    get() {
      return this.hasAttribute("open");
    },
  },
  showModal: {
    value() {
      this.setAttribute("open", "");
      (this.querySelector("[autofocus]") ?? this.querySelector("button"))?.focus();
    },
  },
  close: {
    value() {
      this.removeAttribute("open");
      this.dispatchEvent(new Event("close"));
    },
  },
});

let pressed;
addEventListener("click", ({ target }) => (pressed = target.closest("button")), true);

addEventListener("submit", (event) => {
  const form = event.target;
  Object.defineProperty(event, "submitter", { value: pressed?.form === form && pressed.type === "submit" ? pressed : null });
  if (form.getAttribute("method") !== "dialog") return;
  event.preventDefault();
  form.closest("dialog").close();
}, true);
