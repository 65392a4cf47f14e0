// usage: node tools/web/compile_shaders.js FILE...
// Compiles .vert and .frag files in Chromium's WebGL2, which refuses some GLSL that validators and drivers accept. It
// prints the errors and warnings, and fails if there are any.
import { readFileSync } from "node:fs";
import { launchChromium } from "./chromium.js";

/** Runs in the page, and gives the compiler's complaints. */
function compile(gl, { source, isVertex }) {
  const shader = gl.createShader(isVertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  const log = gl.getShaderInfoLog(shader) || (gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? "" : "It is refused.");
  gl.deleteShader(shader);
  return log;
}

const browser = await launchChromium();
try {
  const page = await browser.newPage();
  const gl = await page.evaluateHandle(() => document.createElement("canvas").getContext("webgl2"));
  for (const file of process.argv.slice(2)) {
    const log = await gl.evaluate(compile, { source: readFileSync(file, "utf8"), isVertex: file.endsWith(".vert") });
    if (!log) continue;
    console.log(`${file}\n${log}`);
    process.exitCode = 1;
  }
} finally {
  await browser.close();
}
