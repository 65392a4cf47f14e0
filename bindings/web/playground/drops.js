// The ways that a file comes in: dropped, pasted or chosen.
import { byId } from "./dom.js";

/** As for any script. */
const MOST_SCRIPT_BYTES = 8 << 20;

/** Calls `take(file, event)` for each file in turn. */
export function listenForFiles(take) {
  const takeAll = async (files, event) => {
    for (const file of [...files]) await take(file, event);
  };
  const hint = byId("drop-hint");
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    hint.hidden = false;
  });
  addEventListener("dragleave", () => {
    hint.hidden = true;
  });
  addEventListener("drop", (event) => {
    hint.hidden = true;
    if (event.dataTransfer.files.length > 0) event.preventDefault();
    takeAll(event.dataTransfer.files, event);
  });
  // Text that is copied from an office program comes with a picture of itself.
  addEventListener(
    "paste",
    ({ clipboardData }) => clipboardData.types.includes("text/plain") || takeAll(clipboardData.files),
  );
  byId("add-image").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => {
    takeAll(target.files);
    target.value = "";
  };
}

/** A byte-order mark says which encoding a script has, as it does for mote. */
export async function readScript(file) {
  if (file.size > MOST_SCRIPT_BYTES) throw new Error(`${file.name} is over the limit of 8 MB for a script.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
}
