// It must pass TypeScript's strict checks, and each marked line must fail them.
import { createWorld, type Instance, MoteError } from "mote-particles";
import * as THREE from "three";

const renderer = new THREE.WebGLRenderer();
const world = await createWorld(renderer.getContext(), { maxParticles: 1e5, onError: (error) => error.line.toFixed() });
await world.load(new URL("fire.lua", import.meta.url));
const node = world.node({ position: new THREE.Vector3() });
node.setRotation(new THREE.Quaternion());
new THREE.Vector3().copy(node.worldPosition());
const fire: Instance = world.spawn("fire.lua", {
  node,
  onNodeEnd: "stop",
  params: { color: new THREE.Color(), heat: 2 },
});
fire.emitter("sparks").emit(10, { velocity: [0, 1, 0] });
fire.on("hit", (event) => event.fx.setPosition(event.position)).cancel();
world.addForce({ kind: "drag", amount: 1 }).destroy();
world.light({ kind: "ambient", groundColor: "#202020" });
world.update(1 / 60);
world.draw(new THREE.PerspectiveCamera(), { resolution: 0.5, framebuffer: null });
world.draw({ view: new THREE.Matrix4(), projection: new Float32Array(16) });
world.restore(world.save());
world.stats().gpuBytes.toFixed();
world.errors().every((error) => error instanceof MoteError && error.code === "failed");

// @ts-expect-error
world.update("soon");
// @ts-expect-error
world.spawn("fire.lua", { on_node_end: "stop" });
// @ts-expect-error
fire.attach(fire);
// @ts-expect-error
world.light({ color: "#ffffff" });
// @ts-expect-error
world.capture();

world.dispose();
