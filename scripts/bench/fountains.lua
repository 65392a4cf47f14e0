--- The cases that other engines are measured on too: fountains of additive squares, at 1280x720 in RGBA8.
local measure = require("scripts.bench.measure")
local mote = require("mote")

local fountains = {}

local WIDTH, HEIGHT, METERS_HIGH, LIFETIME = 1280, 720, 10, 2
local METERS_WIDE = METERS_HIGH * WIDTH / HEIGHT

---@param alive number
---@param pixels number
---@param changes? table fields of its emitter
---@return mote.Effect
function fountains.effect(alive, pixels, changes)
  local emitter = {
    rate = alive / LIFETIME,
    lifetime = LIFETIME,
    plane = "xy",
    spread = math.rad(25),
    speed = mote.range(8, 12),
    forces = { mote.force.gravity { 0, -9.8, 0 } },
    sprite = "square",
    size = pixels,
    size_unit = "pixels",
    color_over_life = mote.gradient { { 1, 0.5, 0.1, 1 }, { 1, 0.5, 0.1, 0 } },
    blend = "add",
  }
  for name, value in pairs(changes or {}) do
    emitter[name] = value
  end
  return mote.effect { emitters = { emitter } }
end

---@param options? table for the world
---@return mote.BenchStage
function fountains.stage(options)
  local middle = METERS_HIGH / 2
  return {
    world = mote.world(options),
    camera = mote.camera { position = { 0, middle, 5 }, target = { 0, middle, 0 }, height = METERS_HIGH },
    target = mote.target { width = WIDTH, height = HEIGHT, format = "rgba8" },
  }
end

--- Spawns an effect at the centre of each cell of a grid over the picture.
---@param world mote.World
---@param effect mote.Effect|fun(): mote.Effect
---@param columns integer
---@param rows integer
function fountains.grid(world, effect, columns, rows)
  for row = 0.5, rows do
    for column = 0.5, columns do
      world:spawn(
        type(effect) == "function" and effect() or effect --[[@as mote.Effect]],
        { position = { (column / columns - 0.5) * METERS_WIDE, row / rows * METERS_HIGH, 0 } }
      )
    end
  end
end

--- A case of one fountain.
---@param alive number
---@param pixels number
---@param options? table for the world
function fountains.single(alive, pixels, options)
  return function(name, settings)
    local stage = fountains.stage(options)
    stage.world:spawn(fountains.effect(alive, pixels), { position = { 0, 0.5, 0 } })
    return measure.steady(name, stage, settings)
  end
end

function fountains.swarm(name, settings)
  local stage = fountains.stage()
  fountains.grid(stage.world, fountains.effect(100, 2), 40, 25)
  return measure.steady(name, stage, settings)
end

--- The same fountain as splats and as quads, at each size. `splat_limit` belongs where quads start to win.
function fountains.splat_limit(_, settings)
  local results = {}
  for _, pixels in ipairs { 2, 4, 8, 16, 32, 64, 128, 256 } do
    local alive = math.min((settings.software and 5e6 or 1e8) // pixels ^ 2, settings.software and 1e5 or 1e6)
    local few = setmetatable({ frames = settings.frames or (settings.software and 5 or 30) }, { __index = settings })
    results[#results + 1] = fountains.single(alive, pixels, { splat_limit = 256 })(("splats-%dpx"):format(pixels), few)
    results[#results + 1] = fountains.single(alive, pixels, { splat_limit = 0 })(("quads-%dpx"):format(pixels), few)
  end
  return table.unpack(results)
end

return fountains
