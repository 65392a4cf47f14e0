// The npm package, as a fresh project installs it from its tarball.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, it } from "node:test";
import { BUILD, eventually, openBrowser } from "./support/browser.js";

const project = fs.mkdtempSync(path.join(os.tmpdir(), "mote-project-"));
after(() => fs.rmSync(project, { recursive: true }));
const npm = (...words) => execFileSync("npm", [...words, "--silent"], { cwd: project, encoding: "utf8" }).trim();
fs.cpSync("spec/web/project", project, { recursive: true });
fs.cpSync("bindings/examples/three", `${project}/three`, { recursive: true });
fs.writeFileSync(`${project}/package.json`, '{ "type": "module" }');
npm("install", "--offline", "--no-audit", `./${npm("pack", `${BUILD}/package`)}`);
for (const name of ["three", "@types"])
  fs.symlinkSync(path.resolve("node_modules", name), `${project}/node_modules/${name}`);
fs.symlinkSync("../node_modules", `${project}/three/node_modules`);

const { url, newPage, expectComplaint } = await openBrowser(project);
const page = await newPage();
await page.goto(url);
const host = await page.evaluateHandle(() => window.host);
const inPage = (action) => page.evaluate(action, host);

const [BLACK, RED, GREEN, BLUE] = [
  [0, 0, 0],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];

it("has types that pass a right use, and fail a wrong one", () => {
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--types", "three"];
  const { stdout, status } = spawnSync(path.resolve("node_modules/.bin/tsc"), [...options, "usage.ts"], {
    cwd: project,
    encoding: "utf8",
  });
  assert.deepEqual([stdout, status], ["", 0]);
});

it("has a type for each of a world's and an instance's members, and for no other", async () => {
  const members = await inPage(async ({ createWorld, gl, square }) => {
    // This one lives on, and so do the context's shaders.
    const world = await createWorld(gl, { files: { "a.lua": square("") } });
    const membersOf = (object) =>
      Object.getOwnPropertyNames(Object.getPrototypeOf(object)).filter((name) => name !== "constructor");
    return { World: membersOf(world), Instance: membersOf(world.spawn("a.lua")) };
  });
  const types = fs.readFileSync(`${project}/node_modules/mote-particles/mote.d.ts`, "utf8");
  for (const [name, actual] of Object.entries(members)) {
    const declared = types
      .match(new RegExp(`interface ${name} \\{[^]*?\\n\\}`, "g"))
      .join()
      .match(/(?<=\n {2}(readonly )?)\w+(?=[(<:])/g);
    assert.deepEqual(actual.sort(), declared.sort());
  }
});

it("plays an effect from a string, with a node, params and a reload", async () => {
  const seen = await inPage(async ({ createWorld, gl, square, show, pixel }) => {
    const world = await createWorld(gl, {
      files: { "a.lua": square('space = "local", color = mote.param "main_color"') },
    });
    const node = world.node({ name: "hand", position: { x: 0.5, y: 0, z: 0 } });
    const fx = world.spawn("a.lua", { node, onNodeEnd: "stop", params: { main_color: "#00ff00" } });
    const look = () => {
      show(gl, world);
      return [pixel(gl, -0.5), pixel(gl, 0.5)];
    };
    const pictures = [look()];
    fx.set("main_color", [1, 0, 0]);
    node.teleport(new Float32Array([-0.5, 0, 0]));
    pictures.push(look());
    world.setFile("a.lua", square('space = "local", color = "#0000ff"'));
    const reloaded = world.reload();
    pictures.push(look());
    const facts = { reloaded, position: fx.position(), isSame: world.find("hand") === node && fx.world === world };
    const { backend } = world.device();
    const { visibleInstances } = world.stats();
    world.dispose();
    return { pictures, ...facts, backend, visibleInstances };
  });
  assert.deepEqual(seen, {
    pictures: [
      [BLACK, GREEN],
      [RED, BLACK],
      [BLUE, BLACK],
    ],
    reloaded: 1,
    position: { x: -0.5, y: 0, z: 0 },
    isSame: true,
    backend: "fragment",
    visibleInstances: 1,
  });
});

it("fetches an effect with all that it needs, and so does a hook", async () => {
  const seen = await inPage(async ({ createWorld, gl, square, show, pixel, nextFrame }) => {
    const world = await createWorld(gl);
    const source = new URL("effects/glow.lua", location.href);
    await world.load(source);
    world.spawn(source);
    show(gl, world);
    const loaded = pixel(gl);
    world.dispose();

    const later = await createWorld(gl, { baseUrl: "effects/" });
    later.setFile("a.lua", square("offset = { 9, 0, 0 }", 'on_start = function(fx) fx.world:spawn("glow.lua") end'));
    later.spawn("a.lua");
    while (later.instances().length < 2) await nextFrame();
    const errors = later.errors();
    later.dispose();
    return { loaded, errors };
  });
  assert.ok(seen.loaded[1] > 100 && seen.loaded[0] === 0, String(seen.loaded));
  assert.deepEqual(seen.errors, []);
});

it("throws errors with their file and line, and plays on after a bad reload", async () => {
  const seen = await inPage(async ({ createWorld, gl, square, show, pixel, thrown }) => {
    const reported = [];
    const files = { "a.lua": square('color = "#ff0000"'), "bad.lua": square("lifetme = 1") };
    const world = await createWorld(gl, { files, onError: (error) => reported.push(error.message) });
    const fx = world.spawn("a.lua");
    const errors = {
      bad: await thrown(() => world.load("bad.lua")),
      absent: await thrown(() => world.load("absent.lua")),
      elsewhere: await thrown(() => world.load("https://example.invalid/a.lua")),
      param: await thrown(() => fx.set("main_colour", 1)),
      force: await thrown(() => world.addForce({ kind: "dragg" })),
      context: await thrown(() => createWorld(null)),
    };
    world.setFile("a.lua", "\nreturn }");
    world.reload();
    show(gl, world);
    const color = pixel(gl);
    world.dispose();
    world.dispose();
    return { ...errors, reported, color, disposed: await thrown(() => world.update(0)) };
  });
  const { isMotes, file, line, reason } = seen.bad;
  assert.deepEqual({ isMotes, file, line }, { isMotes: true, file: "bad.lua", line: 4 });
  assert.match(reason, /did you mean "lifetime"/);
  assert.match(seen.absent.message, /^absent.lua: cannot be read/);
  expectComplaint(/404/);
  assert.match(seen.elsewhere.message, /another site/);
  assert.match(seen.param.message, /did you mean "main_color"/);
  assert.match(seen.force.message, /did you mean "drag"/);
  assert.equal(seen.context.code, "unsupported");
  assert.deepEqual(seen.reported, ["a.lua:2: unexpected symbol near '}'"]);
  assert.deepEqual(seen.color, RED);
  assert.match(seen.disposed.message, /destroyed/);
});

it("gives a listener the events of particles, and lets it call back", async () => {
  const seen = await inPage(async ({ createWorld, gl, nextFrame }) => {
    const text = `local mote = require "mote"
      return mote.effect { emitters = { { bursts = { { count = 1 } }, lifetime = 0.1, on_death = { event = "gone" } } } }`;
    const world = await createWorld(gl, { files: { "a.lua": text } });
    const fx = world.spawn("a.lua", { position: [1, 2, 3] });
    let heard;
    world.on("gone", (event) => {
      heard = {
        name: event.name,
        position: world.node({ position: event.position }).worldPosition(),
        isOwn: event.fx === fx,
      };
    });
    for (let frame = 0; frame < 20 && !heard; frame++) {
      world.update(0.05);
      await nextFrame();
    }
    world.dispose();
    return heard;
  });
  assert.deepEqual(seen, { name: "gone", position: { x: 1, y: 2, z: 3 }, isOwn: true });
});

it("restores a snapshot, loads a mod, and draws with a texture of the page's", async () => {
  const seen = await inPage(async ({ createWorld, gl, square, show, pixel }) => {
    const mod = `return require("mote").mod { name = "green", on_load = function(mod)
      mod:patch("base:a", function(def) def.emitters[1].color = "#00ff00" end) end }`;
    const world = await createWorld(gl, {
      files: { "base/a.lua": square('texture = "host:skin"'), "mods/green/mod.lua": mod },
    });
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array([0, 255, 255, 255]));
    world.setTexture("skin", texture);
    world.mount("base", "base");
    world.spawn("base:a");
    const look = () => {
      show(gl, world);
      return pixel(gl);
    };
    const pictures = [look()];
    const snapshot = world.save();
    world.clear();
    pictures.push(look());
    world.restore(snapshot);
    world.loadMods("mods");
    pictures.push(look());
    world.dispose();
    return pictures;
  });
  assert.deepEqual(seen, [[0, 255, 255], BLACK, GREEN]);
});

it("keeps two worlds apart, in one context and in two, and hides them behind the page's depth", async () => {
  const seen = await inPage(async ({ createWorld, gl, newContext, square, show, pixel }) => {
    const contexts = [gl, gl, newContext({ antialias: true, alpha: false })];
    const make = (color, index) =>
      createWorld(contexts[index], { files: { "a.lua": square(`color = "${color}", depth_fade = 0.01`) } });
    const worlds = await Promise.all(["#ff0000", "#00ff00", "#0000ff"].map(make));
    for (const world of worlds) world.spawn("a.lua");
    const look = (depth) =>
      worlds.map((world, index) => {
        show(contexts[index], world, depth);
        return pixel(contexts[index]);
      });
    const pictures = [look(0.6), look(0.4)];
    for (const world of worlds) world.dispose();
    return pictures;
  });
  assert.deepEqual(seen, [
    [RED, GREEN, BLUE],
    [BLACK, BLACK, BLACK],
  ]);
});

it("leaves the context's state as it found it, and draws the same whatever that is", async () => {
  const seen = await inPage(async ({ createWorld, newContext, camera, square, pixel }) => {
    const { disturb, stateOf } = await import("./state.js");
    const gl = newContext({ antialias: false });
    disturb(gl);
    const states = [stateOf(gl)];
    const world = await createWorld(gl, {
      files: { "a.lua": square('color = "#00ff00", depth_fade = 0.01, texture = "mote:textures/glow.png"') },
    });
    await world.load("a.lua");
    states.push(stateOf(gl));
    const fx = world.spawn("a.lua");
    world.update(0.1);
    const count = fx.emitter("square").count();
    world.draw(camera, { framebuffer: null, viewport: [0, 0, 32, 32] });
    states.push(stateOf(gl));
    world.dispose();
    states.push(stateOf(gl));
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    return { states, count, color: pixel(gl), error: gl.getError() };
  });
  for (const state of seen.states) assert.deepEqual(state, seen.states[0]);
  assert.deepEqual([seen.count, seen.error], [1, 0]);
  assert.ok(seen.color[1] > 100 && seen.color[0] === 0, String(seen.color));
});

it("loads and plays on the paths that it takes on a real GPU", async () => {
  const seen = await inPage(async ({ createWorld, newContext, square, show, pixel }) => {
    const gl = newContext({ antialias: false });
    const ask = gl.getParameter.bind(gl);
    gl.getParameter = (name) => (name === gl.RENDERER ? "a GPU" : ask(name));
    const world = await createWorld(gl, { files: { "a.lua": square('color = "#0000ff"') } });
    await world.load("a.lua");
    world.spawn("a.lua");
    show(gl, world);
    const { software } = world.device();
    world.dispose();
    return { software, color: pixel(gl) };
  });
  assert.deepEqual(seen, { software: false, color: BLUE });
});

it("says that its context is lost, and plays again in the restored one", async () => {
  const seen = await inPage(async ({ createWorld, gl, square, show, pixel, thrown }) => {
    const files = { "a.lua": square('color = "#0000ff"') };
    const heard = (name) =>
      new Promise((resolve) => gl.canvas.addEventListener(name, (event) => resolve(event.preventDefault())));
    const lost = await createWorld(gl, { files });
    const fx = lost.spawn("a.lua");
    const loser = gl.getExtension("WEBGL_lose_context");
    loser.loseContext();
    const codes = [
      await thrown(() => lost.update(0.1)),
      await thrown(() => fx.stop()),
      await thrown(() => createWorld(gl)),
    ];
    await heard("webglcontextlost");
    lost.dispose();
    setTimeout(() => loser.restoreContext());
    await heard("webglcontextrestored");
    const world = await createWorld(gl, { files });
    world.spawn("a.lua");
    show(gl, world);
    return { codes: codes.map(({ code }) => code), color: pixel(gl) };
  });
  assert.deepEqual(seen, { codes: ["context-lost", "context-lost", "context-lost"], color: BLUE });
});

it("plays the three.js example, whose scene hides the fire", async () => {
  await page.setViewportSize({ width: 240, height: 160 });
  await page.goto(`${url}three/`);
  await page.waitForSelector('p:not(:text("Loading"))');
  assert.equal(await page.innerText("p"), "Drag to look around.");

  /** How many pixels have any red, with a blue wall at this z. The fire is at 0, and the camera at 4.4. */
  const countBefore = (z) =>
    page.evaluate(async (z) => {
      const [THREE, { scene }] = await Promise.all([import("three"), import("./main.js")]);
      scene.clear();
      scene.add(
        new THREE.Mesh(
          new THREE.PlaneGeometry(99, 99).translate(0, 0, z),
          new THREE.MeshBasicMaterial({ color: "blue" }),
        ),
      );
      await new Promise(requestAnimationFrame);
      const context = new OffscreenCanvas(240, 160).getContext("2d");
      context.drawImage(document.querySelector("canvas"), 0, 0);
      return context.getImageData(0, 0, 240, 160).data.filter((byte, index) => index % 4 === 0 && byte > 0).length;
    }, z);
  await eventually(async () => assert.ok((await countBefore(-3)) > 300));
  assert.equal(await countBefore(3), 0);
});
