/** What every failed call throws. `code` tells a script's or a call's mistake from the loss of the whole world. */
export class MoteError extends Error {
  name = "MoteError";

  constructor(message, { code = "failed", file, line = 0, reason = message, cause } = {}) {
    super(message, cause && { cause });
    Object.assign(this, { code, file, line, reason });
  }

  /** From Lua's `{ file, line, message }`. */
  static fromLua({ file, line, message }) {
    if (file === "?") return new MoteError(message);
    return new MoteError(`${file}${line > 0 ? `:${line}` : ""}: ${message}`, { file, line, reason: message });
  }
}
