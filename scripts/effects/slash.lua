-- One cut of a sword, about three metres across, that throws sparks from its tip. The effect turns itself about its
-- origin, so put it on a node at the fighter's shoulder, and aim that.
local mote = require "mote"

local SWING, SWEEP, REACH = 0.26, 4.6, 1.6 -- seconds, radians, and metres to the tip
local TILT = mote.rotation({ 0, 0, 1 }, 0.35) * mote.rotation({ 1, 0, 0 }, 0.4)
local FADE = mote.gradient { { 0.7, "#ffffff" }, { 1, "#ffffff00" } }

local function swing(fx, time)
  local done = mote.math.smoothstep(0, SWING, time)
  fx:set_rotation(TILT * mote.rotation({ 0, 1, 0 }, SWEEP * (done - 0.62)))
end

-- The blade lies along +Z, and each ribbon spans the last `size` metres of it.
local function wake(emitter)
  emitter.rate, emitter.duration, emitter.offset = 400, SWING, { 0, 0, REACH - emitter.size / 2 }
  emitter.texture, emitter.ribbon = "textures/slash.png", { axis = { 0, 0, 1 } }
  emitter.lifetime, emitter.color_over_life = 0.3, FADE
  emitter.erode = {
    texture = "textures/noise.png",
    scale = { 1, 1.5 * emitter.size }, -- the same streaks in all three ribbons
    amount = mote.curve { { 0.1, 0 }, { 1, 1 } },
    softness = 0.08,
    edge_color = mote.param "edge",
    edge_width = 0.05,
    edge_intensity = 3,
  }
  return emitter
end

return mote.effect {
  params = { color = "#2878ff", edge = "#90e0ff", sparks = 1 },
  emitters = {
    -- Paint under the light keeps the cut readable against a bright sky.
    wake { name = "body", size = 1.3, color = mote.param "color", intensity = 0.5 },
    wake { name = "glow", size = 1, color = mote.param "color", intensity = 3, blend = "add" },
    wake { name = "edge", size = 0.3, color = mote.param "edge", intensity = 7, blend = "add" },
    {
      name = "sparks",
      rate = mote.param("sparks", { from = 0, to = 600 }),
      duration = SWING,
      lifetime = mote.range(0.2, 0.9),
      offset = mote.range({ 0, 0, REACH - 0.2 }, { 0, 0, REACH }),
      direction = { 1, 0, 0.3 },
      speed = mote.range(2, 9),
      spread = 0.35,
      forces = { mote.force.gravity { 0, -4, 0 }, mote.force.drag(3) },
      size = mote.range(0.008, 0.018),
      stretch = 0.04,
      blend = "add",
      intensity = 10,
      color_over_life = mote.gradient { "#fff0d0", "#ffa040", "#ff501000" },
    },
    {
      name = "glint",
      bursts = { { count = 1 } },
      lifetime = SWING * 1.3,
      space = "local",
      offset = { 0, 0, REACH },
      texture = "textures/flare.png",
      spin = 2,
      size = 1.3,
      size_over_life = mote.curve { 0.2, 1, 1, 0 },
      blend = "add",
      color = mote.param "edge",
      intensity = 5,
    },
  },
  on_start = function(fx)
    swing(fx, 0)
  end,
  on_update = function(fx, dt)
    swing(fx, fx:time() + dt)
  end,
}
