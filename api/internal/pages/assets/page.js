// What the other modules share.

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement[]}
 */
export function all(selector, within = document) {
  return [...within.querySelectorAll(selector)].filter((e) => e instanceof HTMLElement);
}

/**
 * Finds an element that the page is known to have.
 * @template {Element} T
 * @param {new () => T} type
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function one(type, selector, within = document) {
  const element = within.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

/**
 * Makes an element. Strings among its children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties).append(...children);
  return element;
}

/**
 * Gives an address in full. Fetch refuses a name and a password in it, and the browser remembers the key.
 * @param {string} address
 */
export function fetchable(address) {
  return Object.assign(new URL(address, location.href), { username: "", password: "" });
}

/**
 * Gives what a form would send.
 * @param {HTMLFormElement} form
 * @param {HTMLElement} [submitter]
 */
export function bodyOf(form, submitter) {
  return new URLSearchParams([...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]));
}

/**
 * Fetches one part of a page.
 * @param {string} address
 * @param {string} part
 * @param {RequestInit} [options]
 * @returns {Promise<DocumentFragment | null>} null if it failed or was aborted
 */
export async function fetchPart(address, part, options) {
  const url = fetchable(address);
  url.searchParams.set("part", part);
  try {
    const response = await fetch(url, options);
    const template = document.createElement("template");
    template.innerHTML = await response.text();
    return response.ok ? template.content : null;
  } catch {
    return null;
  }
}

/**
 * Keeps something for as long as the tab is open, if storage is turned on and has room.
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The next page starts afresh.
  }
}

/**
 * @param {string} key
 * @returns {unknown} what was kept, or null
 */
export function kept(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}
