// Gives a context unusual state, and lists all the state that it has.

export function disturb(gl) {
  const program = gl.createProgram();
  for (const [kind, body] of [
    [gl.VERTEX_SHADER, "gl_Position = vec4(0.0);"],
    [gl.FRAGMENT_SHADER, "gl_FragColor = vec4(1.0);"],
  ]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, `void main() { ${body} }`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindVertexArray(gl.createVertexArray());
  const bind = (target) => {
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl[target], buffer);
    gl.bufferData(gl[target], 1024, gl.STATIC_DRAW);
    return buffer;
  };
  for (let index = 0; index < 16; index++)
    gl.bindBufferRange(gl.UNIFORM_BUFFER, index, bind("UNIFORM_BUFFER"), 256, 16);
  for (const name of ["ARRAY", "ELEMENT_ARRAY", "COPY_READ", "COPY_WRITE", "PIXEL_PACK", "PIXEL_UNPACK"])
    bind(`${name}_BUFFER`);
  for (let unit = 31; unit >= 0; unit--) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    for (const target of [gl.TEXTURE_2D, gl.TEXTURE_2D_ARRAY]) gl.bindTexture(target, gl.createTexture());
    gl.bindSampler(unit, gl.createSampler());
  }
  gl.activeTexture(gl.TEXTURE5);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
  for (const name of ["UNPACK_FLIP_Y_WEBGL", "UNPACK_PREMULTIPLY_ALPHA_WEBGL"]) gl.pixelStorei(gl[name], true);
  for (const name of ["PACK_ALIGNMENT", "UNPACK_ALIGNMENT", "PACK_ROW_LENGTH", "UNPACK_SKIP_ROWS"])
    gl.pixelStorei(gl[name], 8);
  for (const name of ["BLEND", "CULL_FACE", "DEPTH_TEST", "SCISSOR_TEST", "STENCIL_TEST", "RASTERIZER_DISCARD"])
    gl.enable(gl[name]);
  gl.blendFuncSeparate(gl.DST_COLOR, gl.SRC_COLOR, gl.ZERO, gl.DST_ALPHA);
  gl.blendEquation(gl.FUNC_SUBTRACT);
  gl.cullFace(gl.FRONT_AND_BACK);
  gl.depthFunc(gl.NEVER);
  gl.depthMask(false);
  gl.colorMask(false, true, false, false);
  gl.clearColor(0.1, 0.2, 0.3, 0.4);
  gl.scissor(1, 1, 1, 1);
  gl.viewport(3, 4, 5, 6);
}

const STATE =
  /BINDING|PACK_|BLEND_(DST|SRC|EQ|COLOR)|_(TEST|WRITEMASK|CLEAR_VALUE)$|^(VIEWPORT|SCISSOR_BOX|BLEND|DITHER|CULL_FACE.*|FRONT_FACE|DEPTH_(FUNC|RANGE)|CURRENT_PROGRAM|ACTIVE_TEXTURE|RASTERIZER_DISCARD|(READ|DRAW)_BUFFER0?)$/;

const numbers = new Map();

/** Each object is given a number, and must have no property of mote's. */
function shown(value) {
  if (ArrayBuffer.isView(value)) return [...value];
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  if (!numbers.has(value)) numbers.set(value, numbers.size);
  return `object ${numbers.get(value)} ${Object.keys(value)}`;
}

export function stateOf(gl) {
  const state = { context: shown(gl), canvas: shown(gl.canvas) };
  const names = Object.keys(WebGL2RenderingContext).filter(
    (name) => STATE.test(name) && !/^(MAX|VERTEX_ATTRIB|UNIFORM_BLOCK|PIXEL_\w+_BUFFER$)/.test(name),
  );
  for (const name of names) state[name] = shown(gl.getParameter(gl[name]));
  for (let index = 0; index < 32; index++) {
    gl.activeTexture(gl.TEXTURE0 + index);
    state[`unit ${index}`] = [gl.TEXTURE_BINDING_2D, gl.TEXTURE_BINDING_2D_ARRAY, gl.SAMPLER_BINDING].map((name) =>
      shown(gl.getParameter(name)),
    );
    state[`block ${index % 24}`] = [gl.UNIFORM_BUFFER_BINDING, gl.UNIFORM_BUFFER_START, gl.UNIFORM_BUFFER_SIZE].map(
      (name) => shown(gl.getIndexedParameter(name, index % 24)),
    );
  }
  gl.activeTexture(state.ACTIVE_TEXTURE);
  return state;
}
