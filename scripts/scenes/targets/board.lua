-- A score, in lamps. Each lamp is a stateless particle that looks up its own bit of its own digit.
local mote = require "mote"

local DIGITS, COLUMNS, ROWS, PITCH = 5, 3, 5, 0.24

-- Three bits for each row, with the top left lamp in the highest.
local GLYPHS = {}
for index, rows in ipairs { "75557", "26227", "71747", "71717", "55711", "74717", "74757", "71111", "75757", "75717" } do
  GLYPHS[index] = tonumber(rows, 8)
end
local PLACE_VALUES = { 10000, 1000, 100, 10, 1 }

-- Puts a lamp in its place, and gives whether it is lit.
local function place(p, env)
  local digit, lamp = p.id // (COLUMNS * ROWS), p.id % (COLUMNS * ROWS)
  local across = (digit - DIGITS // 2) * (COLUMNS + 1) + lamp % COLUMNS - COLUMNS // 2
  p.position = env.origin + mote.vec3(across, ROWS // 2 - lamp // COLUMNS, 0) * PITCH
  local glyph = GLYPHS[math.floor(env.params.score) // PLACE_VALUES[digit + 1] % 10 + 1]
  return glyph >> (COLUMNS * ROWS - 1 - lamp) & 1 == 1
end

local function lamps(emitter)
  emitter.stateless, emitter.bursts, emitter.lifetime = true, { { count = DIGITS * COLUMNS * ROWS } }, math.huge
  emitter.layer = 3
  return emitter
end

return mote.effect {
  params = { score = 0 },
  emitters = {
    lamps {
      name = "lamps",
      sprite = "square",
      size = 0.85 * PITCH,
      color = "#ffd070",
      look = function(p, env)
        if not place(p, env) then p.color = mote.color "#201814" end
      end,
    },
    lamps {
      name = "glow",
      size = 4 * PITCH,
      color = "#ff8020",
      intensity = 0.035,
      blend = "add",
      look = function(p, env)
        if not place(p, env) then p:kill() end
      end,
    },
  },
}
