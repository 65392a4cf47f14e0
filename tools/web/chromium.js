import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** Starts headless Chromium, with WebGL2 in software. It is the one in $CHROMIUM, or else the one on the PATH. */
export function launchChromium(...flags) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic", ...flags] });
}
