export { MoteError } from "./errors.js";
export { createWorld } from "./world.js";
