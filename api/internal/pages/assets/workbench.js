// What the pages gain from script. The server renders and escapes all markup;
// these modules only fetch parts of pages, place them, and keep the visitor's place.
import { handOver, takeOver } from "./handover.js";
import { all, one } from "./page.js";
import { explainWords } from "./passage.js";
import { suggest } from "./suggest.js";
import { growTree } from "./tree.js";

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const { target, key } = event;
  const modified = event.ctrlKey || event.metaKey;
  if (key === "Enter" && modified && target instanceof HTMLTextAreaElement) target.form?.requestSubmit();
  if (key === "/" && !modified && target instanceof Element && !target.matches("input, textarea, select")) {
    event.preventDefault();
    one(HTMLInputElement, "#q").select();
  }
}

/**
 * Swaps the two ends of a path as they are typed, where the link would swap them as they were sent.
 * @param {MouseEvent} event
 */
function swapEnds(event) {
  event.preventDefault();
  const form = one(HTMLFormElement, ".query");
  for (const from of /** @type {HTMLInputElement[]} */ (all("[name^=from]", form))) {
    const to = /** @type {HTMLInputElement} */ (form.elements.namedItem(from.name.replace("from", "to")));
    [from.value, to.value] = [to.value, from.value];
  }
  if (form.checkValidity()) form.requestSubmit();
}

for (const input of all("[data-suggest]")) if (input instanceof HTMLInputElement) suggest(input);
all(".tree").forEach(growTree);
const [form, panel] = [document.getElementById("choice"), document.getElementById("decision")];
if (form instanceof HTMLFormElement && panel) explainWords(form, panel);
all(".pair > a.button")[0]?.addEventListener("click", swapEnds);
for (const choice of all(".languages > *")) choice.addEventListener("click", handOver);
document.addEventListener("keydown", shortcut);
takeOver();
