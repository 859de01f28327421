// Text with a button that copies it. Streamlit's own fails in silence over plain HTTP, which is
// how a classroom's network is reached, since a browser has no clipboard API there.

import { element } from "./element.js";

/** @typedef {{text: string, words: {copy: string, copied: string, failed: string}}} Data */

/** @param {import("./queue.js").Component<Data>} component */
export default function ({ data: { text, words }, parentElement }) {
  if (parentElement.querySelector("code")?.textContent === text) return;
  parentElement.querySelector(".bn-copy")?.remove();
  const code = element("code", text);
  const button = element("button", words.copy, "bn-button");
  button.onclick = () => {
    getSelection()?.selectAllChildren(code);
    button.textContent = document.execCommand("copy") ? words.copied : words.failed;
  };
  const box = element("div", "", "bn bn-copy");
  box.append(code, button);
  parentElement.append(box);
}
