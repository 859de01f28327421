// The picture as a file that needs no style sheet, script or font of ours.

import { assign, html, svg } from "./dom.js";
import { boundsOf } from "./graph.js";

/** @import { Board } from "./board.js" */

const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity"];
const SHAPE_STYLES = [...PAINT, "stroke-dasharray", "stroke-linejoin"];
const TEXT_STYLES = ["fill", "font-size", "font-weight", "text-anchor"];
const FONTS = "'Source Sans 3', 'Source Sans Pro', Calibri, Arial, sans-serif";
const OUTSIDE = ".bn-handle, .bn-halo, .bn-ghost, .bn-reach, .bn-summary, title";
const PADDING = 24;
const PNG_SCALE = 3;
const PNG_PIXELS = 16_000_000; // the largest canvas of a phone's browser
const PNG_SIDE = 16_000;

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A copy with its styles as attributes, which is what slide programs read.
 * @param {SVGElement} element
 */
function flattened(element) {
  const copy = /** @type {SVGElement} */ (element.cloneNode());
  for (const name of copy.getAttributeNames()) {
    if (/^(class|style|role|tabindex|aria-|data-)/.test(name)) copy.removeAttribute(name);
  }
  if (element.style.transform) assign(copy, { transform: element.style.transform });
  if (element instanceof SVGGElement) {
    const parts = /** @type {SVGElement[]} */ ([...element.children]);
    copy.append(...parts.filter((part) => !part.matches(OUTSIDE)).map(flattened));
    return copy;
  }
  const style = getComputedStyle(element);
  for (const name of element instanceof SVGTextElement ? TEXT_STYLES : SHAPE_STYLES) {
    copy.setAttribute(name, style.getPropertyValue(name).replaceAll("px", ""));
  }
  copy.textContent = element.textContent;
  return copy;
}

/** @param {Board} board with at least one node */
function standalone({ graph, world, root }) {
  for (const node of graph.all) node.unfold();
  const inner = boundsOf(graph.all);
  const bends = [...graph.arcs.values()].flatMap((arc) => arc.curve);
  const x = Math.min(inner.left, ...bends.map((point) => point.x)) - PADDING;
  const y = Math.min(inner.top, ...bends.map((point) => point.y)) - PADDING;
  const width = Math.max(inner.right, ...bends.map((point) => point.x)) + PADDING - x;
  const height = Math.max(inner.bottom, ...bends.map((point) => point.y)) + PADDING - y;
  const classes = world.getAttribute("class");
  assign(world, { class: "bn-world is-printed" });
  const drawing = flattened(graph.element);
  assign(world, { class: classes });
  const paper = svg("rect", { x, y, width, height, fill: getComputedStyle(root).backgroundColor });
  const viewBox = `${x} ${y} ${width} ${height}`;
  const file = svg("svg", { viewBox, width, height, "font-family": FONTS }, paper, drawing);
  return { file, width, height };
}

/** @param {SVGElement} file */
function asBlob(file) {
  return new Blob([new XMLSerializer().serializeToString(file)], { type: "image/svg+xml" });
}

/** @param {Board} board */
export function svgOf(board) {
  return asBlob(standalone(board).file);
}

/**
 * @param {Board} board
 * @returns {Promise<Blob | null>}
 */
export async function pngOf(board) {
  const { file, width, height } = standalone(board);
  const most = Math.min(Math.sqrt(PNG_PIXELS / width / height), PNG_SIDE / Math.max(width, height));
  const scale = Math.min(PNG_SCALE, most);
  const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
  const image = html("img", { src: URL.createObjectURL(asBlob(assign(file, size))) });
  await image.decode();
  const canvas = html("canvas", size);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
