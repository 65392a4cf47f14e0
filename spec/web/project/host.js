// A page with WebGL of its own. The specs get this module's exports as `host`.
import { createWorld, MoteError } from "mote-particles";

const SIDE = 32;

/** It sees from -1 to 1 on each axis. */
const camera = { projection: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1] };

const newContext = (attributes) =>
  Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE }).getContext("webgl2", attributes);

const gl = newContext({ antialias: false });

/** The text of an effect with one square that never dies. */
const square = (fields, more = "") => `local mote = require "mote"
  return mote.effect {
    params = { main_color = "#ff0000" },
    emitters = { { name = "square", bursts = { { count = 1 } }, lifetime = math.huge, sprite = "square", size = 0.5, ${fields} } },
    ${more}
  }`;

/** Red, green and blue at a place in the camera's view. */
function pixel(context, x = 0, y = 0) {
  const bytes = new Uint8Array(4);
  context.readPixels(((x + 1) * SIDE) / 2, ((y + 1) * SIDE) / 2, 1, 1, context.RGBA, context.UNSIGNED_BYTE, bytes);
  return [...bytes.subarray(0, 3)];
}

function show(context, world, depth = 1) {
  world.update(1 / 60);
  context.clearColor(0, 0, 0, 1);
  context.clearDepth(depth);
  context.clear(context.COLOR_BUFFER_BIT | context.DEPTH_BUFFER_BIT);
  world.draw(camera);
}

async function thrown(action) {
  try {
    await action();
  } catch (error) {
    return { isMotes: error instanceof MoteError, ...error, message: error.message };
  }
}

const nextFrame = () => new Promise(requestAnimationFrame);

window.host = { createWorld, camera, newContext, gl, square, pixel, show, thrown, nextFrame };
