// What one world has on the JavaScript side: its files, the page's textures that it uses, and its unreported errors.
import { MoteError } from "./errors.js";

/** Lets the browser paint, and finish a compile. */
const pause = () => new Promise((resolve) => setTimeout(resolve));

export class Session {
  #onError;
  #unreported = [];
  #waits = 0;
  #depth = 0;

  /** By name. */
  textures = new Map();

  /** Set once it is made, and unset when it is destroyed. */
  world;

  constructor(runtime, files, onError) {
    this.runtime = runtime;
    this.files = files;
    this.#onError = onError;
  }

  /** Whether a load or a fetch is under way, which may mend the world's errors. */
  get isWaiting() {
    return this.#waits > 0;
  }

  /** The world's `on_error`. */
  note = (error) => this.#unreported.push(error);

  perform(...values) {
    this.#depth++;
    try {
      for (const texture of this.textures.values()) this.runtime.context.lend(texture, "WebGLTexture");
      return this.runtime.call(this, values);
    } finally {
      if (--this.#depth === 0 && !this.isWaiting) this.#settle();
    }
  }

  /** A hook or a reload may have failed only for want of a file. Its error then waits for the fetch. */
  #settle() {
    const missed = this.files.takeMissed();
    if (this.#unreported.length === 0) return;
    if (missed.length > 0) {
      this.#whileWaiting(() => this.#fetchAndReload(missed)).catch((error) => this.world && this.#report(error));
    } else {
      for (const error of this.#unreported.splice(0)) this.#report(MoteError.fromLua(error));
    }
  }

  #report(error) {
    try {
      this.#onError(error);
    } catch (second) {
      reportError(second);
    }
  }

  async #fetchAndReload(first) {
    for (let missed = first; (await this.files.fetchFirstOf(missed)) && this.world; missed = this.files.takeMissed()) {
      this.perform("call", this.world, "reload");
      if (this.perform("call", this.world, "errors").length === 0) return;
    }
  }

  /** Afterwards, it reports the errors that still stand. */
  async #whileWaiting(work) {
    this.#waits++;
    try {
      return await work();
    } finally {
      const isAlive = this.world && !this.runtime.failure;
      const standing = isAlive ? this.perform("call", this.world, "errors") : [];
      const isSame = (a, b) => a.file === b.file && a.line === b.line && a.message === b.message;
      this.#unreported = standing.filter((error) => this.#unreported.some((other) => isSame(error, other)));
      this.files.takeMissed();
      if (--this.#waits === 0) this.#settle();
    }
  }

  /** `missed` is given the files that the load looked for in vain. */
  async #tryToLoad(world, path, missed) {
    this.perform("start_loading", world, path);
    for (;;) {
      try {
        if (this.perform("go_on_loading", world, path)) return;
      } finally {
        missed.push(...this.files.missed);
      }
      await pause();
    }
  }

  /** A script may compute a file's name, so a failed load is tried again for as long as it leads to more files. */
  load(world, source, onProgress) {
    return this.#whileWaiting(async () => {
      const path = this.perform("path", world, this.files.pathOf(source));
      this.files.forgetAbsences();
      onProgress?.("fetching");
      await this.files.fetch(path);
      this.files.takeMissed();
      onProgress?.("compiling");
      for (;;) {
        const missed = [];
        try {
          return await this.#tryToLoad(world, path, missed);
        } catch (error) {
          const untried = [...new Set(missed)].filter((each) => this.files.version(each) === 0);
          if (error.code !== "failed" || !(await this.files.fetchFirstOf(untried))) throw error;
        }
      }
    });
  }
}
