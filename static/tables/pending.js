// A command that the server has not yet answered. It shows for as long as it can take effect.
//
// One that waits for a connection can be withdrawn. One that has been sent can't: it may still
// arrive, however silent the connection is.
import { isConnected, send } from "./socket.js";

export const SLOW_AFTER = 1000; // ms without an answer

export class Pending {
  #button = null;
  #timer = null;
  command = null;
  status = ""; // "unsent", "sent" or "slow"

  constructor(onChange) {
    this.onChange = onChange;
  }

  get isSent() {
    return this.status === "sent" || this.status === "slow";
  }

  /** Sends a command as soon as there is a connection, and marks the button that gave it. */
  start(command, button) {
    this.drop();
    this.command = command;
    this.status = "unsent";
    this.#button = button;
    button?.setAttribute("data-pending", "");
    this.send();
    this.onChange();
  }

  /** Sends the command, for the first time or again on a new connection. */
  send() {
    if (!this.command || !isConnected()) return;
    send(this.command);
    if (this.isSent) return;
    this.status = "sent";
    this.#timer = setTimeout(() => {
      this.status = "slow";
      this.onChange();
    }, SLOW_AFTER);
  }

  drop() {
    clearTimeout(this.#timer);
    this.#button?.removeAttribute("data-pending");
    this.command = this.#button = null;
    this.status = "";
  }
}
