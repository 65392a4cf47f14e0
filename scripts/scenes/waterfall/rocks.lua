-- The cliff. The wet rocks are boxes, which the water collides with, and the dry ones are boulders.
local mote = require "mote"
local hash, mix, vec3 = mote.math.hash, mote.math.mix, mote.vec3

---@class waterfall.Rock
---@field position mote.Vector
---@field size mote.Vector
---@field rotation mote.Rotation
---@field color mote.ColorLike
---@field moss? mote.ColorLike

local DEPTH = 1 -- how far each stands under the pool

-- A pillar whose top is at (x, top, z). It is turned about the upright, and then tipped towards +Z and towards +X.
---@return waterfall.Rock
local function pillar(x, top, z, width, length, turn, forward, sideways)
  local rotation = mote.rotation({ 0, 0, 1 }, -sideways)
    * mote.rotation({ 1, 0, 0 }, forward)
    * mote.rotation({ 0, 1, 0 }, turn)
  local size = vec3(width, top + DEPTH, length)
  local position = vec3(x, top, z) - rotation * vec3(0, size.y / 2, 0)
  return { position = position, size = size, rotation = rotation, color = "#343e44" }
end

local wet = {
  pillar(0, 5.6, -3.6, 3.6, 3.4, 0, 0.05, 0),
  pillar(-0.95, 3.7, -0.95, 1.7, 1.9, 0.3, 0.14, -0.05),
  pillar(1.15, 2.6, -0.6, 1.6, 2, -0.35, 0.16, 0.07),
  pillar(-1.1, 1.4, 0.7, 2, 1.6, -0.25, 0.2, 0.1),
}

local dry = {}

local function add_dry(x, top, z, width, lean)
  local function vary(which)
    return hash(#dry, which) - 0.5
  end
  local rock = pillar(x, top, z, width, width * (1 + 0.4 * vary(1)), 1.5 * vary(2), lean * vary(3), lean * vary(4))
  rock.color = mix(mote.color "#4c5660", mote.color "#787670", hash(#dry, 5))
  rock.moss = mix(mote.color "#304c2c", mote.color "#587038", hash(#dry, 6))
  dry[#dry + 1] = rock
end

-- Terraces step down towards the pool, and curve round it on both sides.
for side = -1, 1, 2 do
  for row, top in ipairs { 12.5, 8.6, 6.2, 3.9, 1.9, 0.4 } do
    for column = 0, 8 do
      local x = (row <= 2 and 0.8 or 2.1 + 0.26 * row) + 1.5 * column
      local z = -9.2 + 1.75 * row + 0.06 * column ^ 2 + 0.9 * hash(side, row, column)
      local rise = 0.3 + math.min(0.4 * top, 2)
      add_dry(side * x, top + rise * (hash(column, side, row) - 0.5), z, 2.7 - 0.25 * row, 0.9 / (1 + top))
    end
  end
end

return { wet = wet, dry = dry }
