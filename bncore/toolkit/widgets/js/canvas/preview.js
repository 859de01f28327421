// Shows the server's answer to a click on a state ahead of Streamlit's run. See widgets/preview.py.

/** @import { Gesture, Live } from "./types.js" */
/** @import { Link } from "./link.js" */

const HEAD_START = 50; // milliseconds, at most; the run would hold up the preview's paint

/**
 * The live values, under the preview of a click that the server has yet to acknowledge.
 * @param {Link} link
 * @returns {Live | undefined}
 */
export function previewed({ live, queue, preview }) {
  const waiting = queue?.pending.some(({ seq }) => seq === preview?.seq);
  return live && waiting && preview?.ticket === live.ticket ? { ...live, ...preview } : live;
}

/**
 * @param {Link} link
 * @param {Gesture} click
 * @param {string} place the numbers of the node and of its state, with a slash between
 */
export async function sendWithPreview(link, click, place) {
  const { queue, live } = link;
  // A ticket knows nothing of the events that are still on their way.
  if (!queue || !live?.ticket || queue.pending.length) return queue?.send(click);
  const [seq, ticket] = [queue.hold(click), live.ticket];
  const held = new AbortController();
  held.signal.onabort = () => queue.flush();
  const release = () => held.abort();
  setTimeout(release, HEAD_START);
  // Whatever the visitor does next must reach the server after this click.
  for (const kind of ["pointerdown", "keydown"]) {
    addEventListener(kind, release, { capture: true, signal: held.signal });
  }
  try {
    const base = location.pathname.replace(/\/$/, ""); // the Network page is the app's root
    const response = await fetch(`${base}/_preview/${ticket}/${place}`);
    link.preview = { ...(await response.json()), seq, ticket };
  } catch {
    return release(); // the run alone will answer
  }
  link.refresh?.();
  requestAnimationFrame(() => setTimeout(release));
}
