// What the pages gain for a visitor who may edit. The server renders the buttons and
// the forms; these modules keep the draft, and put users' text on the page only as text.
import { correctAnswers, toggle } from "./correct.js";
import { watch } from "./draft.js";
import { openEditor } from "./editor.js";
import { showDraft } from "./marks.js";
import { runDraft, runRevert } from "./publish.js";
import { runQueue, takeFiles } from "./queue.js";

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-edit]");
  if (button instanceof HTMLElement) (button.matches(".choice") ? toggle : openEditor)(button);
});
watch(showDraft);

const [decision, queue, upload, publish] = ["decision", "queue", "upload", "publish"].map((id) => document.getElementById(id));
if (decision) correctAnswers(decision);
if (queue) runQueue(queue);
if (upload instanceof HTMLInputElement) takeFiles(upload);
if (publish instanceof HTMLFormElement) (publish.dataset.revert ? runRevert : runDraft)(publish);
