// Suggestions under a box that takes a code, a label or a word.
import { all, fetchPart, make, one } from "./page.js";

const SUGGEST_DELAY_MS = 80;

/**
 * Fetches a part of the search page, with labels in this page's language.
 * @param {Record<string, string>} parameters
 * @param {string} part
 * @param {AbortSignal} signal
 */
export function search(parameters, part, signal) {
  const form = one(HTMLFormElement, "[role=search]");
  const query = new URLSearchParams({ ...parameters, lang: String(new FormData(form).get("lang") ?? "") });
  return fetchPart(`${form.action}?${query}`, part, { signal });
}

/**
 * Suggests concepts and words. A suggestion opens its page, or fills the input in.
 * @param {HTMLInputElement} input
 */
export function suggest(input) {
  const fills = input.dataset.suggest === "fill";
  combobox(input, {
    async find(q, signal) {
      const options = await search({ q }, "suggestions", signal);
      if (fills) options?.querySelector(".all")?.remove();
      return options;
    },
    take: fills ? (option) => (input.value = option.dataset.value ?? "") : undefined,
  });
}

/**
 * Makes an input a combobox.
 * @param {HTMLInputElement} input
 * @param {object} behaviour
 * @param {(typed: string, signal: AbortSignal) => Promise<DocumentFragment | null>} behaviour.find gives the options, as links
 * @param {(option: HTMLElement) => void} [behaviour.take] in place of following the link
 * @param {boolean} [behaviour.eager] Enter takes the first option, if no other is chosen
 */
export function combobox(input, { find, take, eager }) {
  const list = make("div", { id: `${input.name}-suggestions`, className: "suggestions", role: "listbox", ariaLabel: "Suggestions", tabIndex: -1 });
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list" }).setAttribute("aria-controls", list.id);
  input.after(list);
  let pending = new AbortController();
  let active = -1;

  /** @param {number} index of the option, or -1 for none */
  function highlight(index) {
    active = index;
    input.removeAttribute("aria-activedescendant");
    all("a", list).forEach((option, i) => {
      Object.assign(option, { id: `${list.id}-${i}`, tabIndex: -1, ariaSelected: String(i === active) });
      if (i === active) input.setAttribute("aria-activedescendant", option.id);
    });
  }

  /** @param {DocumentFragment | null} options */
  function show(options) {
    pending.abort();
    list.replaceChildren(options ?? "");
    list.hidden = !options;
    input.ariaExpanded = String(!list.hidden);
    highlight(eager && list.querySelector("a") ? 0 : -1);
  }

  input.addEventListener("input", () => {
    if (!input.value.trim()) return show(null);
    highlight(-1);
    pending.abort();
    const { signal } = (pending = new AbortController());
    setTimeout(async () => {
      const options = await find(input.value, signal);
      if (!signal.aborted) show(options);
    }, SUGGEST_DELAY_MS);
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || list.hidden) return; // an input method needs these keys itself
    const options = all("a", list);
    const places = options.length + 1;
    if (event.key === "ArrowDown") highlight(((active + 2) % places) - 1);
    else if (event.key === "ArrowUp") highlight(((active + places) % places) - 1);
    else if (event.key === "Enter" && active >= 0) options[active].click();
    else if (event.key === "Escape") show(null);
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", () => show(null));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the input keeps the focus
  list.addEventListener("click", (event) => {
    const option = event.target instanceof Element && event.target.closest("a");
    if (!take || !option) return;
    event.preventDefault();
    take(option);
    show(null);
  });
  show(null);
}
