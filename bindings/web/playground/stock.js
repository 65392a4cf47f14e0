// The gallery's effects, and the text of their files.
import gallery from "#generated/gallery.js";
import stockUrls from "#generated/stock.js";

export { gallery };

/** The file of an effect that is not from the gallery. It lies among those, so it can use their textures. */
export const OWN_FILE = "effect.lua";

const texts = new Map();

export const entryOf = (name) => gallery.find((entry) => entry.name === name);
export const isStockScript = (path) => path.endsWith(".lua") && stockUrls.has(path);

export async function stockText(path) {
  if (!texts.has(path) && isStockScript(path)) {
    const response = await fetch(stockUrls.get(path)).catch(() => undefined);
    if (!response?.ok) throw new Error(`${path} could not be fetched. Check the connection, and try again.`);
    texts.set(path, await response.text());
  }
  return texts.get(path);
}
