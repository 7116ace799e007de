// The two calls that editing makes to the API.
import { fetchable } from "./page.js";

/**
 * @typedef {object} Reply
 * @property {number} status 0 if the server was not reached
 * @property {string} [detail] why it failed
 * @property {{field: string, message: string}[]} [errors]
 * @property {number} [id] of the set that was published
 * @property {import("./draft.js").Entry[]} [changes]
 */

/**
 * @param {"v1/edits" | "v1/edits/preview"} route
 * @param {object} body
 * @returns {Promise<Reply>}
 */
export async function post(route, body) {
  try {
    const response = await fetch(fetchable(route), { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
    return { ...(await response.json()), status: response.status };
  } catch {
    return { status: 0, detail: "The server did not answer" };
  }
}

/**
 * Shows why a form was not taken, or with no message hides that.
 * @param {HTMLFormElement} form
 * @param {string} [message]
 */
export function complain(form, message) {
  Object.assign(form.querySelector(".failure") ?? {}, { hidden: !message, textContent: message ? `${message}.` : "" });
}
