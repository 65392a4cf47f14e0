// The objects that stand for Lua's. Their methods come from runtime/api, by way of lua/exposed.lua.
import { MoteError } from "./errors.js";

const camelCase = (name) => name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** The results whose keys are all mote's own. Any other may hold a script's names, which stay as they are. */
const REPORTS = ["mote.Stats", "mote.Device", "mote.Profile"];

/** By object, its `{ id, session, owner }`. */
const links = new WeakMap();

/** By the name of Lua's class. */
export const classes = new Map();

export const sessionOf = (object) => links.get(object).session;

/** Spells the keys of a table of options as Lua does. The names within `params` and the like are a script's. */
export function luaOptions(options) {
  if (options === null || typeof options !== "object" || Array.isArray(options)) return options;
  return Object.fromEntries(Object.entries(options).map(([key, value]) => [snakeCase(key), value]));
}

function report(value) {
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(report);
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [camelCase(key), report(each)]));
}

/** Calls a method by its name in Lua. */
export function callMethod(object, name, ...values) {
  return sessionOf(object).perform("call", object, name, ...values);
}

function methodFor({ name, kinds, returns }) {
  return function (...values) {
    const spelled = values.map((value, index) => (kinds[index] === "o" ? luaOptions(value) : value));
    const result = callMethod(this, name, ...spelled);
    return REPORTS.includes(returns) ? report(result) : result;
  };
}

function propertyFor(name) {
  return function () {
    return sessionOf(this).perform("get", this, name);
  };
}

/** Gives each class the members that it has not written itself. */
export function defineClasses(descriptions) {
  for (const { id, name, methods, properties } of descriptions) {
    if (!classes.has(id)) classes.set(id, { [name]: class {} }[name]);
    const { prototype } = classes.get(id);
    const define = (key, member) => {
      if (!(key in prototype)) Object.defineProperty(prototype, key, { ...member, configurable: true });
    };
    for (const method of methods) define(camelCase(method.name), { value: methodFor(method), writable: true });
    for (const property of properties) define(camelCase(property), { get: propertyFor(property) });
  }
}

/** One runtime's. A Lua object has the same JavaScript object for as long as the page holds that. */
export class Objects {
  #byId = new Map();
  #collected = [];
  #registry = new FinalizationRegistry((id) => this.#collected.push(id));

  wrap(id, kind, session) {
    const known = this.#byId.get(id)?.deref();
    if (known) return known;
    const object = new (classes.get(kind) ?? Object)();
    links.set(object, { id, session, owner: this });
    this.#byId.set(id, new WeakRef(object));
    this.#registry.register(object, id);
    return object;
  }

  idOf(object) {
    const link = links.get(object);
    if (link && link.owner !== this) throw new MoteError("this object belongs to another world");
    return link?.id;
  }

  /** The ids that Lua need keep no longer, if there are any. */
  takeUnheld() {
    if (this.#collected.length === 0) return undefined;
    const unheld = this.#collected.splice(0).filter((id) => !this.#byId.get(id)?.deref());
    for (const id of unheld) this.#byId.delete(id);
    return unheld;
  }
}
