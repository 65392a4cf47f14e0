// Lists of values as the bytes that pass between JavaScript and Lua. lua/messages.lua is the other half.
// Each value is a letter, and then its content.
import { MoteError } from "./errors.js";

const DEEPEST = 32;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Takes the vectors, quaternions, matrices and colours of three.js, and a rotation that mote gave. */
function plain(value) {
  if (value.isColor) return `#${value.getHexString()}`;
  if (typeof value.toArray === "function") return value.toArray();
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  const isRotation = Object.keys(value).length === 4 && ["x", "y", "z", "w"].every((key) => key in value);
  return isRotation ? [value.x, value.y, value.z, value.w] : value;
}

class Writer {
  bytes = new Uint8Array(512);
  view = new DataView(this.bytes.buffer);
  length = 0;

  constructor(references) {
    this.references = references;
  }

  /** Adds a letter, and gives the place of the room after it. */
  start(letter, room) {
    const at = this.length;
    this.length += 1 + room;
    if (this.length > this.bytes.length) {
      const larger = new Uint8Array(2 * this.length);
      larger.set(this.bytes);
      this.bytes = larger;
      this.view = new DataView(larger.buffer);
    }
    this.bytes[at] = letter.charCodeAt(0);
    return at + 1;
  }

  count(letter, count, room = 0) {
    const at = this.start(letter, 4 + room);
    this.view.setUint32(at, count, true);
    return at + 4;
  }

  string(bytes) {
    const at = this.count("s", bytes.length, bytes.length);
    this.bytes.set(bytes, at);
  }

  object(value, depth) {
    if (depth > DEEPEST) throw new MoteError(`a value may nest ${DEEPEST} deep, and cannot hold itself`);
    if (typeof value === "string") return this.string(encoder.encode(value));
    if (value instanceof Uint8Array) return this.string(value);
    if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      this.count("l", value.length);
      for (const item of value) this.value(item, depth + 1);
      return;
    }
    const entries = Object.entries(value);
    this.count("r", entries.length);
    for (const item of entries.flat()) this.value(item, depth + 1);
  }

  value(value, depth) {
    if (value === undefined || value === null) return this.start("n", 0);
    if (typeof value === "boolean") return this.start(value ? "t" : "f", 0);
    if (typeof value === "function") return this.count("c", this.references.idOfFunction(value));
    if (typeof value === "string") return this.object(value, depth);
    if (typeof value === "number") {
      const at = this.start("d", 8);
      return this.view.setFloat64(at, value, true);
    }
    if (typeof value !== "object") throw new MoteError(`mote cannot take a ${typeof value}`);
    const id = this.references.idOfObject(value);
    return id ? this.count("o", id) : this.object(plain(value), depth);
  }
}

export function writeMessage(values, references) {
  const writer = new Writer(references);
  for (const value of values) writer.value(value, 0);
  return writer.bytes.subarray(0, writer.length);
}

export function readMessage(bytes, references) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  const take = (length) => {
    at += length;
    return at - length;
  };
  const count = () => view.getUint32(take(4), true);
  const content = () => bytes.subarray(take(count()), at);
  const text = () => decoder.decode(content());
  const readers = {
    n: () => undefined,
    t: () => true,
    f: () => false,
    d: () => view.getFloat64(take(8), true),
    s: text,
    b: () => content().slice(),
    o: () => references.objectOf(count(), text()),
    l: () => Array.from({ length: count() }, value),
    r: () => Object.fromEntries(Array.from({ length: count() }, () => [value(), value()])),
  };
  function value() {
    return readers[String.fromCharCode(bytes[take(1)])]();
  }
  const values = [];
  while (at < bytes.length) values.push(value());
  return values;
}
