// Makes a presented step as large as fits the screen, through --bn-fit on its container.

const SCALES = { least: 0.6, most: 1.3 };
const HALVINGS = 5;
const MARGIN = 12; // pixels under the step
const NARROW = 900; // pixels; such a page has one column, and scrolls anyway

/** @param {HTMLElement} box */
function fits(box) {
  const scrolled = box.closest(":--main")?.scrollTop ?? 0;
  const tables = [...box.querySelectorAll(".bn-table, .bn-beside")];
  return (
    box.getBoundingClientRect().bottom + scrolled <= innerHeight - MARGIN &&
    tables.every((table) => table.scrollWidth <= table.clientWidth + 1)
  );
}

/** @param {HTMLElement} box */
function fit(box) {
  /** @param {number} scale */
  const fitsAt = (scale) => {
    box.style.setProperty("--bn-fit", `${scale}`);
    return fits(box);
  };
  if (innerWidth <= NARROW) return void fitsAt(1);
  let { least, most } = SCALES;
  if (fitsAt(most)) return;
  for (let round = 0; round < HALVINGS; round++) {
    const middle = (least + most) / 2;
    if (fitsAt(middle)) least = middle;
    else most = middle;
  }
  fitsAt(least);
}

/** @type {(() => void) | undefined} ends the watch of an earlier run */
let stop;

/** @param {import("./queue.js").Component<{inside: string}>} component the container's key */
export default function ({ data }) {
  stop?.();
  /** @type {() => HTMLElement | null} */
  const find = () => document.querySelector(`.st-key-${data.inside}`);
  let frame = 0;
  const refit = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => {
      const box = find();
      if (box) fit(box);
    });
  };
  const changes = new MutationObserver(refit);
  changes.observe(document.body, { childList: true, characterData: true, subtree: true });
  changes.observe(document.documentElement, { attributeFilter: ["data-bn-presenting"] });
  addEventListener("resize", refit);
  refit();
  stop = () => {
    changes.disconnect();
    cancelAnimationFrame(frame);
    removeEventListener("resize", refit);
  };
  return stop;
}
