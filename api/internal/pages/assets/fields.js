// The fields of an op's form: filled in from an edit, and read back as one.
import { all } from "./page.js";
import { picker } from "./picker.js";

/** @typedef {import("./draft.js").Edit} Edit */

/**
 * @param {HTMLElement} place holds a fresh copy of the op's template
 * @param {Edit} start also gives the fields that the form does not show
 * @param {Record<string, string>} names labels by code
 * @returns {() => Edit} reads the edit as it stands
 */
export function fillFields(place, start, names) {
  // A menu and a text box have all that is used here of an input.
  const inputs = /** @type {HTMLInputElement[]} */ (all("input, select, textarea", place));
  for (const input of inputs) {
    const value = start[input.name];
    if (value !== undefined && (!(input instanceof HTMLSelectElement) || [...input.options].some((option) => option.value === value))) input.value = value;
  }
  const pickers = all(".picker", place).map((element) => picker(element, names));
  for (const { field, set } of pickers) set(start[field]);

  for (const note of all("[data-explains]", place)) {
    const menu = inputs.find(({ name }) => name === note.dataset.explains);
    const explain = () => (note.textContent = menu instanceof HTMLSelectElement ? menu.selectedOptions[0].title : "");
    menu?.addEventListener("change", explain);
    explain();
  }
  all(".swap", place)[0]?.addEventListener("click", () => {
    const values = pickers.map(({ value }) => value()).reverse();
    pickers.forEach(({ set }, i) => set(values[i]));
  });

  return () => {
    const edit = { ...start };
    for (const { name, type, value } of inputs) {
      const [field, key] = name.split("."); // as in labels.en
      if (!key) edit[field] = value === "" ? undefined : type === "number" ? Number(value) : value;
      else if (value.trim()) edit[field] = { ...edit[field], [key]: value };
    }
    for (const { field, value } of pickers) edit[field] = value();
    return edit;
  };
}

/**
 * Puts the cursor where typing begins: in the first field that must be filled in, or else in the first.
 * @param {HTMLElement} place
 */
export function focusFields(place) {
  const [first] = [...all(":is(input, textarea):invalid", place), ...all("input[type=number]", place), ...all("input, textarea", place)];
  first.focus();
  if (first instanceof HTMLInputElement) first.select();
}
