// Works the playground as a user does.
import assert from "node:assert/strict";
import { eventually } from "./browser.js";

/** One large square, of one colour, that never dies. `more` is put on line 5. */
export const square = (color, more = "") => `local mote = require "mote"
return mote.effect {
  params = { size = 0.5, tint = "#ffffff" },
  emitters = { { bursts = { { count = 1 } }, lifetime = math.huge, sprite = "square", size = mote.param "size", color = ${color} } },
  ${more}
}
`;

export class Playground {
  constructor(page, url) {
    this.page = page;
    this.url = url;
  }

  /** Waits until the text has been tried, and gives `"sound"` or `"broken"`. */
  async settle() {
    await this.page.waitForSelector('#code:is([data-state="sound"], [data-state="broken"])', { state: "attached" });
    return this.page.getAttribute("#code", "data-state");
  }

  async expectSound() {
    assert.equal(await this.settle(), "sound", await this.page.innerText("#stage"));
  }

  /** Opens an effect of the gallery by its card. */
  async choose(name) {
    await this.page.click(`#gallery a[href="#${name}"]`);
    await this.page.waitForSelector(`#tabs button:first-child:text-is("${name}.lua")`);
    return this.settle();
  }

  async visit(hash = "") {
    await this.page.goto("about:blank");
    await this.page.goto(this.url + hash);
    return this.settle();
  }

  async refresh() {
    await this.page.reload();
    return this.settle();
  }

  /** CodeMirror keeps only the lines in view in the page, so this copies the text as Ctrl+A and Ctrl+C do. */
  async text() {
    await this.page.focus(".cm-content");
    await this.page.keyboard.press("Control+a");
    return this.page.evaluate(() => {
      const clipboardData = new DataTransfer();
      document.activeElement.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true }));
      return clipboardData.getData("text/plain");
    });
  }

  /** Pastes over all of the text. */
  async paste(text) {
    await this.page.focus(".cm-content");
    await this.page.keyboard.press("Control+a");
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async write(text) {
    await this.paste(text);
    return this.settle();
  }

  /** The number of the marked line, and the message under it. */
  async markedError() {
    await this.page.click("#problems button");
    await this.page.waitForSelector(".cm-activeLine.error-line");
    const line = Number(await this.page.innerText(".cm-lineNumbers .cm-activeLineGutter"));
    return { line, message: await this.page.innerText(".error-note") };
  }

  async share() {
    await this.page.click("#share");
    await this.page.waitForSelector("#sharing[open]");
    const link = await this.page.inputValue("#link");
    await this.page.keyboard.press("Escape");
    return link;
  }

  /** Gives the message that `action` brings up. */
  async toastOf(action) {
    await this.page.evaluate(() => document.getElementById("toasts").replaceChildren());
    await action();
    return this.page.innerText("#toasts div");
  }

  drop(name, bytes) {
    return this.page.evaluate(
      ([name, bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [name, [...bytes]],
    );
  }

  /** The share of the picture's pixels in which each primary colour is by far the strongest. */
  colors() {
    return this.page.evaluate(() => {
      const canvas = document.querySelector("canvas");
      const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      context.drawImage(canvas, 0, 0);
      const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
      const shares = { red: 0, green: 0, blue: 0 };
      for (let at = 0; at < data.length; at += 4) {
        for (const [channel, name] of ["red", "green", "blue"].entries()) {
          const others = Math.max(data[at + ((channel + 1) % 3)], data[at + ((channel + 2) % 3)]);
          if (data[at + channel] > 1.5 * others + 24) shares[name] += 4 / data.length;
        }
      }
      return shares;
    });
  }

  /** Waits for a picture that has this colour, and gives its share. */
  expectColor(name, least = 0.005) {
    return eventually(async () => {
      const shares = await this.colors();
      assert.ok(shares[name] > least, `too little is ${name}: ${JSON.stringify(shares)}`);
      return shares[name];
    });
  }

  async particles() {
    return Number.parseInt((await this.page.innerText("#stats")).replaceAll(",", ""), 10);
  }

  get worker() {
    return this.page.workers().at(-1);
  }

  /** From now on, the worker's frames move time only as `pass` says. */
  holdTime() {
    return this.worker.evaluate(() => {
      const request = self.requestAnimationFrame;
      let now = performance.now() + 1000;
      self.millisecondsLeft = 0;
      self.requestAnimationFrame = (frame) => request(() => frame(now));
      const { flush } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.flush = function () {
        const step = Math.min(self.millisecondsLeft, 100);
        self.millisecondsLeft -= step;
        now += step;
        self.stillFrames = step > 0 ? 0 : self.stillFrames + 1;
        flush.call(this);
      };
    });
  }

  async pass(seconds) {
    await this.worker.evaluate((milliseconds) => {
      self.millisecondsLeft = milliseconds;
      self.stillFrames = 0;
    }, 1000 * seconds);
    await eventually(async () => assert.ok(await this.worker.evaluate(() => self.stillFrames > 3)));
  }
}
