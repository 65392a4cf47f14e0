// A scene of three.js with mote's particles in it. Both draw into the same canvas and share its depth buffer, so the
// stones hide the fire, and the sparks bounce off whatever three.js has drawn.
import { createWorld } from "mote-particles";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const canvas = document.querySelector("canvas");
const note = document.querySelector("p");
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
const camera = new THREE.PerspectiveCamera(45, 1, 0.1, 100);
camera.position.set(0, 1.7, 4.4);
const controls = new OrbitControls(camera, canvas);
controls.target.set(0, 0.6, 0);

export const scene = new THREE.Scene();
scene.background = new THREE.Color("#0b0d14");
const firelight = new THREE.PointLight("#ff9a50", 4);
firelight.position.y = 0.7;
scene.add(firelight, new THREE.HemisphereLight("#8098d8", "#201818", 0.7));

const stone = new THREE.MeshStandardMaterial({ color: "#8a8c94" });
scene.add(new THREE.Mesh(new THREE.CylinderGeometry(2.6, 2.6, 0.2, 64).translate(0, -0.1, 0), stone));
for (let index = 0; index < 7; index++) {
  const pillar = new THREE.Mesh(new THREE.BoxGeometry(0.3, 1.1, 0.22), stone);
  pillar.position.setFromCylindricalCoords(1.6, 0.12 + (index * 2 * Math.PI) / 7, 0.55);
  pillar.lookAt(0, 0.55, 0);
  scene.add(pillar);
}
const orb = new THREE.Mesh(new THREE.SphereGeometry(0.06), new THREE.MeshBasicMaterial({ color: "#d8f0ff" }));
scene.add(orb);

function resize() {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}

async function makeEffects() {
  const world = await createWorld(renderer.getContext());
  await Promise.all([world.load("mote:campfire"), world.load("wand.lua")]);
  const node = world.node();
  world.spawn("mote:campfire", { params: { heat: 1.6 } });
  world.spawn("wand.lua", { node, params: { color: new THREE.Color("#58b8ff") } });
  return { world, node };
}

let effects;
let last = performance.now();

async function start() {
  try {
    effects = await makeEffects();
    note.textContent = "Drag to look around.";
  } catch (error) {
    note.textContent = error.message;
  }
}

renderer.setAnimationLoop((now) => {
  orb.position.setFromCylindricalCoords(1.6, now / 1500, 1.6);
  controls.update();
  renderer.render(scene, camera);
  if (effects && !renderer.getContext().isContextLost()) {
    effects.node.setPosition(orb.position);
    effects.world.update(Math.max(now - last, 0) / 1000);
    effects.world.draw(camera);
  }
  last = now;
});

canvas.addEventListener("webglcontextlost", () => {
  effects?.world.dispose();
  effects = undefined;
});
canvas.addEventListener("webglcontextrestored", start);
addEventListener("resize", resize);
resize();
start();
