// Streamlit keeps only a component's latest value, so quick events would overwrite each other.
// Each event is therefore numbered, and sent again with the next until the server acknowledges it.

/**
 * @template Data
 * @typedef {object} Component
 * @property {Data & {receipt: {key: string, visit: string, client: string, seq: number}}} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 */

/** @type {{bnUnanswered?: Map<string, {visit: string, events: object[]}>}} */
const queueHost = /** @type {{}} */ (window);
// By component, since a restarted server draws each anew before it has the visitor's scene again.
const unanswered = (queueHost.bnUnanswered ??= new Map());

/** @template {object} Event */
export class Queue {
  client = Math.random().toString(36).slice(2);
  key = "";
  visit = "";
  seq = 0;
  /** @type {(Event & {seq: number})[]} */
  pending = [];
  /** @type {(name: string, value: unknown) => void} */
  setState = () => {};

  /**
   * Call on every render, before reading `pending`.
   * @param {Component<{}>} component
   */
  sync({ data: { receipt }, parentElement, setStateValue }) {
    this.setState = setStateValue;
    if (receipt.visit !== this.visit) this.pending = [];
    this.visit = receipt.visit;
    this.key = receipt.key;
    if (receipt.client === this.client) {
      this.pending = this.pending.filter((event) => event.seq > receipt.seq);
    }
    if ((unanswered.get(this.key)?.visit ?? this.visit) === this.visit) this.remember();
    else this.resend(parentElement);
  }

  remember() {
    const events = this.pending.filter((event) => !("quiet" in event && event.quiet));
    if (events.length) unanswered.set(this.key, { visit: this.visit, events });
    else unanswered.delete(this.key);
  }

  /**
   * Send what was done while the server was down, once it has the saved work.
   * @param {HTMLElement} element
   */
  resend(element) {
    const left = unanswered.get(this.key);
    if (!left || left.visit === this.visit || !element.isConnected) return;
    if (document.documentElement.dataset.bnVisit !== this.visit) {
      addEventListener("bn-ready", () => this.resend(element), { once: true });
      return;
    }
    this.send(.../** @type {Event[]} */ (left.events));
  }

  /** @param {Event[]} events each with `quiet: true` if it is no action of the visitor's */
  send(...events) {
    this.pending = [...this.pending, ...events.map((event) => ({ ...event, seq: ++this.seq }))];
    this.remember();
    this.setState("queue", { visit: this.visit, client: this.client, events: this.pending });
  }
}
