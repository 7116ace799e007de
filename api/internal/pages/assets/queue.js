// The queue: a text's words one at a time, each confirmed or corrected with a key.
import { choose, correctionOf } from "./correct.js";
import { drop, note, read, sameAnswer, thingOf, watch } from "./draft.js";
import { editOf } from "./editor.js";
import { all, one } from "./page.js";

/**
 * Puts a chosen file's text in the box.
 * @param {HTMLInputElement} upload
 */
export function takeFiles(upload) {
  const box = one(HTMLTextAreaElement, ".composer textarea");
  box.addEventListener("input", () => upload.setCustomValidity(""));
  upload.addEventListener("change", () => {
    const [file] = upload.files ?? [];
    if (!file) return;
    const reader = new FileReader(); // unlike file.text(), it reads UTF-16 by its byte order mark
    reader.addEventListener("loadend", () => {
      const text = reader.result;
      const readable = typeof text === "string" && !/[\0\ufffd]/.test(text);
      upload.setCustomValidity(readable ? "" : `${file.name} is not text in UTF-8 or UTF-16. Save it so, or paste its text.`);
      if (readable) box.value = text;
      upload.reportValidity();
    });
    reader.readAsText(file);
  });
}

/** @param {HTMLElement} queue */
export function runQueue(queue) {
  const cards = all("section", queue); // one for each word, and then the end
  const words = all("nav button", queue);
  const choicesOf = (/** @type {number} */ i) => all(".choice", cards[i]);
  const things = words.map((_, i) => thingOf(editOf(choicesOf(i)[0])));
  const isDone = (/** @type {number} */ i) => words[i].matches(".confirmed, .corrected");
  let at = 0;

  /** @param {number} to */
  function go(to) {
    at = Math.max(0, Math.min(to, words.length));
    cards.forEach((card, i) => (card.hidden = i !== at));
    words.forEach((word, i) => (word.ariaCurrent = i === at ? "true" : null));
    const list = one(HTMLElement, "nav ol", queue);
    if (words[at]) list.scrollTo(words[at].offsetLeft - list.clientWidth / 2, words[at].offsetTop - list.clientHeight / 2);
    // Enter then presses the answer that stands. A word with none takes no Enter, so that a habit confirms nothing.
    const [start] = ["[aria-pressed=true]", "[aria-current]", ".primary"].flatMap((selector) => all(selector, cards[at]));
    (start ?? cards[at]).focus({ preventScroll: true });
    cards[at].firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} from */
  function goToUndone(from) {
    while (from < words.length && isDone(from)) from++;
    go(from);
  }

  function showProgress() {
    const drafted = new Map(read().entries.map(({ edit }) => [thingOf(edit), edit]));
    words.forEach((word, i) => {
      const [edit, [answer]] = [drafted.get(things[i]), all("[aria-current]", cards[i]).map(editOf)];
      word.className = !edit ? "" : sameAnswer(edit, answer) ? "confirmed" : "corrected";
      word.title = word.className;
    });
    one(HTMLElement, "#progress").textContent = `${words.filter((_, i) => isDone(i)).length} done`;
  }

  /** Takes back this word's correction, or else the last one before it. */
  function undo() {
    let i = Math.min(at, words.length - 1);
    while (i >= 0 && !isDone(i)) i--;
    if (i < 0) return;
    drop(correctionOf(choicesOf(i)[0]));
    go(i);
  }

  /** @param {number} step */
  function moveFocus(step) {
    const choices = choicesOf(at);
    const from = choices.findIndex((choice) => choice === document.activeElement);
    choices.at(from < 0 ? Math.min(step, 0) : (from + step) % choices.length)?.focus();
  }

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowRight: () => go(at + 1),
    ArrowLeft: () => go(at - 1),
    ArrowDown: () => moveFocus(1),
    ArrowUp: () => moveFocus(-1),
    u: undo,
    a: () => all("[data-then]", cards[at])[0]?.click(),
  };
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open], :is(input, textarea, select):focus")) return;
    const key = event.code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase() ?? event.key; // a Korean or Japanese input method gives other letters
    const pressed = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() : key;
    const choice = choicesOf(at).find((button) => button.querySelector("kbd")?.textContent === pressed);
    if (event.repeat && (choice || pressed === "Enter")) return event.preventDefault(); // a held key would answer words unseen
    if (!choice && !keys[pressed]) return;
    event.preventDefault();
    if (choice) choice.click();
    else keys[pressed]();
  });
  queue.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (!button) return;
    if (words.includes(button)) go(words.indexOf(button));
    if (!button.matches(".choice")) return;
    event.stopPropagation(); // elsewhere a second press takes the correction back
    if (choose(button)) goToUndone(at + 1);
  });
  one(HTMLDialogElement, "#editor").addEventListener("close", () => goToUndone(at));

  note({ atHand: { text: one(HTMLInputElement, "#queue-end [name=text]").value, lexicon: queue.dataset.lexicon ?? "" } });
  watch(showProgress);
  goToUndone(0);
}
