// Streamlit keeps only a component's latest value, so quick events would overwrite each other.
// Each event is therefore numbered, and sent again with the next until the server acknowledges it.

/**
 * @template Data
 * @typedef {object} Component
 * @property {Data & {receipt: {visit: string, client: string, seq: number}}} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 */

/** @template {object} Event */
export class Queue {
  client = Math.random().toString(36).slice(2);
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
  sync({ data: { receipt }, setStateValue }) {
    this.setState = setStateValue;
    if (receipt.visit !== this.visit) this.pending = [];
    this.visit = receipt.visit;
    if (receipt.client === this.client) {
      this.pending = this.pending.filter((event) => event.seq > receipt.seq);
    }
  }

  /** @param {Event} event with `quiet: true` if it is no action of the visitor's */
  send(event) {
    this.hold(event);
    this.flush();
  }

  /** @param {Event} event to go with the next flush */
  hold(event) {
    this.pending = [...this.pending, { ...event, seq: ++this.seq }];
    return this.seq;
  }

  flush() {
    if (!this.pending.length) return;
    this.setState("queue", { visit: this.visit, client: this.client, events: this.pending });
  }
}
