// A field that takes one concept or several, found by any label or by code.
import { read } from "./draft.js";
import { all, make } from "./page.js";
import { combobox, search } from "./suggest.js";

/**
 * @typedef {object} Picker
 * @property {string} field of the edit
 * @property {() => string | string[] | undefined} value
 * @property {(value: string | string[] | undefined) => void} set
 */

/**
 * Options for the concepts that the draft adds, which the server does not know yet.
 * @param {string} typed
 */
function drafted(typed) {
  const matches = (/** @type {string} */ text) => text.toLowerCase().includes(typed.trim().toLowerCase());
  return read().entries.flatMap(({ edit }) => {
    const labels = Object.values(edit.labels ?? {});
    if (edit.op !== "add-concept" || ![edit.concept, ...labels].some(matches)) return [];
    const option = make("a", { role: "option" }, make("bdi", {}, labels[0]), make("code", {}, edit.concept), make("small", {}, "in the draft"));
    Object.assign(option.dataset, { value: edit.concept, label: labels[0] });
    return [option];
  });
}

/**
 * @param {HTMLElement} place has `data-field`, and perhaps `data-many` and `data-required`
 * @param {Record<string, string>} names labels by code; it adds those that are picked
 * @returns {Picker}
 */
export function picker(place, names) {
  const { field = "", many, required } = place.dataset;
  const input = make("input", { name: field, ariaLabel: place.textContent, placeholder: "Find by label or code", autocomplete: "off", spellcheck: false });
  const box = make("div", { className: "picked finder" }, input);
  place.append(box);
  /** @type {string[]} */
  let codes = [];

  /** Text that was typed and not picked must not be dropped unnoticed. */
  function check() {
    input.setCustomValidity(input.value.trim() || (required !== undefined && !codes.length) ? "Choose a concept from the list." : "");
  }

  /** @param {string[]} chosen */
  function show(chosen) {
    codes = chosen;
    for (const chip of all(".chip", box)) chip.remove();
    for (const code of codes) {
      const remove = make("button", { type: "button", ariaLabel: `Take out ${names[code]}` }, "×");
      remove.addEventListener("click", () => {
        show(codes.filter((other) => other !== code));
        input.focus();
      });
      input.before(make("span", { className: "chip", title: code }, make("bdi", {}, names[code] ?? code), make("code", {}, code), remove));
    }
    check();
  }

  combobox(input, {
    eager: true,
    async find(q, signal) {
      const options = await search({ q, kind: "concept" }, "concepts", signal);
      options?.prepend(...drafted(q));
      if (options && !options.querySelector("a")) options.append(make("p", {}, "No concept matches"));
      return options;
    },
    take({ dataset: { value = "", label = "" } }) {
      [names[value], input.value] = [label, ""];
      show(many === undefined ? [value] : [...new Set([...codes, value])]);
    },
  });
  input.addEventListener("input", check);
  input.addEventListener("keydown", (event) => event.key === "Backspace" && !event.repeat && !input.value && show(codes.slice(0, -1)));
  return { field, value: () => (many === undefined ? codes[0] : codes), set: (value) => show([value ?? []].flat()) };
}
