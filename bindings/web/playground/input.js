// Turns what is done on the canvas into the events of a scene's `on_mouse` and `on_key`, which also move the camera.

/** By the DOM's number, mote's. */
const BUTTONS = [1, 3, 2];

/** As bindings/viewer/orbit.lua has it. */
const ZOOM_PER_NOTCH = 0.88;

const keyName = ({ key }) => ({ " ": "space", Enter: "return" })[key] ?? key.replace(/^Arrow/, "").toLowerCase();

/** Two fingers pan and pinch, as the right button and the wheel do. */
export function listen(canvas, send) {
  const pointers = new Map();
  const mouse = (event, more) => send("mouse", { x: event.offsetX, y: event.offsetY, dx: 0, dy: 0, wheel: 0, ...more });
  const spread = () => {
    const [a, b] = pointers.values();
    return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
  };
  const buttonOf = (event) => (pointers.size > 1 || event.shiftKey ? 2 : (BUTTONS[event.button] ?? 1));

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    mouse(event, { button: buttonOf(event), down: true });
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    mouse(event, { button: buttonOf(event), down: false });
    pointers.delete(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return mouse(event, { dx: event.movementX, dy: event.movementY });
    const before = pointers.size > 1 && spread();
    pointers.set(event.pointerId, event);
    const wheel = before ? Math.log(before / spread()) / Math.log(ZOOM_PER_NOTCH) : 0;
    mouse(event, {
      dx: (event.clientX - last.clientX) / pointers.size,
      dy: (event.clientY - last.clientY) / pointers.size,
      wheel,
    });
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    mouse(event, { wheel: -event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3) });
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onkeydown = canvas.onkeyup = (event) => event.repeat || send("key", keyName(event), event.type === "keydown");
}
