// A socket that answers the server's pings, notices silence, and reconnects.
// ddzsite/common/sockets.py is its other end.
const TRY_AGAIN = 4503; // the only one of the server's own codes after which to reconnect
const SILENCE = 9000; // ms without a message, though the server sends one every 4 s
const PATIENCE = 1500; // ms for an answer, when there is reason to doubt the connection

export class Connection {
  isOpen = false; // from the server's first message on
  isClosedForGood = false;
  #socket = null;
  #timer = null; // the watchdog, or the wait before the next try
  #tries = 0;
  #heardAt = 0;

  /** `getPath` is called for every try. `onLost` gets the code that the socket closed with. */
  constructor(getPath, { onMessage, onOpen, onLost = () => {} }) {
    Object.assign(this, { getPath, onMessage, onOpen, onLost });
    document.addEventListener("visibilitychange", () => this.doubt());
    addEventListener("online", () => this.doubt());
    addEventListener("offline", () => this.isClosedForGood || this.lose());
    this.open();
  }

  /** Sends a command if the connection is open, and returns whether it is. */
  send(command) {
    if (this.isOpen) this.#socket.send(JSON.stringify(command));
    return this.isOpen;
  }

  after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  open() {
    const query = `?language=${document.documentElement.lang}`;
    this.#socket = new WebSocket(location.origin.replace(/^http/, "ws") + this.getPath() + query);
    this.#socket.onmessage = ({ data }) => this.receive(data);
    this.#socket.onclose = ({ code }) => this.lose(code);
    this.after(SILENCE, () => this.lose());
  }

  receive(message) {
    this.#heardAt = Date.now(); // unlike the page's own clock, it runs on while a phone sleeps
    this.after(SILENCE, () => this.lose());
    if (message === "ping") this.#socket.send(JSON.stringify({ do: "pong" }));
    else if (message !== "pong") this.onMessage(message);
    if (this.isOpen) return;
    this.isOpen = true;
    this.#tries = 0;
    this.onOpen();
  }

  lose(code) {
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.isOpen = false;
    this.isClosedForGood = code >= 4000 && code !== TRY_AGAIN;
    this.onLost(code);
    clearTimeout(this.#timer);
    const wait = Math.min(300 * 2 ** this.#tries++, 3000) * (0.5 + Math.random() / 2);
    if (!this.isClosedForGood) this.after(wait, () => this.open());
  }

  /** Checks a connection that sleep or a change of network may have killed without a word. */
  doubt() {
    if (this.isClosedForGood || document.hidden || !this.#heardAt) return;
    this.#tries = 0;
    if (!this.isOpen || Date.now() - this.#heardAt > SILENCE / 2) return this.lose();
    this.send({ do: "ping" });
    this.after(PATIENCE, () => this.lose());
  }
}
