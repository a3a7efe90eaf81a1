// Buttons inside a form of settings.
//   <button data-fill='{"NAME": "VALUE"}'>   puts those values in its form's controls.
//   <button data-fair="URL">                 sends its form there, and the reply fills the next element.
import { request, swap, toast } from "./swap.js";

function fill(form, values) {
  for (const control of form.elements) {
    if (!Object.hasOwn(values, control.name) || ["hidden", "file"].includes(control.type)) continue;
    if (["checkbox", "radio"].includes(control.type)) control.checked = control.value === values[control.name];
    else control.value = values[control.name];
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
  toast("The settings are filled in.", "news");
}

async function makeFair(button) {
  const box = button.nextElementSibling;
  button.disabled = true;
  box.textContent = "Playing some thousands of games…";
  try {
    const reply = await request(button.dataset.fair, { method: "POST", body: new FormData(button.form) });
    swap(box, await reply.text());
    box.scrollIntoView({ block: "nearest" });
  } catch (error) {
    box.textContent = "";
    toast(error.message);
  }
  button.disabled = false;
}

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-fill], [data-fair]");
  if (button?.dataset.fill) fill(button.form, JSON.parse(button.dataset.fill));
  else if (button) makeFair(button);
});
