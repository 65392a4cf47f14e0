import wasm from "#generated/wasm.js";
import { MoteError } from "./errors.js";

let compiled;

/** A server that compresses does not say how long the file is, so the build does. */
async function download(onProgress) {
  const response = await fetch(wasm.url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      received += chunk.length;
      onProgress?.(Math.min(received / wasm.bytes, 1));
      controller.enqueue(chunk);
    },
  });
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

/** Fetches and compiles mote.wasm, once for the page. */
export function compileWasm(onProgress) {
  compiled ??= download(onProgress).catch((cause) => {
    compiled = undefined;
    throw new MoteError(`${wasm.url} could not be loaded: ${cause.message}`, { code: "network", cause });
  });
  return compiled;
}
