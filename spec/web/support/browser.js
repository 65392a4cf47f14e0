import assert from "node:assert/strict";
import path from "node:path";
import { after, afterEach } from "node:test";
import { launchChromium } from "../../../tools/web/chromium.js";
import { serve } from "../../../tools/web/serve.js";

export const BUILD = path.resolve(process.env.MOTE_BUILD ?? "build", "web");

/** SwiftShader compiles slowly, and more so on a busy machine. */
const PATIENCE_MILLISECONDS = 180000;

/** A read that waits for the GPU gets this advice, and the specs make many on purpose. */
const ADVICE = /GPU stall due to ReadPixels|READ-usage buffer was read back without waiting/;

/**
 * Serves a folder to a new browser, for all the specs of a file. Each of those fails if a page has thrown, or has put
 * an error or a warning in the console, as Chromium does for every error of WebGL.
 */
export async function openBrowser(folder) {
  const [server, browser] = await Promise.all([serve(folder, 0), launchChromium()]);
  const complaints = [];
  const hear = (level, text) => ["error", "warning"].includes(level) && !ADVICE.test(text) && complaints.push(text);
  afterEach(() => assert.deepEqual([...new Set(complaints.splice(0))], []));
  after(() => Promise.all([browser.close(), server.close()]));

  /** A page with storage of its own. */
  async function newPage(options) {
    const context = await browser.newContext({ viewport: { width: 920, height: 400 }, ...options });
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    context.on("weberror", (failure) => complaints.push(String(failure.error())));
    context.on("console", (message) => hear(message.type(), message.text()));
    const page = await context.newPage();
    // Playwright leaves out what the browser itself says of a worker.
    const session = await context.newCDPSession(page);
    session.on("Log.entryAdded", ({ entry }) => entry.source === "worker" && hear(entry.level, entry.text));
    await session.send("Log.enable");
    return page;
  }

  /** Fails unless the console has had such a message, which is then forgiven. */
  function expectComplaint(pattern) {
    assert.ok(
      complaints.some((text) => pattern.test(text)),
      `${pattern} is not among ${JSON.stringify(complaints)}`,
    );
    complaints.splice(0, complaints.length, ...complaints.filter((text) => !pattern.test(text)));
  }

  return { url: server.url, newPage, expectComplaint };
}

/** Tries `check` until it no longer throws. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}
