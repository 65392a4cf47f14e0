--- The time from a 100-line function to GLSL that the driver already has: loading, parsing, checking and writing.
local mote = require("mote")

local BLOCK = [[
  do
    local away = p.position - mote.vec3(%d, 2.5, env.params.height)
    local distance = mote.math.length(away) + 0.001
    if distance < %d and p.id %% 3 ~= 0 then
      p.velocity = p.velocity + away / distance * (math.sin(env.time + distance) * dt)
    elseif p.age > 0.5 then
      p.heat = math.max(p.heat - dt / distance ^ 2, 0)
    end
    for i = 1, 3 do p.heat = p.heat + i * dt end
  end
]]

--- Each text differs in its numbers, so that none has been parsed before.
local function text_of(round)
  local blocks = {}
  for index = 1, 10 do
    blocks[index] = BLOCK:format(round, index)
  end
  return "local mote = ...\nreturn function(p, dt, env)\n" .. table.concat(blocks) .. "end"
end

return function(name, settings)
  local world, times = mote.world(), {}
  for round = 0, settings.frames or 50 do
    local text, start = text_of(round + 1), mote.clock()
    local emitter = { attributes = { heat = 1 }, update = assert(load(text))(mote) }
    world:preload(mote.effect { params = { height = 1 }, emitters = { emitter } })
    times[round] = mote.clock() - start
  end
  world:destroy()
  table.sort(times)
  return { name = name, particles = 0, ms_per_frame = times[#times // 2 + 1] * 1000, slowest_ms = times[#times] * 1000 }
end
