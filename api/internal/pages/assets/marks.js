// Shows the draft on the page: each edit beside its thing, and their number in the tray.
import { drop, read, sameAnswer, thingOf } from "./draft.js";
import { belongsTo, editOf } from "./editor.js";
import { all, make, one } from "./page.js";

/** @typedef {import("./draft.js").Entry} Entry */

/**
 * Says in a few words what an edit gives.
 * @param {Entry} entry
 * @param {boolean} alone nothing beside it says which thing it changes
 */
function gist({ edit, after, names = {} }, alone) {
  const relation = `${names[edit.source]} ${edit.relation} → ${names[edit.target]}`;
  if (edit.op === "relate") return alone ? `${relation}, ${after}` : after;
  if (edit.op === "correct") return `${[...edit.text].slice(edit.start, edit.end).join("")}: ${after}`;
  if (["unlabel", "undefine", "unrelate"].includes(edit.op)) return alone ? `removed: ${edit.text ?? (edit.source ? relation : "a definition")}` : "removed";
  return (edit.op === "label" ? edit.text : after) || "none";
}

/**
 * @param {Entry} entry
 * @param {boolean} alone
 */
function markOf(entry, alone) {
  const undo = make("button", { type: "button", title: "Drop it from the draft", ariaLabel: "Drop it from the draft" }, "×");
  undo.addEventListener("click", () => drop([entry]));
  return make("ins", { className: "pending", title: "In the draft" }, make("bdi", {}, gist(entry, alone)), undo);
}

export function showDraft() {
  const { entries } = read();
  const byThing = new Map(entries.map((entry) => [thingOf(entry.edit), entry]));
  for (const mark of all(".pending")) mark.remove();
  for (const button of all("[data-edit]")) {
    const thing = thingOf(editOf(button));
    if (button.matches(".choice")) button.ariaPressed = String(sameAnswer(editOf(button), byThing.get(thing)?.edit));
    else button.after(...entries.filter(belongsTo(button)).map((entry) => markOf(entry, thingOf(entry.edit) !== thing)));
  }

  const tray = one(HTMLElement, "#tray");
  const last = entries.at(-1);
  tray.hidden = !last || document.getElementById("draft") !== null;
  if (!last) return;
  one(HTMLElement, "b", tray).textContent = `Draft: ${entries.length} ${entries.length === 1 ? "edit" : "edits"}`;
  one(HTMLElement, "bdi", tray).textContent = gist(last, true);
  one(HTMLElement, "button", tray).onclick = () => drop([last]);
}
