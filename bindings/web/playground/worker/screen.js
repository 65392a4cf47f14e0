// The canvas: its size in pixels, and whether the GPU is ready for another frame.

/** Pixels for each of CSS's. A GPU that cannot keep up is given fewer. */
const MOST_DENSITY = 2;
const LEAST_DENSITY = 0.75;

const SLOW_SECONDS = 1 / 24;
const SLOW_FRAMES = 20;

export class Screen {
  #fence;
  #slowFrames = 0;
  #density = 1;
  #fullDensity = 1;

  /** In CSS's pixels. */
  width = 1;
  height = 1;

  constructor(canvas) {
    this.canvas = canvas;
    this.gl = canvas.getContext("webgl2", {
      alpha: false,
      antialias: false,
      depth: false,
      powerPreference: "high-performance",
    });
  }

  resize(width, height, density) {
    Object.assign(this, { width, height });
    this.#fullDensity = Math.min(density, MOST_DENSITY);
    this.sharpen();
  }

  sharpen() {
    this.#density = this.#fullDensity;
    this.#slowFrames = 0;
  }

  get density() {
    return this.#density;
  }

  get pixels() {
    return [this.width, this.height].map((side) => Math.max(Math.round(side * this.#density), 1));
  }

  /** Frames that queue up behind a slow GPU would show each edit seconds late. */
  isIdle() {
    const { gl } = this;
    if (this.#fence && gl.getSyncParameter(this.#fence, gl.SYNC_STATUS) !== gl.SIGNALED) return false;
    if (this.#fence) gl.deleteSync(this.#fence);
    this.#fence = undefined;
    return true;
  }

  /** Calls `draw(width, height)`. `seconds` have passed since the last frame. */
  show(seconds, draw) {
    const { gl, canvas } = this;
    this.#slowFrames = seconds > SLOW_SECONDS ? this.#slowFrames + 1 : 0;
    if (this.#slowFrames > SLOW_FRAMES && this.#density > LEAST_DENSITY) {
      this.#density = Math.max(this.#density * 0.75, LEAST_DENSITY);
      this.#slowFrames = 0;
    }
    const [width, height] = this.pixels;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const result = draw(width, height);
    this.#fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    return result;
  }
}
