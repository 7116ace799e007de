// The draft: edits that are not published yet. It lives in the browser's storage,
// so it outlasts a reload and is the same in every tab.
import { one } from "./page.js";

/** @typedef {{op: string, [field: string]: any}} Edit as the API takes it */

/**
 * @typedef {object} Entry
 * @property {Edit} edit
 * @property {string} [before] the value that it replaces, for people
 * @property {string} [after]
 * @property {string[]} [words] the lemmas that it concerns
 * @property {Record<string, string>} [names] the labels of its concepts, by code
 * @property {string} [origin] the `data-edit` of the button that began it
 */

/**
 * @typedef {object} Draft
 * @property {Entry[]} entries in the order in which they apply
 * @property {number} [seen] the latest set that all the pages it was made on reflected
 * @property {string} [message]
 * @property {string} [author]
 * @property {{text: string, lexicon: string}} [atHand] the last text that was answered
 */

/** Servers under one proxy's different prefixes have a draft each. */
const KEY = `draft ${new URL(".", location.href).pathname}`;

/** The fields that say which thing an op changes. An op that removes shares them with the op that sets. */
const IDENTITY = /** @type {Record<string, string[]>} */ ({
  label: ["concept", "lang", "kind"],
  define: ["concept", "lang"],
  relate: ["source", "relation", "target"],
  "add-sense": ["lexicon", "sense"],
  gloss: ["lexicon", "sense", "lemma"],
  file: ["lexicon", "sense", "lemma"],
  correct: ["lexicon", "text", "start", "end"],
});

/**
 * Names the thing that an edit changes. A draft has one edit for each.
 * @param {Edit} edit
 */
export function thingOf(edit) {
  const op = edit.op.replace(/^un/, "");
  const fields = [...(IDENTITY[op] ?? ["concept"]), ...(edit.kind ? ["text"] : [])]; // a concept may have many such labels
  return JSON.stringify([op, ...fields.map((field) => edit[field] ?? "")]);
}

/**
 * Whether two corrections of one word agree.
 * @param {Edit} correction
 * @param {Edit} [other]
 */
export const sameAnswer = ({ sense, as }, other) => other !== undefined && other.sense === sense && other.as === as;

/** @returns {Draft} */
export function read() {
  try {
    return { entries: [], ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return { entries: [] }; // storage is turned off, which saving an edit will say
  }
}

/**
 * Keeps what goes with the edits, if storage has room.
 * @param {Partial<Draft>} fields
 * @returns {boolean} whether it was kept
 */
export function note(fields) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...read(), ...fields }));
    return true;
  } catch {
    return false;
  }
}

/** The id of the latest set that this page reflects. */
export const latestSet = () => Number(one(HTMLElement, "#tray").dataset.latest);

/**
 * Changes the entries, starting from what is stored now, since another tab may have changed that.
 * @param {(entries: Entry[]) => Entry[]} change
 * @param {Partial<Draft>} [fields] to keep with them
 * @returns {boolean} whether they were kept
 */
export function update(change, fields) {
  const draft = read();
  const entries = change(draft.entries);
  const seen = draft.entries.length ? draft.seen : undefined;
  if (!note({ entries, seen, ...fields })) {
    alert("The edit was not kept: this browser's storage is full or turned off. Publish the draft, or allow storage for this site.");
    return false;
  }
  dispatchEvent(new Event("draft"));
  return true;
}

/**
 * Gives entries with some more, each in the place of any that changes the same thing.
 * @param {Entry[]} entries
 * @param {Entry[]} added
 */
export function combined(entries, added) {
  const things = new Set(added.map(({ edit }) => thingOf(edit)));
  return [...entries.filter(({ edit }) => !things.has(thingOf(edit))), ...added];
}

/**
 * Adds edits that were made on this page.
 * @param {Entry[]} added
 * @param {(entry: Entry) => boolean} [outdated] picks further entries for them to replace
 */
export function add(added, outdated = () => false) {
  const { entries, seen = Infinity } = read();
  const kept = (/** @type {Entry[]} */ all) => all.filter((entry) => !outdated(entry));
  return update((all) => combined(kept(all), added), { seen: Math.min(entries.length ? seen : Infinity, latestSet()) });
}

/**
 * Takes edits out, unless they have been changed since.
 * @param {Entry[]} unwanted
 */
export function drop(unwanted) {
  const edits = new Set(unwanted.map(({ edit }) => JSON.stringify(edit)));
  update((entries) => entries.filter(({ edit }) => !edits.has(JSON.stringify(edit))));
}

/**
 * Calls a function now, and whenever this tab or another changes the edits.
 * @param {() => void} react
 */
export function watch(react) {
  const gist = (/** @type {string | null} */ stored) => JSON.stringify(JSON.parse(stored ?? "{}"), (name, value) => (["message", "author", "atHand"].includes(name) ? undefined : value));
  addEventListener("draft", react);
  addEventListener("storage", (event) => event.key === KEY && gist(event.oldValue) !== gist(event.newValue) && react());
  addEventListener("pageshow", (event) => event.persisted && react());
  react();
}
