// Streamlit calls a component whenever its data changes, and calls that waited for the script to
// load come in any order. It cleans up after an outdated call at once, which is how to tell one.

/**
 * The component, less its outdated calls. Its own clean-up runs only when it leaves the page.
 * @template {{parentElement: HTMLElement}} Call
 * @param {(call: Call) => unknown} component
 */
export function latestOnly(component) {
  /** @type {WeakMap<HTMLElement, unknown>} */
  const cleanUps = new WeakMap();
  /** @type {(() => void)[]} */
  const waiting = [];
  const { port1, port2 } = new MessageChannel(); // a hidden tab would hold back a timer
  port1.onmessage = () => waiting.shift()?.();
  return (/** @type {Call} */ call) => {
    const { parentElement } = call;
    let outdated = false;
    waiting.push(() => outdated || cleanUps.set(parentElement, component(call)));
    port2.postMessage(null);
    return () => {
      outdated = true;
      if (parentElement.isConnected) return;
      const cleanUp = cleanUps.get(parentElement);
      cleanUps.delete(parentElement);
      if (typeof cleanUp === "function") cleanUp();
    };
  };
}
