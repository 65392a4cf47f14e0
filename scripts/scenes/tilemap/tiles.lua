-- One particle for each cell in view, row by row. Nothing is stored: a hash of the cell says what is in it.
local mote = require "mote"
local hash = mote.math.hash

local DIRT, ROCK, GOLD, DIAMOND = 0, 1, 2, 3 -- the atlas's rows
local VARIANTS = 6 -- and its columns
local OVERLAP = 0.125 -- pixels, so that rounding opens no seam

-- Puts a particle in the middle of its cell, and gives that cell.
local function place(p, view)
  local columns = math.floor(view.columns)
  local column, row = p.id % columns, p.id // columns
  p.position = mote.vec3(column + 0.5 - view.corner.x % 1, row + 0.5 - view.corner.y % 1, 0) * view.zoom
  return math.floor(view.chunk.x) + math.floor(view.corner.x) + column,
    math.floor(view.chunk.y) + math.floor(view.corner.y) + row
end

local function kind_at(x, y, chances)
  local roll = hash(x, y)
  if roll < chances.diamond then return DIAMOND end
  if roll < chances.diamond + chances.gold then return GOLD end
  if roll < chances.diamond + chances.gold + chances.rock then return ROCK end
  return DIRT
end

return mote.effect {
  params = {
    -- Chances. Dirt has the rest.
    rock = 0.36,
    gold = 0.06,
    diamond = 0.025,
    sparkle = 2,
    -- The view. Its top left is at `chunk + corner`, in cells, and `zoom` is the pixels across one.
    chunk = { 0, 0 },
    corner = { 0, 0 },
    zoom = 64,
    columns = 16,
    count = 256,
  },
  emitters = {
    {
      name = "tiles",
      stateless = true,
      bursts = { { count = mote.param "count" } },
      lifetime = math.huge,
      texture = "../../effects/textures/tiles.png",
      atlas = { columns = VARIANTS, rows = 4 },
      look = function(p, env)
        local x, y = place(p, env.params)
        p.frame = kind_at(x, y, env.params) * VARIANTS + math.floor(hash(x, y, 1) * VARIANTS)
        p.size = env.params.zoom + OVERLAP
      end,
    },
    {
      name = "glints",
      stateless = true,
      bursts = { { count = mote.param "count" } },
      lifetime = math.huge,
      texture = "../../effects/textures/flare.png",
      blend = "add",
      intensity = mote.param "sparkle",
      look = function(p, env)
        local x, y = place(p, env.params)
        local kind, zoom = kind_at(x, y, env.params), env.params.zoom
        if kind < GOLD then return p:kill() end
        local flash = math.max(0, math.sin(env.time * 1.5 + hash(x, y, 2) * 2 * math.pi)) ^ 8
        p.position = p.position + mote.vec3(hash(x, y, 3) - 0.5, hash(x, y, 4) - 0.7, 0) * zoom * 0.3
        p.size = flash * zoom * (kind == GOLD and 0.9 or 1.6)
        p.color = kind == GOLD and mote.color "#ffe0a0" or mote.color "#b0f0ff"
      end,
    },
  },
}
