--- What a game would put around an effect, or ask of it, before its picture is taken.
local mote = require "mote"

local stages = {}

--- The numbers of a fight, at different ages.
---@param world mote.World
---@param fx mote.Instance
function stages.fight(world, fx)
  fx:stop()
  local function hit(emitter, amount, position, color)
    fx:emitter(emitter):emit(1, { position = position, color = color, attributes = { amount = amount } })
    world:advance(0.1)
  end
  hit("hits", 86, { -1.6, 0.3, 0 })
  hit("heals", 340, { -1.4, -1.6, 0 })
  world:advance(0.15)
  hit("hits", 512, { 1.5, 0.55, 0 }, "#90d8ff")
  hit("criticals", 9274, { 0, -0.4, 0 })
  hit("hits", 1250, { 1.2, -1.6, 0 })
end

--- A floor in the sun.
---@param world mote.World
---@param color string
function stages.sunlit(world, color)
  world:prop { shape = "plane", size = 1000, color = color }
  world:light { kind = "ambient", color = "#b0c4e8", ground_color = "#807468", intensity = 0.6 }
  world:light { kind = "directional", direction = { -1, -1.2, -0.6 }, color = "#fff0d8", intensity = 1.5, shadows = true }
end

--- A dim floor, for an effect to light.
---@param world mote.World
function stages.night(world)
  world:prop { shape = "plane", size = 1000, color = "#484848" }
  world:light { kind = "ambient", color = "#90a8e0", intensity = 0.3 }
end

--- A snowy clearing at dusk, in rows of pines that pale with distance.
---@param world mote.World
function stages.clearing(world)
  world:prop { shape = "plane", size = 60, color = "#e0e8ff" }
  world:light { kind = "ambient", color = "#6888d8", intensity = 0.5 }
  world:prop { shape = "box", size = { 0.07, 2.3, 0.07 }, position = { 1.3, 1.15, -1 }, color = "#181c28" }
  world:prop { shape = "box", size = { 0.34, 0.05, 0.34 }, position = { 1.3, 2.62, -1 }, color = "#181c28" }
  world:light { kind = "point", position = { 1.3, 2.45, -1 }, color = "#ffb860", intensity = 5, range = 9 }
  local function still(emitter)
    emitter.bursts, emitter.lifetime, emitter.layer = emitter.bursts or { { count = 1 } }, math.huge, -1
    return emitter
  end
  local function pines(count, z, color)
    return still {
      bursts = { { count = count } },
      shape = mote.shape.plane { size = { 12 - 1.3 * z, 3 } },
      offset = { 0, 0, z },
      texture = "../../scenes/blizzard/art/pine.png",
      align = "vertical",
      pivot = { 0, -0.47 },
      size = mote.range(1.6, 3.2),
      aspect = 2,
      color = color,
    }
  end
  local glow = "../../effects/textures/glow.png"
  world:spawn(mote.effect {
    emitters = {
      pines(60, -26, "#7890c060"),
      pines(22, -16, "#90a4d0b0"),
      pines(7, -8, "#b8c4e8"),
      still { offset = { 1.3, 2.45, -1 }, texture = glow, size = 5, color = "#ffa850", blend = "add", intensity = 0.7 },
      still {
        offset = { 1.3, 2.45, -1 },
        sprite = "square",
        size = 0.22,
        aspect = 1.3,
        color = "#ffc880",
        intensity = 5,
      },
    },
  })
end

return stages
