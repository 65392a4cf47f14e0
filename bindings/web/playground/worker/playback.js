// One draft, playing in a world of its own. That world can fetch only the stock effects' files.
import { STOCK } from "../../module/files.js";
import { createWorld, MoteError } from "../../module/index.js";
import { callMethod, sessionOf } from "../../module/objects.js";

/** Between two statuses that differ only in their counts. */
const REPORT_MILLISECONDS = 250;

/** In seconds. A slow GPU gets slow motion, since more steps in a frame would slow it further. */
const LONGEST_STEP = 0.1;

/** Counts are read back two frames late. */
const SETTLING_FRAMES = 4;

const unrooted = (text) => text?.replaceAll(STOCK, "");

const describe = ({ file, line, message, reason }) => ({
  file: unrooted(file),
  line,
  message: unrooted(message),
  reason: unrooted(reason),
});

const paramValue = ({ kind }, numbers) => (kind === "number" ? numbers[0] : numbers.slice(0, kind === "color" ? 4 : 3));

export class Playback {
  #screen;
  #work;
  #post;
  #world;
  #stage;
  #isClosed = false;
  #isPaused = false;
  #params = [];
  #everSet = new Set();
  #isReloaded = false;
  #last;
  #frameSeconds = 0;
  #settledFrames = 0;
  #report = { at: 0, text: "" };

  /**
   * `work` has a draft's `files`, `good` and `params`, the path of its `main` file, the `images` that it names, its
   * `setting` for lua/stage.lua, and a `serial` and a `revision` for its statuses.
   */
  constructor(screen, work, post) {
    this.#screen = screen;
    this.#work = work;
    this.#post = (kind, detail) => post(kind, { ...detail, serial: work.serial });
  }

  get isOpen() {
    return this.#stage !== undefined;
  }

  /** Whether another frame would show and say nothing new. */
  get isStill() {
    return this.#isPaused && this.#settledFrames > SETTLING_FRAMES;
  }

  rest(now) {
    this.#last = now;
  }

  #call(name, ...values) {
    if (name !== "frame") this.#settledFrames = 0;
    return this.#stage && callMethod(this.#stage, name, ...values);
  }

  /** mote takes an empty file for one that an editor is still saving. */
  #give(files) {
    this.#settledFrames = 0;
    for (const [path, content] of Object.entries(files)) this.#world.setFile(STOCK + path, content || "\n");
  }

  async #start(files) {
    const { main, images, setting } = this.#work;
    const progress = (text, share) => this.#post("progress", { text, progress: share });
    const world = await createWorld(this.#screen.gl, {
      baseUrl: null,
      watch: true,
      maxDt: LONGEST_STEP,
      onProgress: (share) => progress("Loading mote…", share < 1 ? share : undefined),
      onError() {},
      onReload: () => {
        this.#isReloaded = true;
      },
    });
    this.#world?.destroy();
    this.#world = world;
    if (this.#isClosed) return world.destroy();
    this.#give({ ...images, ...files });
    const onProgress = (step) => progress(step === "fetching" ? "Fetching textures…" : "Compiling shaders…");
    await world.load(STOCK + main, { onProgress });
    const stage = sessionOf(world).perform("stage", world);
    callMethod(stage, "open", STOCK + main, setting, ...this.#screen.pixels);
    this.#stage = stage;
  }

  /** If the text does not load, the last good one plays, and the text is then a reload that fails. */
  async open() {
    const { files, good } = this.#work;
    let failure;
    for (const version of good && JSON.stringify(good) !== JSON.stringify(files)
      ? [{ ...files }, good]
      : [{ ...files }]) {
      try {
        if (!this.isOpen && !this.#isClosed) await this.#start(version);
      } catch (error) {
        if (error.code !== "failed") throw error;
        failure ??= error;
      }
    }
    if (this.#isClosed) return;
    if (!this.isOpen) return this.#tell({ isPlaying: false, errors: [describe(failure)] });
    this.#give(files);
    this.#screen.sharpen();
    this.#applyParams();
    this.pause(this.#isPaused);
  }

  close() {
    this.#isClosed = true;
    this.#call("destroy");
    this.#stage = undefined;
    this.#world?.destroy();
  }

  /** One that is no longer set follows its default again. */
  #applyParams() {
    const set = new Map(Object.entries(this.#work.params));
    this.#params = this.#call("params") ?? [];
    for (const param of this.#params) {
      if (set.has(param.name)) this.#everSet.add(param.name);
      if (!this.#everSet.has(param.name)) continue;
      const limited = (set.get(param.name) ?? param.numbers).map((number) => Math.min(Math.max(number, -1e9), 1e9));
      this.#call("set", param.name, paramValue(param, limited));
    }
  }

  #tell({ particles, dropped, distance, ...news }) {
    const now = performance.now();
    const scripts = Array.from(sessionOf(this.#world).files.scripts, unrooted);
    const status = { ...news, scripts, params: this.#params, revision: this.#work.revision };
    const text = JSON.stringify(status);
    if (text === this.#report.text && now < this.#report.at + REPORT_MILLISECONDS) return;
    this.#report = { at: now, text };
    this.#post("status", {
      ...status,
      particles,
      dropped,
      distance,
      fps: this.#isPaused ? undefined : 1 / this.#frameSeconds,
    });
  }

  /** A driver may compile as it draws, so the first frame is not reported until the GPU has finished it. */
  frame(now) {
    if (!this.isOpen) return;
    const isFirst = this.#last === undefined;
    const seconds = isFirst ? 0 : (now - this.#last) / 1000;
    this.#last = now;
    this.#frameSeconds += (Math.min(seconds, 1) - this.#frameSeconds) / (this.#frameSeconds ? 4 : 1);
    const drawn = this.#screen.show(seconds, (...size) => this.#call("frame", seconds, ...size));
    if (this.#isReloaded) this.#applyParams();
    this.#isReloaded = false;
    const { isWaiting } = sessionOf(this.#world);
    const errors = isWaiting ? [] : drawn.errors.map(MoteError.fromLua).map(describe);
    const compiling = drawn.compiling || isWaiting;
    this.#settledFrames = compiling ? 0 : this.#settledFrames + 1;
    if (!isFirst) this.#tell({ ...drawn, isPlaying: true, errors, compiling });
  }

  write(files, revision) {
    Object.assign(this.#work.files, files);
    this.#work.revision = revision;
    if (this.isOpen) this.#give(files);
  }

  setParams(params) {
    this.#work.params = params;
    this.#applyParams();
  }

  pause(paused) {
    this.#isPaused = paused;
    this.#call("set_paused", paused);
  }

  reframe() {
    this.#call("reframe", this.#screen.width / this.#screen.height);
  }

  mouse(event) {
    const { density, height } = this.#screen;
    this.#call("mouse", { ...event, x: event.x * density, y: event.y * density }, height);
  }

  key(name, isDown) {
    this.#call("key", name, isDown);
  }
}
