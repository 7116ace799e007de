// The form that opens beside a thing, and puts an edit of it in the draft.
import { add, combined, read, thingOf } from "./draft.js";
import { fillFields, focusFields } from "./fields.js";
import { all, one } from "./page.js";
import { complain, post } from "./server.js";

/** @typedef {import("./draft.js").Edit} Edit */
/** @typedef {import("./draft.js").Entry} Entry */

const GAP_PX = 8;

const dialog = one(HTMLDialogElement, "#editor");
const form = one(HTMLFormElement, "form", dialog);
const fields = one(HTMLElement, ".fields", dialog);
one(HTMLElement, "[value=cancel]", dialog).addEventListener("click", () => dialog.close());

/**
 * The edit that a button begins.
 * @param {HTMLElement} button
 * @returns {Edit}
 */
export const editOf = (button) => JSON.parse(button.dataset.edit ?? "");

/**
 * Whether a button replaces a value that is there, and so has one drafted edit at most.
 * @param {HTMLElement} button
 */
const replaces = (button) => button.matches(".pencil") || ["gloss", "file"].includes(editOf(button).op);

/**
 * Gives a test for the entries that were made with a button, or change what it stands beside.
 * @param {HTMLElement} button
 * @returns {(entry: Entry) => boolean}
 */
export function belongsTo(button) {
  const thing = replaces(button) && thingOf(editOf(button));
  return ({ edit, origin }) => origin === button.dataset.edit || thingOf(edit) === thing;
}

/**
 * @param {Edit} edit
 * @param {string} op the one that removes what it sets
 * @returns {Edit}
 */
const removalOf = (edit, op) => ({ ...edit, op, count: undefined, text: op === "unlabel" ? edit.text : undefined });

/**
 * Tries edits on top of the draft, and adds them to it unless one is at fault.
 * @param {HTMLElement} button
 * @param {Edit[]} edits
 * @param {Record<string, string>} names
 * @returns {Promise<string | undefined>} the fault
 */
async function submit(button, edits, names) {
  const outdated = replaces(button) ? belongsTo(button) : () => false;
  const origin = button.dataset.edit;
  let added = edits.map((edit) => /** @type {Entry} */ ({ edit, names, origin }));
  // No edit depends on a correction, and each takes time to try.
  const earlier = read().entries.filter((entry) => entry.edit.op !== "correct" && !outdated(entry));
  // A second concept under one code is a slip, which must not replace the first.
  const tried = edits[0].op === "add-concept" ? [...earlier, ...added] : combined(earlier, added);
  const first = tried.length - added.length;
  const { status, detail, errors, changes } = await post("v1/edits/preview", { edits: tried.map(({ edit }) => edit) });
  if (!changes) {
    const [, index, field] = errors?.[0].field.match(/^edits\[(\d+)\]\.(\w+)/) ?? [];
    if (status !== 422 || !index) return detail;
    if (Number(index) < first) return "An earlier edit in the draft can no longer be made. Drop it in the preview first";
    return `${field}: ${errors?.[0].message}`;
  }
  added = changes.slice(first).map(({ edit, before, after, words }) => ({ edit, before, after, words, names, origin }));
  if (button.dataset.then) {
    const [{ edit, after }] = added;
    added.push({ edit: { ...JSON.parse(button.dataset.then), sense: edit.sense }, after });
  }
  return add(added, outdated) ? undefined : "It was not kept";
}

/**
 * Puts the dialog under its button. The stylesheet keeps it within the window's width, even if that changes.
 * @param {HTMLElement} button
 */
function placeDialog(button) {
  const { left, bottom } = button.getBoundingClientRect();
  dialog.style.setProperty("--button", `${left}px`);
  dialog.style.top = `${scrollY + bottom + GAP_PX}px`;
  dialog.scrollIntoView({ block: "nearest" });
}

/**
 * Opens the form of a button's op. An op that has none needs nothing more, and goes straight into the draft.
 * @param {HTMLElement} button
 */
export async function openEditor(button) {
  const original = editOf(button);
  const template = all("template[data-op]").find(({ dataset }) => dataset.op === original.op);
  const pending = replaces(button) ? read().entries.filter(belongsTo(button)).find(({ edit }) => edit.op === original.op) : undefined;
  const names = { ...JSON.parse(button.dataset.names ?? "{}"), ...pending?.names };
  if (!(template instanceof HTMLTemplateElement)) {
    const fault = await submit(button, [original], names);
    return fault && alert(`${fault}.`);
  }
  const removal = replaces(button) && template.dataset.removal;
  one(HTMLElement, "h2", dialog).textContent = button.title || button.textContent;
  one(HTMLElement, ".removal", dialog).hidden = !removal;
  fields.replaceChildren(template.content.cloneNode(true));
  const current = fillFields(fields, pending?.edit ?? original, names);
  complain(form);

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    const removing = event.submitter?.matches(".removal");
    const edits = removing ? [] : [current()];
    // A relation with another target, or a label of another kind, takes the old one's place.
    if (removal && (removing || thingOf(current()) !== thingOf(original))) edits.unshift(removalOf(original, removal));
    form.ariaBusy = "true";
    const fault = await submit(button, edits, names);
    form.ariaBusy = null;
    complain(form, fault);
    if (!fault) dialog.close();
  };
  const top = scrollY;
  dialog.style.top = `${top}px`;
  dialog.showModal();
  scrollTo(scrollX, top);
  placeDialog(button);
  focusFields(fields);
}
