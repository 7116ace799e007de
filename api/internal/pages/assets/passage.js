// The words of an answered text: a word's decision without a reload, and the same word on coming back.
import { handOver } from "./handover.js";
import { all, bodyOf, fetchPart, keep, kept, one } from "./page.js";

/** The decision is brought into view if less than this of it shows. */
const GLIMPSE_PX = 120;
const PLACE = "place";

/**
 * @param {HTMLFormElement} form holds the request that was answered; each word is a button of it
 * @param {HTMLElement} panel shows the decision
 */
export function explainWords(form, panel) {
  const [passage] = all(".passage");
  const words = all("button", passage).filter((e) => e instanceof HTMLButtonElement);
  const composer = one(HTMLFormElement, ".composer");
  const menus = [...composer.querySelectorAll("select")];
  const answered = new FormData(form);
  const text = String(answered.get("text"));
  let chosen = words.find((word) => word.ariaPressed === "true");
  let pending = new AbortController();

  /** @param {HTMLButtonElement} word */
  async function choose(word) {
    // The whole text must be answered again if a menu has changed.
    if (menus.some((menu) => menu.value !== answered.get(menu.name))) return form.requestSubmit(word);
    pending.abort();
    const { signal } = (pending = new AbortController());
    const body = bodyOf(form, word);
    const decision = await fetchPart(form.action, "decision", { method: "POST", body, signal });
    if (signal.aborted) return;
    if (!decision) return form.requestSubmit(word); // the page that comes back says why
    if (chosen) Object.assign(chosen, { ariaPressed: "false", tabIndex: -1 });
    chosen = Object.assign(word, { ariaPressed: "true", tabIndex: 0 });
    panel.replaceChildren(decision);
    if (!location.search) return; // the text was posted

    /** @param {string} address */
    const withWord = (address) => {
      const url = new URL(address);
      url.searchParams.set("word", word.value);
      return url.href;
    };
    history.replaceState(null, "", withWord(location.href));
    for (const link of all(".languages a")) if (link instanceof HTMLAnchorElement) link.href = withWord(link.href);
  }

  /** @param {HTMLButtonElement} word */
  async function show(word) {
    await choose(word);
    if (panel.getBoundingClientRect().top > innerHeight - GLIMPSE_PX) passage.scrollIntoView();
  }

  words.forEach((word, i) => {
    if (i > 0 && word !== chosen) word.tabIndex = -1; // Tab leaves the text, and the arrows move in it
    word.addEventListener("click", (event) => {
      event.preventDefault();
      show(word);
    });
    word.addEventListener("keydown", (event) => {
      const next = { ArrowLeft: words[i - 1], ArrowRight: words[i + 1] }[event.key];
      if (!next || event.altKey || event.metaKey) return;
      next.focus();
      show(next);
    });
  });

  // Either form, when it sends the same text again, keeps the word and the place, and obeys the menus.
  for (const sender of [form, composer]) {
    const sameText = () => sender === form || composer.querySelector("textarea")?.value === text;
    sender.addEventListener("submit", () => sameText() && handOver());
    sender.addEventListener("formdata", ({ formData }) => {
      for (const menu of menus) formData.set(menu.name, menu.value);
      if (chosen && sameText() && !formData.has("word")) formData.set("word", chosen.value);
    });
  }

  // A text that is too long for an address has none to keep its word in, and replaceState would lose what was posted.
  addEventListener("pagehide", () => keep(PLACE, { text, word: chosen?.value, top: passage.scrollTop }));
  const place = /** @type {{text: string, word?: string, top: number} | null} */ (kept(PLACE));
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (place?.text === text && arrival?.type !== "navigate") {
    passage.scrollTop = place.top;
    const left = words.find((word) => word.value === place.word);
    if (left && left !== chosen && !location.search) choose(left);
  } else if (chosen) {
    passage.scrollTop = chosen.offsetTop - passage.clientHeight / 2;
  }
}
