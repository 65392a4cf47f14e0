// usage: node tools/web/build.js FOLDER
// From Emscripten's output in FOLDER/wasm, makes the npm package in FOLDER/package and the playground in FOLDER/site.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import * as esbuild from "esbuild";

const root = path.resolve(import.meta.dirname, "../..");
const [wasm, generated, npm, site] = ["wasm", "generated", "package", "site"].map((name) =>
  path.resolve(process.argv[2], name),
);
process.chdir(root);

const lua = (script) => execFileSync("lua5.4", [script], { encoding: "utf8" });
const copy = (from, to) => fs.cpSync(from, to, { recursive: true });

/** Each URL is written out, so that a user's bundler sees which files to take along. */
function generate(gallery) {
  const files = fs.readdirSync("scripts/effects", { recursive: true }).filter((name) => path.extname(name));
  const url = (name) => `new URL(${JSON.stringify(`./${name}`)}, import.meta.url)`;
  const stock = files.sort().map((name) => `[${JSON.stringify(name)}, ${url(`effects/${name}`)}]`);
  fs.writeFileSync(`${generated}/stock.js`, `export default new Map([${stock.join(",\n")}]);\n`);
  const bytes = fs.statSync(`${wasm}/emscripten.wasm`).size;
  fs.writeFileSync(`${generated}/wasm.js`, `export default { url: ${url("mote.wasm")}, bytes: ${bytes} };\n`);
  fs.writeFileSync(`${generated}/gallery.js`, `export default ${JSON.stringify(gallery)};\n`);
  copy(`${wasm}/emscripten.js`, `${generated}/emscripten.js`);
}

function bundle(outdir, entryPoints) {
  copy(`${wasm}/emscripten.wasm`, `${outdir}/mote.wasm`);
  copy(`${wasm}/mote-notices`, `${outdir}/notices`);
  copy("scripts/effects", `${outdir}/effects`);
  const settings = { bundle: true, minify: true, format: "esm", target: "es2022", logLevel: "warning", metafile: true };
  return esbuild.build({
    ...settings,
    entryPoints,
    outdir,
    alias: { "#generated": generated },
    loader: { ".lua": "text" },
  });
}

async function makePackage() {
  await bundle(npm, { mote: "bindings/web/module/index.js" });
  const [, version] = fs.readFileSync("CMakeLists.txt", "utf8").match(/project\(mote VERSION (\S+)/);
  const manifest = JSON.parse(fs.readFileSync("bindings/web/module/manifest.json"));
  fs.writeFileSync(`${npm}/package.json`, `${JSON.stringify({ ...manifest, version }, null, 2)}\n`);
  fs.writeFileSync(`${npm}/mote.d.ts`, lua("tools/web/types.lua"));
  copy("bindings/web/module/README.md", `${npm}/README.md`);
}

function addNotices({ metafile }) {
  const packages = Object.keys(metafile.inputs).flatMap(
    (file) => file.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? [],
  );
  for (const name of new Set(packages)) {
    const licence = fs.readdirSync(`node_modules/${name}`).find((file) => /^licen[cs]e/i.test(file));
    copy(`node_modules/${name}/${licence}`, `${site}/notices/${name.replace("@", "").replace("/", "-")}.txt`);
  }
}

async function makeSite(gallery) {
  const from = "bindings/web/playground";
  addNotices(
    await bundle(site, { main: `${from}/main.js`, worker: `${from}/worker/main.js`, style: `${from}/style.css` }),
  );
  for (const name of ["index.html", "icon.svg"]) copy(`${from}/${name}`, `${site}/${name}`);
  fs.mkdirSync(`${site}/pictures`);
  for (const { name } of gallery) {
    const picture = `docs/images/gallery/${name}.png`;
    execFileSync("cwebp", [
      "-quiet",
      "-q",
      "70",
      "-resize",
      "280",
      "210",
      picture,
      "-o",
      `${site}/pictures/${name}.webp`,
    ]);
  }
}

/** The example's import map leads to these. */
function addExample() {
  copy("bindings/examples/three", `${site}/three`);
  copy(npm, `${site}/three/node_modules/mote-particles`);
  for (const name of [
    "build/three.module.js",
    "build/three.core.js",
    "examples/jsm/controls/OrbitControls.js",
    "LICENSE",
  ]) {
    copy(`node_modules/three/${name}`, `${site}/three/node_modules/three/${name}`);
  }
}

for (const folder of [generated, npm, site]) {
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
}
const gallery = JSON.parse(lua("tools/web/gallery.lua"));
generate(gallery);
await makePackage();
await makeSite(gallery);
addExample();
