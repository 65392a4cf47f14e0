// The images that the user has added, kept in IndexedDB, and the edit that puts one to use.
import { entries, set } from "idb-keyval";
import { element, toast } from "./dom.js";

const MOST_BYTES = 64 << 20;

/** For a drawing that has no size of its own. */
const VECTOR_SIDE = 512;

const IMAGE_PATH = /(["'])[^"'\n]*\.(?:png|jpe?g|tga|bmp)\1/i;

/** By path, the bytes of each. */
const images = new Map();

export async function loadImages() {
  try {
    for (const [path, bytes] of await entries()) images.set(path, bytes);
  } catch (error) {
    console.warn("Added images cannot be stored:", error);
  }
}

/** Those that these texts name. */
export const imagesIn = (files) =>
  Object.fromEntries([...images].filter(([path]) => Object.values(files).some((text) => text.includes(path))));

/** The browser reads more formats than mote, such as WebP, GIF and SVG. */
async function convertToPng(file) {
  const image = element("img", { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.naturalWidth || VECTOR_SIDE, image.naturalHeight || VECTOR_SIDE);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/** Keeps an image, and gives its path. `findFault(bytes)` says why mote cannot read those. */
export async function addImage(file, findFault) {
  if (file.size > MOST_BYTES)
    throw new Error(`${file.name} is over ${MOST_BYTES >> 20} MB, which is too large for a texture here.`);
  let bytes = new Uint8Array(await file.arrayBuffer());
  const fault = await findFault(bytes);
  if (fault) bytes = await convertToPng(file).catch(() => undefined);
  if (fault && (!bytes || (await findFault(bytes))))
    throw new Error(`${file.name} cannot be used as an image: ${fault}.`);
  const name = file.name.replace(/[^\p{L}\p{N}._-]+/gu, "-");
  const path = `added/${!fault && IMAGE_PATH.test(`"${name}"`) ? name : `${name}.png`}`;
  images.set(path, bytes);
  await Promise.resolve()
    .then(() => set(path, bytes))
    .catch(() => toast("This browser will not store the image, so a refresh would lose it."));
  return path;
}

/**
 * The change to `text` that shows an image, if one can be found. It replaces the image on the line at `place`, or else
 * adds an emitter whose particles are `size` metres across.
 */
export function editFor(text, place, path, size) {
  const lineStart = text.slice(0, place).lastIndexOf("\n") + 1;
  const named = text.slice(lineStart).split("\n", 1)[0].match(IMAGE_PATH);
  if (named)
    return { from: lineStart + named.index, to: lineStart + named.index + named[0].length, insert: `"${path}"` };

  let name = "image";
  for (let count = 2; text.includes(`"${name}"`); count++) name = `image${count}`;
  const round = (number) => Number(number.toPrecision(2));
  const fields = [
    `name = "${name}"`,
    `texture = "${path}"`,
    "rate = 3",
    "lifetime = 2",
    "prewarm = 2",
    `size = ${round(size)}`,
  ];
  fields.push(`speed = ${round(2 * size)}`, "spread = 0.7", "spin = mote.range(-1, 1)", "layer = 1");
  const emitter = `\n    {${fields.map((field) => `\n      ${field},`).join("")}\n    },`;
  const list = text.match(/^[^\n-]*?\bemitters\s*=\s*\{/m);
  const start = list ?? text.match(/^[^\n-]*?\bmote\.effect\s*\(?\s*\{/m);
  const from = start && start.index + start[0].length;
  return start && { from, to: from, insert: list ? emitter : `\n  emitters = {${emitter}\n  },` };
}
