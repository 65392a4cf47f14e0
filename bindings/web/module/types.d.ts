// The types of what JavaScript does in its own way. The build adds the rest of each interface from runtime/api.
// From bindings/luals: SpawnOptions, PlayOptions, DrawOptions, SurroundingOptions, TextureOptions, CameraOptions, MeshLists, Event

/** Makes a world in a page's own context. It rejects with the code `"unsupported"` for WebGL 1, and for null. */
export function createWorld(
  gl: WebGL2RenderingContext | WebGLRenderingContext | null,
  options?: WorldOptions,
): Promise<World>;

/** What every failed call throws. */
export class MoteError extends Error {
  /** After `"context-lost"` or `"crashed"`, destroy the world and make another. */
  readonly code: "failed" | "network" | "unsupported" | "context-lost" | "crashed";
  /** The script that is at fault, if one is. */
  readonly file: string | undefined;
  /** 0 where there is none. */
  readonly line: number;
  /** The message without the file and the line. */
  readonly reason: string;
}

export type FileContent = string | Uint8Array | ArrayBuffer;

export interface WorldOptions {
  /** The folder that paths start from. Default: the page's. With null, only the stock effects are fetched. */
  baseUrl?: string | URL | null;
  /** By path, files that are not to be fetched. */
  files?: Record<string, FileContent>;
  /** Instances with no seed of their own take theirs from this. Default: 0. */
  seed?: number;
  /** Whether `update` applies what `setFile` has changed, without waiting for a compile. */
  watch?: boolean;
  /** `update` drops the time past this. Default: 0.25. */
  maxDt?: number;
  /** Births past it are dropped and counted. */
  maxParticles?: number;
  /** The most that effects with no instance keep, unless `load` loaded them. Default: 64 MiB. */
  maxUnusedBytes?: number;
  /** Gets each new error of a hook, task, reload or particle. Default: `console.error`. */
  onError?: (error: MoteError) => void;
  /** Gets each file that is reloaded. */
  onReload?: (path: string) => void;
  /** Gets the share of mote.wasm that has arrived, from 0 to 1. */
  onProgress?: (share: number) => void;
}

export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** A quaternion. */
export interface Rotation extends Vector {
  w: number;
}

/** In sRGB, with each channel from 0 to 1. */
export interface Color {
  r: number;
  g: number;
  b: number;
  a: number;
}

export type VectorLike = ArrayLike<number> | { x: number; y: number; z?: number };
export type RotationLike = ArrayLike<number> | Rotation;

/** `"#rrggbb"`, `"#rrggbbaa"`, sRGB channels from 0 to 1, or a colour of three.js. */
export type ColorLike = string | ArrayLike<number> | { r: number; g: number; b: number; a?: number };
export type ParamValue = number | VectorLike | ColorLike;

/** 16 numbers, column by column, or a matrix of three.js. */
export type MatrixLike = ArrayLike<number> | { toArray(): ArrayLike<number> };

export interface Matrices {
  view?: MatrixLike;
  projection: MatrixLike;
  /** For a 2D world whose Y points down. */
  yDown?: boolean;
}

export interface ThreeCamera {
  isCamera: true;
  matrixWorldInverse: MatrixLike;
  projectionMatrix: MatrixLike;
}

export interface FramebufferOptions {
  /** Null is the canvas. Default: the one that is bound. */
  framebuffer?: WebGLFramebuffer | null;
  /** x, y, width and height, from the bottom left. Default: the one that is set. */
  viewport?: ArrayLike<number>;
  /** The framebuffer's depth attachment, if that is a 2D texture. */
  depthTexture?: WebGLTexture;
  /** The values that are written and blended. `"auto"` is linear for float and sRGB buffers, and sRGB for a canvas. */
  encoding?: "auto" | "linear" | "srgb";
}

/** A force or a collider, such as `{ kind: "drag", amount: 2 }`. The reference of effects has each kind's fields. */
export interface PhysicsFields {
  kind: string;
  [field: string]: unknown;
}

export interface World {
  /** Fetches an effect or a scene with all the files that it needs, and compiles it. The page goes on meanwhile. */
  load(source: string | URL, options?: { onProgress?: (step: "fetching" | "compiling") => void }): Promise<void>;
  /** Gives the world a file, or with null takes one away. `reload` applies the change. */
  setFile(path: string | URL, content: FileContent | null): void;
  /** Plays an effect that has been loaded, or whose files have all been given. */
  spawn(effect: string | URL, options?: SpawnOptions): Instance;
  /** Starts a scene, which `update` then drives. */
  play(scene: string | URL, options?: PlayOptions): Scene;
  /** Draws into the bound framebuffer, behind whatever its depth buffer holds. It never moves time. */
  draw(camera: Matrices | ThreeCamera | CameraOptions, options?: DrawOptions & FramebufferOptions): void;
  /** Adds a force that acts on all stored particles. */
  addForce(force: PhysicsFields, options?: SurroundingOptions): Surrounding;
  /** Adds a collider in the same way. */
  addCollider(collider: PhysicsFields, options?: SurroundingOptions): Surrounding;
  /** Makes a mesh from lists. Its indices count from 1, as in Lua. */
  mesh(lists: MeshLists): Mesh;
  /** Lets effects use one of the page's textures as `"host:name"`. */
  setTexture(name: string, texture?: WebGLTexture | null, options?: TextureOptions): void;
  /** Returns the oldest instance of that name, or else the oldest node, prop, light, force or collider. */
  find(name: string): Instance | Node | Prop | Light | Surrounding | undefined;
  /** Calls the listener for each event of that name, from any instance, or for each such message of a mod. */
  on<Data = ParticleEvent>(name: string, listener: (event: Data, modName?: string) => void): Listener;
  /** Returns the errors that have not been mended. */
  errors(): MoteError[];
  /** Returns a snapshot of all that the world holds. It waits for the GPU. */
  save(): Uint8Array;
  /** Replaces all that the world holds with a snapshot, or else throws and changes nothing. */
  restore(bytes: Uint8Array | ArrayBuffer): void;
  /** The same as `destroy`. */
  dispose(): void;
}

export interface Instance {
  /** Returns a param. */
  get(param: string): number | Vector | Color;
}
