-- The fairground booth: a wall with a rail for each target, and in front of those, waves, curtains and an awning.
local mote = require "mote"
local range = require "range"

local function part(emitter)
  emitter.bursts, emitter.lifetime = emitter.bursts or { { count = 1 } }, math.huge
  return emitter
end

local function waves(name, height, pace, color)
  return part {
    name = name,
    offset = { 0, height, 0 },
    texture = "art/wave.png",
    uv_scale = { 16, 1 },
    uv_scroll = { pace, 0 },
    size = 24,
    aspect = 1 / 14,
    color = color,
    layer = -1,
  }
end

local function curtain(name, side)
  return part {
    name = name,
    offset = { 8.2 * side, 0, 0 },
    texture = "art/curtain.png",
    uv_scale = { -side, 1 },
    size = 7.4,
    aspect = 1.4,
    layer = 2,
  }
end

return mote.effect {
  emitters = {
    part { name = "wall", texture = "art/wall.png", size = 22, aspect = 0.5, layer = -1 },
    part {
      name = "rails",
      bursts = { { count = #range } },
      sprite = "square",
      size = 24,
      aspect = 0.003,
      color = "#a87838",
      layer = -1,
      init = function(p)
        p.position.y = range[p.id % #range + 1].height
      end,
    },
    waves("far waves", -3.1, 0.25, "#687cb8"),
    waves("middle waves", -3.75, -0.35, "#a0b4e0"),
    waves("near waves", -4.4, 0.45, "#ffffff"),
    curtain("left curtain", -1),
    curtain("right curtain", 1),
    part {
      name = "awning",
      offset = { 0, 4.3, 0 },
      texture = "art/awning.png",
      uv_scale = { 12, 1 },
      size = 24,
      aspect = 1 / 14,
      layer = 2,
    },
    part {
      name = "sign",
      offset = { 0, 3.9, 0 },
      texture = "../../effects/textures/plate.png",
      size = 6.4,
      aspect = 0.333,
      color = "#ffc860",
      layer = 2,
    },
    part {
      name = "bulbs",
      bursts = { { count = 30 } },
      texture = "../../effects/textures/glow.png",
      size = 0.5,
      color = "#ffd890",
      blend = "add",
      intensity = 7,
      layer = 2,
      -- Round the sign's rim, with every third one dim in its turn.
      look = function(p, env)
        local along, side = p.id % 15 / 15 * 7.2, p.id // 15 % 2 * 2 - 1
        local turn = math.max(along - 4.27, 0) / 0.933
        local x, y = math.min(along, 4.27) - 2.135 + 0.933 * math.sin(turn), 0.933 * math.cos(turn)
        p.position = mote.vec3(x * side, 3.9 + y * side, 0)
        if (p.id - math.floor(env.time * 6)) % 3 == 0 then p.color.a = 0.12 end
      end,
    },
  },
}
