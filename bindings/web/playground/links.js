// A link holds a draft after its `#`, which no server sees: JSON, deflated, in base64url.
import { isSound, mainOf } from "./drafts.js";
import { isStockScript, stockText } from "./stock.js";

export const LINK_START = "#source=";

/** Of the JSON. A few kilobytes of link could otherwise unpack to gigabytes. */
const MOST_BYTES = 1 << 20;

export async function linkTo(draft) {
  const main = mainOf(draft);
  const files = { [main]: await stockText(main), ...draft.files };
  const json = new Blob([JSON.stringify({ base: draft.base, files, params: draft.params })]);
  if (json.size > MOST_BYTES) throw new Error("This source is over 1 MB, which is too long for a link.");
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return new URL(LINK_START + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href).href;
}

/** A mail program may have broken the link into lines, or a full stop may have stuck to its end. */
function unpack(hash) {
  const base64 = decodeURIComponent(hash.slice(LINK_START.length)).replace(/\s|[.,;)>\]]+$/g, "");
  const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
  let count = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      count += chunk.length;
      if (count > MOST_BYTES) throw new RangeError("too long");
      controller.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).json();
}

/** Gives `{ base, files, params }`, without the files that are as the gallery has them. */
export async function readLink(hash) {
  const linked = await Promise.resolve(hash)
    .then(unpack)
    .catch(() => undefined);
  if (!isSound(linked) || !Object.keys(linked.files).every((path) => isStockScript(path) || path === mainOf(linked))) {
    throw new Error("This link is broken. It may have been cut short when it was copied.");
  }
  const files = {};
  for (const [path, text] of Object.entries(linked.files)) if (text !== (await stockText(path))) files[path] = text;
  return { base: linked.base, files, params: linked.params };
}
