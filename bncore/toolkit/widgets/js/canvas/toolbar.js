// The editor's buttons, its search field and its download menu.

import { pngOf, save, svgOf } from "./download.js";
import { html, tool } from "./dom.js";

/** @import { Editor } from "./editor.js" */

const SUGGESTIONS = 20;

/**
 * Whole names first, then names that begin so, then any mention in a name or a description.
 * @param {Editor} editor
 * @param {string} text
 */
function matches({ graph: { all } }, text) {
  const wanted = text.trim().toLowerCase();
  const found = [
    ...all.filter((node) => node.name === text),
    ...all.filter((node) => node.name.toLowerCase() === wanted),
    ...all.filter((node) => node.name.toLowerCase().startsWith(wanted)),
    ...all.filter((node) => node.shape.note.toLowerCase().includes(wanted)),
  ];
  return [...new Set(found)];
}

export class Toolbar {
  awaitsSource = false;

  /** @param {Editor} editor */
  constructor(editor) {
    const { words } = editor.setup;
    this.editor = editor;
    this.edits = {
      add: tool("add", words, () => editor.add(), true),
      connect: tool("connect", words, () => editor.toggleConnecting(), true),
      rename: tool("rename", words, () => editor.rename(editor.selected)),
      reverse: tool("reverse", words, () => editor.reverse()),
      remove: tool("remove", words, () => editor.remove(editor.selected)),
      tidy: tool("tidy", words, () => editor.edit({ kind: "tidy" }), true),
    };
    const attributes = { type: "search", placeholder: words.find, "aria-label": words.find };
    this.search = html("input", { ...attributes, list: "bn-found", autocomplete: "off" });
    this.suggestions = html("datalist", { id: "bn-found" });
    this.search.addEventListener("input", (event) => this.suggest(event));
    this.search.addEventListener("blur", () => editor.say(""));
    this.search.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) this.find();
    });
    this.menu = html("div", { class: "bn-menu", hidden: "" });
    for (const kind of ["svg", "png", "dot"]) {
      const item = html("button", { type: "button" }, words[kind]);
      item.addEventListener("click", () => this.download(kind));
      this.menu.append(item);
    }
    this.opener = tool("download", words, () => this.showMenu(Boolean(this.menu.hidden)));
    const downloads = html("div", { class: "bn-downloads" }, this.opener, this.menu);
    downloads.addEventListener("keydown", ({ key }) => key === "Escape" && this.showMenu(false));
    const dismiss = (/** @type {Event} */ event) => {
      if (!event.composedPath().includes(downloads)) this.showMenu(false);
    };
    window.addEventListener("pointerdown", dismiss, { signal: editor.signal });
    const parts = [...Object.values(this.edits), this.search, this.suggestions, downloads];
    this.element = html("div", { class: "bn-tools" }, ...parts);
  }

  update() {
    const { editing, selected, arc, connecting, graph, link } = this.editor;
    const { add, connect, rename, reverse, remove, tidy } = this.edits;
    for (const button of [add, connect, rename, reverse, remove, tidy]) button.hidden = !editing;
    connect.disabled = tidy.disabled = graph.nodes.size < 2;
    connect.ariaPressed = String(Boolean(connecting));
    rename.disabled = !selected || Boolean(arc);
    reverse.disabled = !arc;
    remove.disabled = !selected && !arc;
    this.search.disabled = this.opener.disabled = !graph.nodes.size;
    if (this.awaitsSource && link.live?.dot) {
      this.awaitsSource = false;
      save(new Blob([link.live.dot], { type: "text/vnd.graphviz" }), this.fileName("dot"));
      this.editor.send({ kind: "source", wanted: false, quiet: true });
    }
  }

  /** @param {Event} event */
  suggest(event) {
    const picked = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
    if (picked) return this.find();
    const found = matches(this.editor, this.search.value).slice(0, SUGGESTIONS);
    this.suggestions.replaceChildren(...found.map((node) => html("option", { value: node.name })));
    this.editor.say(found.length ? "" : this.editor.setup.words.notFound);
  }

  find() {
    const [node] = this.search.value ? matches(this.editor, this.search.value) : [];
    if (!node) return;
    this.search.value = "";
    this.editor.goTo(node);
  }

  /** @param {boolean} open */
  showMenu(open) {
    this.menu.hidden = !open;
    this.opener.ariaExpanded = String(open);
  }

  /** @param {string} extension */
  fileName(extension) {
    return `${this.editor.link.live?.subject?.[1] || "network"}.${extension}`;
  }

  /** @param {string} kind */
  async download(kind) {
    this.showMenu(false);
    this.opener.focus();
    if (kind === "dot") {
      this.awaitsSource = true;
      return this.editor.send({ kind: "source", wanted: true });
    }
    const blob = kind === "svg" ? svgOf(this.editor) : await pngOf(this.editor);
    if (blob) save(blob, this.fileName(kind));
  }
}
