import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { deflateSync } from "node:zlib";
import { BUILD, eventually, openBrowser } from "./support/browser.js";
import { Playground, square } from "./support/playground.js";

const { url, newPage } = await openBrowser(`${BUILD}/site`);
const page = await newPage();
const playground = new Playground(page, url);

const [RED, GREEN, BLUE] = ['"#ff0000"', '"#00ff00"', '"#0000ff"'];

const linkOf = (value) => `#source=${deflateSync(JSON.stringify(value)).toString("base64url")}`;
const linkTo = (text) => linkOf({ base: null, files: { "effect.lua": text }, params: {} });

async function follow(hash) {
  await page.evaluate((to) => {
    location.hash = to;
  }, hash);
  await page.waitForURL((address) => !address.hash.startsWith("#source="));
}

/** A file of 16 by 16 pixels of one colour, as the browser writes it. */
const imageOf = (type, color) =>
  page.evaluate(
    async ([type, color]) => {
      const context = new OffscreenCanvas(16, 16).getContext("2d");
      context.fillStyle = color;
      context.fillRect(0, 0, 16, 16);
      return [...new Uint8Array(await (await context.canvas.convertToBlob({ type })).arrayBuffer())];
    },
    [type, color],
  );

describe("the playground", () => {
  it("opens a link, and reloads what is typed", async () => {
    await playground.visit(linkTo(square(RED)));
    await playground.expectSound();
    await playground.expectColor("red");
    await page.getByText(RED).dblclick({ position: { x: 30, y: 8 } });
    await page.keyboard.type("0000ff");
    await playground.expectColor("blue");
    assert.equal(await playground.text(), square(BLUE));
  });

  it("has a slider for a number and a picker for a colour", async () => {
    await playground.write(square('mote.param "tint"'));
    await page.getByLabel("tint").fill("#00ff00");
    const large = await playground.expectColor("green");
    await page.getByRole("slider", { name: "size" }).fill("0.25");
    await eventually(async () => assert.ok(Math.abs((await playground.colors()).green / large - 0.25) < 0.05));
  });

  it("gives a link that plays the same in another browser", async () => {
    const link = await playground.share();
    const other = new Playground(await newPage(), url);
    await other.visit(new URL(link).hash);
    await other.expectColor("green");
    assert.equal(await other.text(), await playground.text());
    assert.equal(await other.page.getByRole("slider", { name: "size" }).inputValue(), "0.25");
    await other.page.context().close();
    await page.click("#reset-params");
    await eventually(async () => assert.equal((await playground.colors()).green, 0));
  });

  it("loses nothing that was typed to a link, or to another effect", async () => {
    await playground.write(square(BLUE));
    const mine = new URL(page.url()).hash;
    await follow(linkTo(square(GREEN)));
    await playground.expectColor("green");
    await page.click(`#gallery a[href="${mine}"]`);
    await playground.expectColor("blue");
    assert.equal(await playground.text(), square(BLUE));
  });

  it("turns a dropped image into a texture, also one that only the browser reads", async () => {
    assert.match(
      await playground.toastOf(async () => playground.drop("my leaf.png", await imageOf("image/png", "#0f0"))),
      /is now the texture/,
    );
    await playground.expectColor("green", 0.001);
    assert.match(await playground.text(), /texture = "added\/my-leaf.png"/);

    await page.getByText('"added/my-leaf.png"', { exact: true }).click();
    await playground.toastOf(async () => playground.drop("ember.webp", await imageOf("image/webp", "#f00")));
    await playground.expectColor("red", 0.001);
    assert.doesNotMatch(await playground.text(), /my-leaf/);
  });

  it("keeps its text and its images across a refresh", async () => {
    const text = await playground.text();
    await playground.refresh();
    await playground.expectColor("red", 0.001);
    assert.equal(await playground.text(), text);
  });

  it("fetches a stock texture when the source comes to name it", async () => {
    assert.equal(await playground.write(square(`${GREEN}, texture = "textures/" .. "glow.png"`)), "sound");
    await playground.expectColor("green");
  });

  it("plays on after its context is lost", async () => {
    await playground.write(square(BLUE));
    await playground.expectColor("blue");
    const canvas = await page.$("canvas");
    await playground.worker.evaluate(() => {
      WebGL2RenderingContext.prototype.flush = function () {
        this.getExtension("WEBGL_lose_context")?.loseContext();
      };
    });
    await eventually(async () => assert.equal(await canvas.evaluate((old) => old.isConnected), false));
    await playground.expectSound();
    await playground.expectColor("blue");
  });

  it("opens a dropped script as Notepad saves it", async () => {
    const text = `-- größer\n${square(RED)}`;
    await playground.drop("Mine.LUA", Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"));
    await playground.expectColor("red");
    assert.equal(await playground.text(), text);
  });

  it("fits a phone, with one pane at a time under the picture", async () => {
    await page.setViewportSize({ width: 360, height: 640 });
    for (const pane of ["params", "gallery", "code"]) {
      await page.click(`#panes [value="${pane}"]`);
      const [box, stage] = await Promise.all([`#${pane}`, "#stage"].map((each) => page.locator(each).boundingBox()));
      assert.deepEqual([box.x, box.width, box.y + box.height], [0, 360, 640]);
      assert.ok(stage.width === 360 && stage.y + stage.height <= box.y);
      assert.equal(await page.locator("#params:visible, #gallery:visible, #code:visible").count(), 1);
    }
    const share = await page.locator("#share").boundingBox();
    assert.ok(share.x + share.width <= 360);
    await page.setViewportSize({ width: 920, height: 400 });
  });
});

describe("the playground, given bad input,", () => {
  /** The good version is in view throughout. */
  async function expectError(code, message) {
    assert.equal(await playground.write(square(GREEN)), "sound");
    await playground.paste(square(GREEN, code));
    await page.waitForSelector("#problems button");
    const marked = await playground.markedError();
    assert.match(marked.message, message);
    assert.equal(marked.line, 5);
    await playground.expectColor("green");
  }

  const LOOPS = {
    "at the top level": "(function() while true do end end)()",
    "in a hook": "on_update = function() while true do end end",
    "in a pattern": '(("a"):rep(60)):find((".-"):rep(30) .. "b")',
    "in pcall": "(function() while true do pcall(function() while true do end end) end end)()",
    "in the handler of xpcall": "(function() _G.xpcall(error, function() while true do end end) end)()",
  };
  for (const [where, code] of Object.entries(LOOPS)) {
    it(`stops an endless loop ${where}`, () => expectError(code, /is this an endless loop/));
  }

  it("refuses a finalizer, where it could not stop one", () =>
    expectError("setmetatable({}, { __gc = function() while true do end end })", /cannot use __gc/));

  it("plays the last good version after a refresh with an endless loop stored", async () => {
    await playground.write(square(BLUE));
    await page.waitForFunction(() =>
      JSON.parse(localStorage[`mote:draft:${location.hash.slice(1)}`]).good?.["effect.lua"].includes("#0000ff"),
    );
    await playground.paste(square(RED, LOOPS["at the top level"]));
    await playground.refresh();
    await page.waitForSelector("#problems button");
    assert.match((await playground.markedError()).message, /endless loop/);
    await playground.expectColor("blue");
  });

  it("refuses an endless loop in per-particle Lua", async () => {
    await playground.paste(square(`${GREEN}, update = function(p) while true do p.size = p.size + 0 end end`));
    await page.waitForSelector('#problems button:has-text("effect.lua:4:")');
    assert.match((await playground.markedError()).message, /might never end/);
    await playground.expectColor("blue");
  });

  it("survives a script that takes all of the memory", async () => {
    await playground.write(square(GREEN));
    await playground.paste(square(GREEN, '(function() local s = "x" while true do s = s .. s end end)()'));
    assert.match(await page.innerText("#problems button"), /memory/);
    assert.equal(await playground.write(square(RED)), "sound");
    await playground.expectColor("red");
  });

  it("offers to stop a script that has damaged mote's own Lua", async () => {
    await playground.paste(square(GREEN, "(function() math.min = function() while true do end end end)()"));
    await page.click('#curtain button:text-is("Stop")');
    assert.equal(await playground.write(square(BLUE)), "sound");
    await playground.expectColor("blue");
  });

  it("gives a script no way out of mote, and shows its errors as text", async () => {
    const requests = [];
    page.context().on("request", (request) => requests.push(request.url()));
    const ways =
      "io or os.execute or os.getenv or package or dofile or loadfile or debug.sethook or load(string.dump(load ''))";
    assert.equal(await playground.write(square(RED, `on_start = assert(not (${ways})) and nil`)), "sound");
    for (const path of ["/index.html", "../main.js", `${url}icon.svg`]) {
      assert.equal(await playground.write(square(`${RED}, texture = "${path}"`)), "broken");
    }
    assert.deepEqual(requests, []);
    await expectError('error("<img src=x><b>bold</b>")', /^<img src=x><b>bold<\/b>$/);
    assert.equal(await page.locator("#problems :is(img, b), .error-note *").count(), 0);
  });

  it("says that a link is broken, and keeps what is open", async () => {
    await playground.write(square(BLUE));
    const good = linkTo(square(RED));
    const links = [
      good.slice(0, -9),
      `${good.slice(0, 40)}AAAA${good.slice(44)}`,
      "#source=%%%",
      "#source=",
      linkOf(["no", "draft"]),
      linkOf({ base: "../../etc", files: {}, params: {} }),
      linkOf({ base: null, files: { "effect.lua": "", "../index.html": "" }, params: {} }),
      linkTo(" ".repeat(20e6)),
    ];
    for (const link of links) assert.match(await playground.toastOf(() => follow(link)), /^This link is broken/);
    assert.match(await playground.toastOf(() => follow("#nothing")), /leads to no effect/);
    assert.equal(await playground.text(), square(BLUE));
    await playground.expectColor("blue");
  });

  it("says that a file is no image", async () => {
    const png = await imageOf("image/png", "#fff");
    for (const [name, bytes] of Object.entries({
      "notes.png": Buffer.from("a list"),
      "empty.jpg": [],
      "cut.png": png.slice(0, 30),
    })) {
      const message = await playground.toastOf(() => playground.drop(name, bytes));
      assert.ok(message.startsWith(`${name} cannot be used as an image: `), message);
    }
    assert.equal(await playground.text(), square(BLUE));
    await playground.expectColor("blue");
  });

  const LACKS = {
    WebGL2: ["OffscreenCanvas.prototype.getContext = () => null;", /needs a WebGL2 context/],
    "float textures": ["WebGL2RenderingContext.prototype.getExtension = () => null;", /lacks EXT_color_buffer_float/],
  };
  for (const [lack, [patch, message]] of Object.entries(LACKS)) {
    it(`says so in a browser with no ${lack}, and still edits`, async () => {
      const other = new Playground(await newPage(), url);
      await other.page.route("**/worker.js", async (route) =>
        route.fulfill({ contentType: "text/javascript", body: patch + (await (await route.fetch()).text()) }),
      );
      await other.visit();
      assert.match(await other.page.innerText("#curtain"), message);
      assert.match(await other.text(), /^-- A log fire/);
      await other.page.context().close();
    });
  }
});
