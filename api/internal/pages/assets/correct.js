// Correcting the answers of a text, on its own page.
import { add, drop, note, read, thingOf, watch } from "./draft.js";
import { editOf } from "./editor.js";
import { showDraft } from "./marks.js";
import { all, make, one } from "./page.js";

/**
 * Puts a button's correction in the draft, in the place of any other of that word.
 * @param {HTMLElement} choice
 */
export const choose = (choice) => add([{ edit: editOf(choice), after: choice.dataset.value }]);

/**
 * The draft's correction of the word that a button is about, as a list of one or none.
 * @param {HTMLElement} choice
 */
export function correctionOf(choice) {
  const word = thingOf(editOf(choice));
  return read().entries.filter(({ edit }) => thingOf(edit) === word);
}

/** @param {HTMLElement} choice */
export const toggle = (choice) => (choice.ariaPressed === "true" ? drop(correctionOf(choice)) : choose(choice));

/**
 * Where a string stands in a text, in code points as answers count them.
 * @param {string} text
 * @param {string} part
 */
function startsOf(text, part) {
  const starts = [];
  for (let at = text.indexOf(part), from = 0, points = 0; at >= 0; from = at, at = text.indexOf(part, at + 1)) {
    starts.push((points += [...text.slice(from, at)].length));
  }
  return starts;
}

/**
 * Marks the words of the text that the draft corrects.
 * @param {string} text
 */
function markWords(text) {
  const spans = new Set(
    read().entries.flatMap(({ edit }) => (edit.op === "correct" ? startsOf(text, edit.text).map((at) => `${at + edit.start}-${at + edit.end}`) : [])),
  );
  for (const word of all(".passage button")) word.classList.toggle("drafted", spans.has(word.getAttribute("value") ?? ""));
}

/**
 * Explains the span that the editor spells out, which must overlap the chosen word.
 * @param {HTMLFormElement} bounds
 * @param {HTMLFormElement} request
 * @param {string} text
 */
function explainSpan(bounds, request, text) {
  const input = one(HTMLInputElement, "input", bounds);
  const { length } = [...input.value];
  const start = startsOf(text, input.value).find((at) => at < Number(bounds.dataset.end) && at + length > Number(bounds.dataset.start));
  if (start === undefined) {
    input.setCustomValidity("Spell it as the text does, with at least a part of the chosen word.");
    input.oninput = () => input.setCustomValidity("");
    return input.reportValidity();
  }
  request.requestSubmit(request.appendChild(make("button", { name: "word", value: `${start}-${start + length}` })));
}

/** @param {HTMLElement} panel shows the chosen word's decision */
export function correctAnswers(panel) {
  const request = one(HTMLFormElement, "#choice");
  const [text, lexicon] = ["text", "lexicon"].map((name) => one(HTMLInputElement, `[name=${name}]`, request).value);
  note({ atHand: { text, lexicon } });
  watch(() => markWords(text));
  new MutationObserver(showDraft).observe(panel, { childList: true });
  panel.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.target instanceof HTMLFormElement) explainSpan(event.target, request, text);
  });
}
