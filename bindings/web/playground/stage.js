// The page's side of the picture. mote runs in a worker, so no compile and no script can hold up the editor, and a
// worker that is stuck can be ended.
import { byId, element } from "./dom.js";
import { listen } from "./input.js";

/** mote stops a loop itself after 2 s. A slow compile looks like what gets past that, so the user decides. */
const PATIENCE_MILLISECONDS = 10000;

/** A context that is lost again this soon is left lost, since the effect may be what resets the GPU. */
const RELAPSE_MILLISECONDS = 10000;

const NO_WEBGL =
  "The playground needs WebGL2 with float textures, so it cannot play effects here. You can still read and edit them.";

function showCurtain(state, text, { progress, button, onclick } = {}) {
  const [curtain, bar, action] = ["#curtain", "#curtain progress", "#curtain button"].map((each) =>
    document.querySelector(each),
  );
  byId("stage").dataset.state = state;
  byId("curtain-text").textContent = text;
  curtain.hidden = state === "playing";
  bar.hidden = state !== "loading";
  if (progress === undefined) bar.removeAttribute("value");
  else bar.value = progress;
  Object.assign(action, { hidden: !button, textContent: button, onclick });
}

function showStats({ particles, dropped, fps, compiling }) {
  const parts = [`${particles.toLocaleString("en")} particles`];
  if (compiling) parts.push("compiling…");
  else if (Number.isFinite(fps)) parts.push(`${Math.round(fps)} fps`);
  if (dropped > 0) parts.push(`${dropped.toLocaleString("en")} dropped`);
  byId("stats").textContent = parts.join(" · ");
}

export class Stage {
  #worker;
  #timer;
  #lostAt = -Infinity;
  #serial = 0;
  #isUsed = false;
  #questions = [];

  /** `listener` has `reopen()`, which is to call `open` again, `onStatus(status)` and `onHalt()`. */
  constructor(listener) {
    this.listener = listener;
    new ResizeObserver(() => this.#sendSize()).observe(byId("picture"));
  }

  get isPlaying() {
    return byId("stage").dataset.state === "playing";
  }

  send = (...message) => this.#worker?.postMessage(message);

  #sendSize() {
    const { clientWidth, clientHeight } = byId("picture");
    this.send("resize", Math.max(clientWidth, 1), Math.max(clientHeight, 1), devicePixelRatio);
  }

  #start() {
    const canvas = element("canvas", {
      tabIndex: 0,
      ariaLabel: "The effect. Drag to turn it, and scroll or pinch to zoom.",
    });
    byId("picture").replaceChildren(canvas);
    if (!canvas.transferControlToOffscreen) return this.#halt(NO_WEBGL);
    const offscreen = canvas.transferControlToOffscreen();
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(...data);
    this.#worker.onerror = ({ message }) =>
      this.#halt(message ?? "The playground could not be loaded. Check the connection.");
    this.#worker.postMessage(["start", offscreen], [offscreen]);
    this.#isUsed = false;
    this.#sendSize();
    listen(canvas, this.send);
  }

  #stop() {
    clearTimeout(this.#timer);
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const answer of this.#questions.splice(0)) answer("mote has stopped");
    byId("stats").textContent = "";
  }

  #halt(text) {
    this.#stop();
    showCurtain("halted", text, { button: "Try again", onclick: () => this.listener.reopen() });
    this.listener.onHalt();
  }

  #expectAnswer() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const onclick = () => this.#halt("Stopped. Change the source, or try it again.");
      showCurtain("stuck", "This is taking a long time. It may be a slow shader, or an endless loop.", {
        button: "Stop",
        onclick,
      });
    }, PATIENCE_MILLISECONDS);
  }

  #fail(code, message) {
    const isRelapse = performance.now() - this.#lostAt < RELAPSE_MILLISECONDS;
    if (code === "unsupported") return this.#halt(`${NO_WEBGL} (${message})`);
    if (code === "crashed")
      return this.#halt(`${message.replace(/: make the.*/, "")}. Change the source, or try it again.`);
    if (code !== "context-lost") return this.#halt(message);
    if (isRelapse) return this.#halt("The browser keeps taking the GPU away from this page. Your text is safe.");
    this.#lostAt = performance.now();
    this.#stop();
    this.listener.reopen();
  }

  #hear(kind, detail) {
    this.#expectAnswer();
    if (kind === "answer") this.#questions.shift()(detail);
    if (kind === "failure") this.#fail(detail.code, detail.message);
    if (detail?.serial !== this.#serial) return;
    if (kind === "progress") showCurtain("loading", detail.text, detail);
    if (kind !== "status") return;
    if (detail.isPlaying) {
      showCurtain("playing", "");
      showStats(detail);
    } else if (this.#isUsed && this.isStock) {
      // The gallery's own text cannot fail, unless an earlier script has damaged Lua's globals.
      this.#stop();
      return this.listener.reopen();
    } else {
      showCurtain("broken", "Nothing is playing yet. Mend the source, and it will start.");
    }
    this.listener.onStatus(detail);
  }

  /** worker/playback.js says what `work` holds. */
  open(work) {
    this.#isUsed = true;
    this.isStock = Object.keys(work.files).length === 0;
    if (byId("stage").dataset.state === "stuck") this.#stop();
    showCurtain("loading", "Loading…");
    byId("stats").textContent = "";
    if (!this.#worker) this.#start();
    if (this.#worker) this.#expectAnswer();
    this.send("open", { ...work, serial: ++this.#serial });
  }

  /** Gives why mote cannot read this image, or nothing if it can. */
  findFault(bytes) {
    if (!this.#worker) return Promise.resolve("mote is not running");
    this.send("check", bytes);
    return new Promise((resolve) => this.#questions.push(resolve));
  }
}
