-- A round dirt lot under the moon, with barrels to drive round and to throw shadows.
local mote = require "mote"

local lot = { radius = 22, barrels = {} }

local function oval(count, x, width, depth)
  for index = 1, count do
    local angle = (index + 0.5) / count * 2 * math.pi
    table.insert(lot.barrels, mote.vec3(x + width * math.cos(angle), 0, depth * math.sin(angle)))
  end
end

oval(22, 0, 18, 12)
oval(4, -7, 4, 5.4)
oval(4, 7, 4, 5.4)

function lot.build(world)
  local software = world:device().software
  world:prop { shape = "plane", size = 400, color = "#887058" }
  world:spawn("ground.lua", { name = "ground", params = { specks = software and 150000 or 4000000 } })
  for index, position in ipairs(lot.barrels) do
    world:prop { file = "art/barrel.obj", position = position, color = index % 2 == 0 and "#e89020" or "#c8d0d8" }
  end
  world:light { kind = "ambient", color = "#6088e8", ground_color = "#404050", intensity = 0.22 }
  world:light {
    kind = "directional",
    direction = { 0.6, -1, -0.5 },
    color = "#98b8ff",
    intensity = 0.36,
    shadows = true,
    shadow_resolution = software and 768 or 2048,
  }
end

return lot
