// The methods of a world that differ from Lua's. objects.js adds the rest.
import { MoteError } from "./errors.js";
import { Files } from "./files.js";
import { callMethod, classes, luaOptions, sessionOf } from "./objects.js";
import { Runtime } from "./runtime.js";
import { Session } from "./session.js";

/** A camera of three.js has its matrices under these names. */
function cameraFields(camera) {
  if (typeof camera !== "object" || !camera) throw new MoteError("draw needs a camera, such as { view, projection }");
  return camera.isCamera
    ? { view: camera.matrixWorldInverse, projection: camera.projectionMatrix }
    : luaOptions(camera);
}

function start(world, method, source, options) {
  const { files } = sessionOf(world);
  const path = files.pathOf(source);
  try {
    return callMethod(world, method, path, luaOptions(options));
  } catch (error) {
    if (error.code === "failed" && error.line === 0 && error.message.includes("cannot be read")) {
      error.message += ` (first await world.load(${JSON.stringify(path)}))`;
    }
    throw error;
  }
}

function surround(world, family, { kind, ...fields } = {}, options) {
  return sessionOf(world).perform("surround", world, family, kind, luaOptions(fields), luaOptions(options));
}

class World {
  load(source, { onProgress } = {}) {
    return sessionOf(this).load(this, source, onProgress);
  }

  setFile(path, content) {
    const { files } = sessionOf(this);
    files.set(files.pathOf(path), content);
  }

  spawn(effect, options) {
    return start(this, "spawn", effect, options);
  }

  play(scene, options) {
    return start(this, "play", scene, options);
  }

  unload(source) {
    return callMethod(this, "unload", sessionOf(this).files.pathOf(source));
  }

  addForce(force, options) {
    return surround(this, "force", force, options);
  }

  addCollider(collider, options) {
    return surround(this, "collider", collider, options);
  }

  mesh(lists) {
    return sessionOf(this).perform("mesh", lists);
  }

  draw(camera, { framebuffer, depthTexture, viewport, encoding, ...options } = {}) {
    const session = sessionOf(this);
    const lend = (object, kind) => (object ? session.runtime.context.lend(object, kind) : undefined);
    const id = framebuffer === null ? 0 : lend(framebuffer, "WebGLFramebuffer");
    const surface = { id, viewport, encoding, depth_texture: lend(depthTexture, "WebGLTexture") };
    session.perform("draw", this, cameraFields(camera), surface, luaOptions(options));
  }

  setTexture(name, texture, options) {
    const { runtime, textures } = sessionOf(this);
    const number = texture ? runtime.context.lend(texture, "WebGLTexture") : undefined;
    callMethod(this, "set_texture", name, number, luaOptions(options));
    if (texture) textures.set(name, texture);
    else textures.delete(name);
  }

  errors() {
    return callMethod(this, "errors").map(MoteError.fromLua);
  }

  save() {
    return sessionOf(this).perform("save", this);
  }

  /** It may be called again, and after the context is lost. */
  destroy() {
    const session = sessionOf(this);
    if (!session.world) return;
    session.world = undefined;
    session.textures.clear();
    try {
      callMethod(this, "destroy");
    } catch (error) {
      if (error.code === "failed") throw error;
    } finally {
      session.runtime.release();
    }
  }

  dispose() {
    this.destroy();
  }
}

classes.set("mote.world", World);

export async function createWorld(gl, options = {}) {
  const { baseUrl = ".", files = {}, onProgress, onError = console.error, ...rest } = options;
  const given = new Files(baseUrl === null ? null : new URL(baseUrl, globalThis.document?.baseURI ?? location.href));
  for (const [path, content] of Object.entries(files)) given.set(path, content);
  const runtime = await Runtime.acquire(gl, onProgress);
  const session = new Session(runtime, given, onError);
  try {
    session.world = session.perform("world", { ...luaOptions(rest), on_error: session.note });
    return session.world;
  } catch (error) {
    runtime.release();
    throw error;
  }
}
