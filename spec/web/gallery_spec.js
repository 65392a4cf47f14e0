import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import { gzipSync } from "node:zlib";
import { BUILD, eventually, openBrowser } from "./support/browser.js";
import { Playground } from "./support/playground.js";

const EFFECTS = fs.readdirSync("scripts/effects").flatMap((file) => file.match(/^(.+)\.lua$/)?.[1] ?? []);

/** When each has something to show, in seconds, where that is not at once. */
const MOMENTS = { fireworks: 1, heal: 0.6, beam: 0.6, fireball: 0.7, iceball: 0.7, slash: 0.2, lightning: 0.4 };

/** The file with the colours, where that is not the effect's own. */
const COLORED = { fireball: "fireball/missile.lua" };

const { url, newPage } = await openBrowser(`${BUILD}/site`);
const page = await newPage();
const playground = new Playground(page, url);

it("plays its first effect after at most 2 MB, compressed, and shows its progress", async () => {
  const fetched = new Set();
  page.context().on("request", (request) => fetched.add(new URL(request.url()).pathname.replace(/\/$/, "/index.html")));
  await page.addInitScript(() => {
    window.steps = new Set();
    const note = () => window.steps.add(document.getElementById("curtain-text")?.textContent);
    new MutationObserver(note).observe(document, { childList: true, subtree: true });
  });
  await playground.visit();
  await playground.expectSound();
  const steps = await page.evaluate(() => [...window.steps]);
  for (const step of ["Loading mote…", "Fetching textures…", "Compiling shaders…"])
    assert.ok(steps.includes(step), step);

  assert.ok(fetched.has("/mote.wasm") && fetched.has("/effects/textures/flame.png"), [...fetched].join());
  for (const name of EFFECTS) fetched.add(`/pictures/${name}.webp`);
  const bytes = [...fetched].reduce((sum, file) => sum + gzipSync(fs.readFileSync(`${BUILD}/site${file}`)).length, 0);
  console.log(`The first effect takes ${bytes.toLocaleString("en")} bytes with gzip, in ${fetched.size} files.`);
  assert.ok(bytes <= 2e6);
  await playground.holdTime();
});

for (const name of EFFECTS) {
  it(`opens ${name}, recolours its living particles, and plays on while it is broken`, async () => {
    await playground.choose(name);
    await playground.expectSound();
    await playground.pass(MOMENTS[name] ?? 0.2);
    if (COLORED[name]) await page.click(`#tabs button:text-is("${COLORED[name]}")`);
    await page.waitForSelector(`#tabs [aria-pressed="true"]:text-is("${COLORED[name] ?? `${name}.lua`}")`);
    const source = await playground.text();
    const before = await playground.colors();
    const [color, hex] = before.green > before.red ? ["red", "#ff0000"] : ["green", "#00ff00"];

    // Time stands still, so what changes colour was alive already.
    const recolored = source.replace(/#[\da-f]{6}/g, hex);
    assert.equal(await playground.write(recolored), "sound", await page.innerText("#problems"));
    const share = await playground.expectColor(color, 2 * before[color] + 0.0002);
    await eventually(async () => assert.ok((await playground.particles()) > 0));

    assert.equal(await playground.write(recolored.replace("\nreturn ", "\nreturn = ")), "broken");
    const line = recolored.split("\n").findIndex((text) => text.startsWith("return ")) + 1;
    assert.deepEqual(await playground.markedError(), { line, message: "unexpected symbol near '='" });
    await playground.expectColor(color, share / 2);

    assert.equal(await playground.write(source), "sound");
    assert.equal(await page.locator(".error-note, #problems button").count(), 0);
    await eventually(async () => assert.ok((await playground.colors())[color] < (share + before[color]) / 2));
  });
}
