-- Coins in 2D that burst out, hang, and then fly one by one to `counter`, a place in the world. Each sends the event
-- "coin" with its value as it lands. For more, `emit` from "coins" with a `position`, and any
-- `attributes = { value = 5 }`. A game that draws its own counter sets `counter_time` to 0.
local digits = require "parts.digits"
local mote = require "mote"
local smoothstep = mote.math.smoothstep

-- Steers a coin so that it is at the counter when its flight ends, however far that is and however it moves.
local function fly(p, dt, env)
  local left = p.wait + p.flight - p.age
  if left <= dt / 2 then
    p.position = env.params.counter
    p:send("coin", p.value)
    p:kill()
  elseif left < p.flight then
    local needed = (env.params.counter - p.position) / math.max(left, dt)
    p.velocity = mote.math.mix(p.velocity, needed, math.min(2 * dt / (left + dt), 1))
  end
end

-- Puts a part of the counter a number of its own widths to the right, and fades it in and out.
local function place(p, env, widths)
  p.position = env.params.counter
  digits.shift(p, env, widths)
  p.color.a = p.color.a * smoothstep(0, 0.15, p.age) * smoothstep(0, 0.3, p.lifetime - p.age)
end

return mote.effect {
  params = {
    count = 24,
    value = 5, -- of each coin
    counter = { 2.2, 2.3, 0 },
    counter_time = 2.8, -- the seconds that the counter shows for
    y_down = 0, -- 1 for mote.camera.pixels, where it also needs a `scale` of about 100
    total = 0, -- what the counter shows. Each coin adds its value
  },
  emitters = {
    {
      name = "flash",
      plane = "xy",
      bursts = { { count = 1 } },
      lifetime = 0.35,
      texture = "textures/flare.png",
      size = 4,
      size_over_life = mote.curve { { 0, 0.4 }, { 0.15, 1 }, { 1, 0 } },
      color = "#ffc850",
      blend = "add",
      intensity = 1.5,
    },
    {
      name = "glow",
      plane = "xy",
      bursts = { { count = 1 } },
      lifetime = 0.8,
      texture = "textures/glow.png",
      size = 5,
      color = "#ff9820",
      blend = "add",
      intensity_over_life = mote.curve { 2.5, 0, ease = "out" },
    },
    {
      name = "plate",
      plane = "xy",
      bursts = { { count = 1 } },
      lifetime = mote.param "counter_time",
      texture = "textures/plate.png",
      size = 1.74,
      aspect = 0.333,
      color = "#ffd890",
      look = function(p, env)
        local wider = 1 + 0.17 * math.max(digits.count(env.params.total) - 3, 0)
        place(p, env, wider / 2 - 0.1)
        p.scale.x = wider
      end,
    },
    {
      name = "total",
      plane = "xy",
      bursts = { { count = digits.MOST } },
      lifetime = mote.param "counter_time",
      texture = "textures/digits.png",
      atlas = { columns = 4, rows = 3 },
      size = 0.48,
      color = "#fff4d0",
      look = function(p, env)
        local index, count = p.id % digits.MOST, digits.count(env.params.total)
        if index >= count then p:kill() end
        p.frame = digits.at(env.params.total, index)
        place(p, env, 1.35 + 0.56 * (index + math.max(3 - count, 0) / 2))
      end,
    },
    {
      name = "coins",
      plane = "xy",
      bursts = { { count = mote.param "count" } },
      attributes = { value = mote.param "value", wait = mote.range(0.4, 1.15), flight = 0.55 },
      lifetime = 60, -- It ends sooner, at the counter.
      speed = mote.range(2.5, 7.5),
      spread = math.pi,
      velocity = mote.param("y_down", { from = { 0, 3.5, 0 }, to = { 0, -3.5, 0 } }),
      forces = {
        mote.force.drag(5),
        mote.force.gravity {
          acceleration = mote.param("y_down", { from = { 0, -3.5, 0 }, to = { 0, 3.5, 0 } }),
          space = "local",
        },
      },
      texture = "textures/coin.png",
      atlas = { columns = 4, rows = 4 },
      frame = mote.range(0, 16),
      flipbook = { fps = mote.range(22, 40) },
      angle = mote.range(-0.5, 0.5),
      size = mote.range(0.36, 0.46),
      trail = {
        length = 0.09,
        points = 8,
        width = 0.36,
        width_over_length = mote.curve { 1, 0 },
        color_over_length = mote.gradient { "#fff090", "#ffb020c0", "#ff801000" },
      },
      update = fly,
      while_alive = { emit = "twinkles", rate = 5 },
      on_death = { { emit = "ring" }, { emit = "sparks", count = 5 } },
    },
    {
      name = "icon",
      plane = "xy",
      bursts = { { count = 1 } },
      lifetime = mote.param "counter_time",
      attributes = { shown = 0, bump = 0 },
      texture = "textures/coin.png",
      atlas = { columns = 4, rows = 4 },
      size = 0.72,
      update = function(p, dt, env)
        p.bump = p.age > 0.1 and p.shown ~= env.params.total and 1 or p.bump * math.exp(-14 * dt)
        p.shown = env.params.total
      end,
      look = function(p, env)
        place(p, env, 0)
        p.size = p.size * (1 + 0.25 * p.bump)
      end,
    },
    {
      name = "twinkles",
      plane = "xy",
      lifetime = mote.range(0.25, 0.55),
      shape = mote.shape.disc { radius = 0.2 },
      texture = "textures/flare.png",
      size = mote.range(0.2, 0.55),
      size_over_life = mote.curve { { 0, 0 }, { 0.25, 1 }, { 1, 0 } },
      color = "#ffe8a0",
      blend = "add",
      intensity = 3,
    },
    {
      name = "ring",
      plane = "xy",
      lifetime = 0.3,
      texture = "textures/ring.png",
      size = 1.4,
      size_over_life = mote.curve { 0.5, 1, ease = "out" },
      color_over_life = mote.gradient { "#ffe09070", "#ffa02000" },
      blend = "add",
    },
    {
      name = "sparks",
      plane = "xy",
      lifetime = mote.range(0.2, 0.45),
      shape = mote.shape.ring { inner = 0.3, outer = 0.35 },
      direction = "outward",
      speed = mote.range(1.5, 4),
      forces = { mote.force.drag(6) },
      stretch = 0.04,
      size = 0.045,
      size_over_life = mote.curve { 1, 0 },
      color = "#ffd060",
      blend = "add",
      intensity = 4,
    },
  },
  on_event = function(fx, name, e)
    if name == "coin" then fx:set("total", fx:get "total" + e.value) end
  end,
}
