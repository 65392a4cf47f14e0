// What Emscripten gets in place of the page's WebGL2 context. Emscripten numbers the objects that it makes, and writes
// on them and on the context. With this between them, the page's own objects have numbers too, and stay untouched.
import { MoteError } from "./errors.js";

const NEEDED = ["EXT_color_buffer_float", "EXT_float_blend"];
const WANTED = ["EXT_depth_clamp", "KHR_parallel_shader_compile", "OES_texture_float_linear"];

/** Emscripten's table for each class of object that a context can have bound. */
const TABLES = {
  WebGLBuffer: "buffers",
  WebGLFramebuffer: "framebuffers",
  WebGLProgram: "programs",
  WebGLRenderbuffer: "renderbuffers",
  WebGLSampler: "samplers",
  WebGLTexture: "textures",
  WebGLTransformFeedback: "transformFeedbacks",
  WebGLVertexArrayObject: "vaos",
};

export const lostContext = () =>
  new MoteError("the WebGL context was lost: once it is restored, make the world again", { code: "context-lost" });

/** Turns on the extensions that mote uses, and gives their names. It throws if this context cannot run mote. */
export function enableExtensions(gl) {
  if (typeof WebGL2RenderingContext === "undefined" || !(gl instanceof WebGL2RenderingContext)) {
    throw new MoteError("mote needs a WebGL2 context, and this browser or canvas gave none", { code: "unsupported" });
  }
  if (gl.isContextLost()) throw lostContext();
  const missing = NEEDED.filter((name) => !gl.getExtension(name));
  if (missing.length > 0) {
    const message = `mote needs to draw into float textures, and this GPU lacks ${missing.join(" and ")}`;
    throw new MoteError(message, { code: "unsupported" });
  }
  return [...NEEDED, ...WANTED.filter((name) => gl.getExtension(name))];
}

/** Chromium and Safari name the GPU only through an extension, which Firefox warns about. */
function rendererOf(gl) {
  const renderer = gl.getParameter(gl.RENDERER);
  const names = renderer === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
  return names ? gl.getParameter(names.UNMASKED_RENDERER_WEBGL) : renderer;
}

/** Chromium says that the canvas is in every draw buffer. */
function parameterOf(gl, name) {
  const value = gl.getParameter(name);
  return value === gl.BACK && name >= gl.DRAW_BUFFER1 && name <= gl.DRAW_BUFFER15 ? gl.NONE : value;
}

/** A canvas's depth comes with a stencil even if none was asked for, and can be copied only to that same format. */
function attachmentParameterOf(gl, target, attachment, name) {
  return gl.getFramebufferAttachmentParameter(target, attachment === gl.STENCIL ? gl.DEPTH : attachment, name);
}

/** WebGL has two settings for uploads that OpenGL lacks, so the runtime's state guard knows nothing of them. */
function withPlainUploads(gl, upload) {
  return (...values) => {
    const on = [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL].filter((name) => gl.getParameter(name));
    for (const name of on) gl.pixelStorei(name, false);
    upload(...values);
    for (const name of on) gl.pixelStorei(name, true);
  };
}

export class Context {
  #GL;
  #standIns = new WeakMap();
  #lent = new Set();

  /** `GL` is Emscripten's. */
  constructor(gl, GL) {
    this.#GL = GL;
    const inner = {};
    for (const key in gl) inner[key] = typeof gl[key] === "function" ? gl[key].bind(gl) : gl[key];
    const extensions = enableExtensions(gl);
    const renderer = rendererOf(gl);
    inner.canvas = null;
    inner.getSupportedExtensions = () => extensions;
    inner.getParameter = (name) => (name === gl.RENDERER ? renderer : this.#numbered(parameterOf(gl, name)));
    inner.getIndexedParameter = (...values) => this.#numbered(gl.getIndexedParameter(...values));
    inner.getFramebufferAttachmentParameter = (...values) => this.#numbered(attachmentParameterOf(gl, ...values));
    for (const upload of ["texImage2D", "texImage3D", "texSubImage2D", "texSubImage3D"]) {
      inner[upload] = withPlainUploads(gl, inner[upload]);
    }
    GL.makeContextCurrent(GL.registerContext(inner, { majorVersion: 2 }));
  }

  /** A value that has Emscripten's `name`, if this one is an object of WebGL. */
  #numbered(value) {
    const table = typeof value === "object" && this.#GL[TABLES[value?.[Symbol.toStringTag]]];
    if (!table || (value.name && table[value.name] === value && !this.#standIns.has(value))) return value;
    if (!this.#standIns.has(value)) {
      const standIn = Object.create(Object.getPrototypeOf(value));
      this.#standIns.set(value, Object.assign(standIn, { name: this.#GL.getNewId(table), table }));
    }
    const standIn = this.#standIns.get(value);
    table[standIn.name] = value;
    this.#lent.add(standIn);
    return standIn;
  }

  /** The number of one of the page's objects. It is always the same, but leads to the object only until `giveBack`. */
  lend(object, kind) {
    if (object?.[Symbol.toStringTag] !== kind) throw new MoteError(`this is not a ${kind}`);
    return this.#numbered(object).name;
  }

  /** So that mote keeps none of the page's objects alive. */
  giveBack() {
    for (const { table, name } of this.#lent) table[name] = null;
    this.#lent.clear();
  }
}
