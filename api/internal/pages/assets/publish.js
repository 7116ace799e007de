// The draft's page, with its preview, and publishing a draft or a revert.
import { drop, latestSet, note, read, update, watch } from "./draft.js";
import { all, bodyOf, fetchPart, make, one } from "./page.js";
import { complain, post } from "./server.js";

/**
 * Makes the form publish a set, and then go to that set in the history.
 * @param {HTMLFormElement} form
 * @param {() => object} set gives `edits` or `revert`, and `seen`
 * @param {(status: number) => void} answered
 */
function publishOnSubmit(form, set, answered) {
  const [author, message] = [one(HTMLInputElement, "[name=author]", form), one(HTMLTextAreaElement, "[name=message]", form)];
  if (!author.readOnly) author.value = read().author ?? author.value;
  author.addEventListener("input", () => note({ author: author.value }));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy || one(HTMLButtonElement, ".primary", form).disabled) return;
    form.ariaBusy = "true";
    const { status, detail, id } = await post("v1/edits", { ...set(), author: author.value, message: message.value });
    complain(form, status ? detail : `${detail}. Look in the history before you try again`);
    answered(status);
    if (!id) return (form.ariaBusy = null);
    const history = new URL(form.dataset.history ?? "", location.href);
    history.searchParams.set("set", String(id));
    location.assign(history);
  });
}

/** @param {HTMLFormElement} form */
export function runRevert(form) {
  publishOnSubmit(form, () => ({ revert: Number(form.dataset.revert), seen: latestSet() }), () => {});
}

/** @param {HTMLFormElement} form */
export function runDraft(form) {
  const [place, probe] = [one(HTMLElement, "#preview"), one(HTMLFormElement, "#probe")];
  const [text, lexicon] = [one(HTMLTextAreaElement, "textarea", probe), one(HTMLSelectElement, "select", probe)];
  const [message, publish] = [one(HTMLTextAreaElement, "textarea", form), one(HTMLButtonElement, ".primary", form)];
  const download = one(HTMLAnchorElement, "#download");
  let shown = read(); // what is published is what was previewed
  let pending = new AbortController();

  async function preview() {
    pending.abort();
    const { signal } = (pending = new AbortController());
    const draft = read();
    one(HTMLElement, "#draft").hidden = !draft.entries.length;
    one(HTMLElement, "#no-draft").hidden = draft.entries.length > 0;
    if (!draft.entries.length) return;
    URL.revokeObjectURL(download.href);
    download.href = URL.createObjectURL(new Blob(draft.entries.map(({ edit }) => `${JSON.stringify(edit)}\n`)));

    [publish.disabled, place.ariaBusy] = [true, "true"];
    const body = bodyOf(probe);
    body.set("edits", JSON.stringify(draft.entries));
    body.set("seen", String(draft.seen ?? ""));
    const result = await fetchPart(probe.action, "preview", { method: "POST", body, signal });
    if (signal.aborted) return;
    [shown, publish.disabled, place.ariaBusy] = [draft, !result || result.querySelector("[data-blocked]") !== null, null];
    place.replaceChildren(result ?? make("p", { className: "failure", role: "alert" }, "The server gave no preview. The draft is kept: reload, or try it on a shorter text."));
  }

  place.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    complain(form);
    if (target.dataset.drop) drop([shown.entries[Number(target.dataset.drop)]]);
    if (target.id === "overrule") update((entries) => entries, { seen: Number(all("#changes", place)[0].dataset.latest) });
  });
  probe.addEventListener("submit", (event) => {
    event.preventDefault();
    note({ atHand: { text: text.value, lexicon: lexicon.value } });
    preview();
  });
  message.addEventListener("input", () => note({ message: message.value }));
  one(HTMLElement, "#discard").addEventListener("click", () => confirm("Discard every edit in the draft?") && update(() => [], { message: "" }));

  let sent = shown;
  publishOnSubmit(
    form,
    () => ({ edits: (sent = shown).entries.map(({ edit }) => edit), seen: sent.seen }),
    (status) => {
      if (status === 409 || status === 422) preview(); // which shows what stands in the way
      if (status !== 200) return;
      note({ message: "" });
      drop(sent.entries);
    },
  );
  [message.value, text.value, lexicon.value] = [shown.message ?? "", shown.atHand?.text ?? "", shown.atHand?.lexicon ?? ""];
  watch(preview);
}
