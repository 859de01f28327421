// Elements are made here, and text enters them only as text.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes null or undefined removes one
 */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, `${value}`);
  }
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...children);
  return assign(element, attributes);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return assign(element, attributes);
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} template
 * @param {Record<string, string>} values
 */
export function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

/** @type {Record<string, string>} */
const ICONS = {
  zoomIn: "M9 4v10M4 9h10",
  zoomOut: "M4 9h10",
  fit: "M3 7V3h4M11 3h4v4M15 11v4h-4M7 15H3v-4",
  add: "M4 4h10a2 2 0 0 1 2 2v6a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2M9 6.5v5M6.5 9h5",
  connect: "M3 15L15 3M9 3h6v6",
  intervene: "M9 2v3M9 12v4M6 13l3 3l3-3M4.5 8.5l9-3M4.5 11.5l9-3",
  reverse: "M3 6h12l-3-3M15 12H3l3 3",
  remove: "M3 5h12M7 5V3h4v2M5 5l.5 10h7L13 5M8 8v4M10 8v4",
  tidy: "M7 2h4v4H7zM2 12h4v4H2zM12 12h4v4h-4zM9 6v3M4 12V9h10v3",
  download: "M9 3v8M5.5 8L9 11.5L12.5 8M3 15h12",
};

/**
 * @param {string} name of the icon and of the words
 * @param {import("./types.js").Words} words
 * @param {(event: MouseEvent) => unknown} action
 * @param {boolean} [worded] whether the words stand beside the icon
 */
export function tool(name, words, action, worded = false) {
  const icon = svg("svg", { viewBox: "0 0 18 18" }, svg("path", { d: ICONS[name] }));
  const attributes = { type: "button", title: words[name], "aria-label": words[name] };
  const button = html("button", { ...attributes, "data-tool": name }, icon);
  if (worded) button.append(html("span", {}, words[name]));
  button.addEventListener("click", action);
  return button;
}
