// A world's files. The runtime reads them with no wait, so each is given or fetched beforehand. A path is that of a URL.
import stockUrls from "#generated/stock.js";
import { MoteError } from "./errors.js";

/** Where runtime/script/native/stock.c looks. */
export const STOCK = "/mote-effects/";

const NAMED_FILE = /["']([^"'\s:]+\.(?:lua|png|jpe?g|tga|bmp|obj|fga))["']/gi;
const NAMED_MODULE = /\brequire\s*\(?\s*["']([\w-]+(?:[./][\w-]+)+)["']/g;

let lastVersion = 0;

/** The files that a script seems to need, so that they can be fetched side by side. */
function namedIn(bytes) {
  const code = new TextDecoder().decode(bytes).replace(/--.*/g, "");
  const modules = Array.from(code.matchAll(NAMED_MODULE), (match) => `${match[1].replaceAll(".", "/")}.lua`);
  return [...Array.from(code.matchAll(NAMED_FILE), (match) => match[1]), ...modules];
}

async function download(url) {
  try {
    const response = await fetch(url);
    // A server for a single-page app answers every unknown path with that page.
    if (response.status === 404 || response.headers.get("content-type")?.startsWith("text/html")) return undefined;
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new MoteError(`${url} could not be fetched: ${cause.message}`, { code: "network", cause });
  }
}

export class Files {
  #base;
  #held = new Map();
  #fetches = new Map();
  #absent = new Set();

  /** Those that the runtime has looked for in vain, and that a fetch might find. */
  missed = new Set();

  /** The scripts that it has read. */
  scripts = new Set();

  /** With a `base` of null, only the stock effects are fetched. */
  constructor(base) {
    this.#base = base;
    this.folder = base ? decodeURIComponent(new URL(".", base).pathname) : "/";
  }

  #whole(path, folder = this.folder) {
    const parts = [];
    for (const part of (path.startsWith("/") ? path : folder + path).split("/")) {
      if (part === "..") parts.pop();
      else if (part && part !== ".") parts.push(part);
    }
    return `/${parts.join("/")}`;
  }

  #urlOf(path) {
    if (this.#absent.has(path)) return undefined;
    if (path.startsWith(STOCK)) return stockUrls.get(path.slice(STOCK.length));
    return this.#base && new URL(path.split("/").map(encodeURIComponent).join("/"), this.#base);
  }

  /** Takes a URL too, if it is of the base's origin. */
  pathOf(source) {
    if (!(source instanceof URL) && !/^https?:\/\//.test(source)) return source;
    const url = new URL(source);
    if (url.origin === this.#base?.origin) return decodeURIComponent(url.pathname);
    throw new MoteError(`${url} is on another site than the world's files: give createWorld a baseUrl there`);
  }

  set(path, content) {
    if (content === null) return void this.#held.delete(this.#whole(path));
    if (typeof content !== "string" && !(content instanceof ArrayBuffer || content instanceof Uint8Array)) {
      throw new MoteError(`the content of ${path} must be a string, a Uint8Array or an ArrayBuffer`);
    }
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content.slice(0));
    this.#held.set(this.#whole(path), { bytes, version: ++lastVersion });
  }

  read(written) {
    const path = this.#whole(written);
    const file = this.#held.get(path);
    if (file && path.endsWith(".lua")) this.scripts.add(path);
    if (!file && this.#urlOf(path)) this.missed.add(path);
    return file?.bytes;
  }

  version(path) {
    return this.#held.get(this.#whole(path))?.version ?? 0;
  }

  list(path) {
    const folder = this.#whole(path).replace(/\/?$/, "/");
    const paths = [...this.#held.keys(), ...Array.from(stockUrls.keys(), (name) => STOCK + name)];
    return [
      ...new Set(
        paths.filter((each) => each.startsWith(folder)).map((each) => each.slice(folder.length).split("/")[0]),
      ),
    ];
  }

  realPath(path) {
    return this.#held.has(this.#whole(path)) || this.list(path).length > 0 ? this.#whole(path) : undefined;
  }

  async #fetchOne(path, url) {
    const bytes = await download(url).finally(() => this.#fetches.delete(path));
    if (!bytes) this.#absent.add(path);
    else if (!this.#held.has(path)) this.set(path, bytes);
  }

  /** Fetches a file unless it is here, and then those that it names. It gives whether there is such a file. */
  async fetch(written, seen = new Set()) {
    const path = this.#whole(written);
    if (seen.has(path)) return this.#held.has(path);
    seen.add(path);
    const url = !this.#held.has(path) && this.#urlOf(path);
    if (url && !this.#fetches.has(path)) this.#fetches.set(path, this.#fetchOne(path, url));
    await this.#fetches.get(path);
    const bytes = this.#held.get(path)?.bytes;
    const names = bytes && path.endsWith(".lua") ? namedIn(bytes) : [];
    await Promise.allSettled(names.map((name) => this.fetch(this.#whole(name, `${path}/../`), seen)));
    return bytes !== undefined;
  }

  /** The runtime looks in several places for one file, so this stops at the first that it finds, and gives true. */
  async fetchFirstOf(paths) {
    for (const path of paths) if (await this.fetch(path)) return true;
    return false;
  }

  takeMissed() {
    const missed = [...this.missed];
    this.missed.clear();
    return missed;
  }

  forgetAbsences() {
    this.#absent.clear();
  }
}
