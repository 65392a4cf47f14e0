// The playground's worker. It owns the canvas, and answers the messages of ../stage.js.
import { createWorld } from "../../module/index.js";
import { sessionOf } from "../../module/objects.js";
import { Playback } from "./playback.js";
import { Screen } from "./screen.js";

/** A tab in the background gets no frames, and must not seem stuck. */
const PULSE_MILLISECONDS = 1000;

/** A paused effect is drawn for this long after each message, and then leaves the GPU alone. */
const AWAKE_MILLISECONDS = 1000;

const post = (...message) => postMessage(message);
const fail = ({ code, message }) => post("failure", { code, message });

let lastMessage = 0;
let screen;
let playback;
let checks = Promise.resolve();

/** Those that have been replaced live until another plays, so that their shaders stay compiled. */
const replaced = [];

function frame(now) {
  requestAnimationFrame(frame);
  if (!screen.isIdle()) return;
  if (playback?.isOpen) for (const each of replaced.splice(0)) each.close();
  if (playback?.isStill && performance.now() > lastMessage + AWAKE_MILLISECONDS) playback.rest(now);
  else playback?.frame(now);
}

async function findFault(bytes) {
  const world = await createWorld(screen.gl, { baseUrl: null, files: { image: bytes } });
  try {
    sessionOf(world).perform("check_image", "image");
  } finally {
    world.destroy();
  }
}

const handlers = {
  start(canvas) {
    screen = new Screen(canvas);
    canvas.addEventListener("webglcontextlost", () => fail({ code: "context-lost" }));
    setInterval(() => post("pulse"), PULSE_MILLISECONDS);
    requestAnimationFrame(frame);
  },
  open(work) {
    if (playback?.isOpen) replaced.push(playback);
    else playback?.close();
    playback = new Playback(screen, work, post);
    playback.open().catch(fail);
  },
  resize: (...size) => screen.resize(...size),
  check(bytes) {
    checks = checks
      .then(() => findFault(bytes))
      .then(
        () => post("answer"),
        ({ reason }) => post("answer", reason),
      );
  },
};

addEventListener("message", ({ data: [name, ...values] }) => {
  lastMessage = performance.now();
  if (handlers[name]) handlers[name](...values);
  else playback?.[name](...values);
});

addEventListener("error", (event) => {
  event.preventDefault();
  fail(event.error ?? event);
});
