// One copy of the WebAssembly, with its Lua state. The worlds of a context share one, and so share their shaders.
import createEmscripten from "#generated/emscripten.js";
import { Context, enableExtensions, lostContext } from "./context.js";
import { MoteError } from "./errors.js";
import { Files } from "./files.js";
import { readMessage, writeMessage } from "./messages.js";
import { defineClasses, Objects } from "./objects.js";
import { compileWasm } from "./wasm.js";

/** By context, the promise of its runtime. */
const runtimes = new WeakMap();

export class Runtime {
  #gl;
  #emscripten;
  #objects = new Objects();
  #callbacks = new Map();
  #lastCallback = 0;
  #users = 0;

  /** The session whose call is under way. */
  #session;

  /** What every call throws, once the runtime has ended. */
  failure;

  /** Set by native/library.js. */
  answer;

  /** Each runtime that this gives must be released. */
  static async acquire(gl, onProgress) {
    enableExtensions(gl);
    const wasm = await compileWasm(onProgress);
    if (!runtimes.has(gl)) runtimes.set(gl, new Runtime(gl).#start(wasm));
    const runtime = await runtimes.get(gl);
    if (runtime.failure) return Runtime.acquire(gl, onProgress);
    runtime.#users++;
    return runtime;
  }

  constructor(gl) {
    this.#gl = gl;
    this.noFiles = new Files(null);
  }

  async #start(wasm) {
    try {
      this.#emscripten = await new Promise((resolve, reject) => {
        const instantiateWasm = (imports, receive) => WebAssembly.instantiate(wasm, imports).then(receive, reject);
        createEmscripten({ page: this, instantiateWasm }).then(resolve, reject);
      });
      this.context = new Context(this.#gl, this.#emscripten.GL);
      this.#check(this.#emscripten._mote_web_start());
      defineClasses(this.call(undefined, ["classes"]));
    } catch (error) {
      runtimes.delete(this.#gl);
      throw error;
    }
    this.#gl.canvas.addEventListener("webglcontextlost", this.#lose);
    return this;
  }

  #lose = () => this.#end(lostContext());

  #end(failure) {
    if (this.failure) return;
    this.failure = failure;
    this.#gl.canvas.removeEventListener("webglcontextlost", this.#lose);
    runtimes.delete(this.#gl);
    this.#callbacks.clear();
    this.#emscripten = undefined;
  }

  release() {
    if (--this.#users === 0) this.#end(new MoteError("this world has been destroyed"));
  }

  /** For runtime/os/web/library.js. */
  get files() {
    return this.#session?.files ?? this.noFiles;
  }

  #references(session) {
    return {
      objectOf: (id, kind) => this.#objects.wrap(id, kind, session),
      idOfObject: (object) => this.#objects.idOf(object),
      idOfFunction: (callback) => {
        this.#callbacks.set(++this.#lastCallback, callback);
        return this.#lastCallback;
      },
    };
  }

  /** An exception must not pass through the runtime, so a listener's is reported as the DOM reports one. */
  callBack(bytes) {
    try {
      const [id, ...values] = readMessage(bytes, this.#references(this.#session));
      this.#callbacks.get(id)(...values);
    } catch (error) {
      reportError(error);
    }
  }

  #check(reason, emscripten = this.#emscripten) {
    if (reason) throw new Error(emscripten.UTF8ToString(reason));
  }

  /** After a trap, or with no memory left to answer in, nothing in the WebAssembly can be trusted. */
  #send(message) {
    const emscripten = this.#emscripten;
    const address = emscripten._malloc(message.length);
    if (!address) throw new MoteError("not enough memory");
    try {
      emscripten.HEAPU8.set(message, address);
      this.#check(emscripten._mote_web_call(address, message.length), emscripten);
      emscripten._free(address);
      return this.answer;
    } catch (cause) {
      const crash = new MoteError(`mote has stopped (${cause.message}): make the world again`, {
        code: "crashed",
        cause,
      });
      this.#end(this.#gl.isContextLost() ? lostContext() : crash);
      throw this.failure;
    }
  }

  /** Performs one of lua/operations.lua. */
  call(session, values) {
    if (this.#gl.isContextLost()) this.#lose();
    if (this.failure) throw this.failure;
    const outer = this.#session;
    const references = this.#references(session);
    this.#session = session;
    try {
      const unheld = this.#objects.takeUnheld();
      if (unheld) this.#send(writeMessage(["release", unheld], references));
      const [dropped, ok, result] = readMessage(this.#send(writeMessage(values, references)), references);
      for (const id of dropped) this.#callbacks.delete(id);
      if (ok) return result;
      throw this.#gl.isContextLost() ? lostContext() : MoteError.fromLua(result);
    } finally {
      this.#session = outer;
      if (!outer) this.context.giveBack();
    }
  }
}
