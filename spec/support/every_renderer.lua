-- A scene with some of everything that is drawn, within 2 m of `center`, for specs that compare two ways to draw it.
local mote = require("mote")

local every_renderer = {}

-- It is the same on neither axis when mirrored.
local function paint_texture(folder)
  local image = mote.image { width = 4, height = 4 }
  for y = 0, 3 do
    for x = 0, 3 do
      image:set_pixel(x, y, 40 + 50 * y + 20 * x, 0, 0, 255)
    end
  end
  image:save(folder:path("ramp.png"))
end

every_renderer.EFFECT = [[
local mote = require "mote"
local function still(fields)
  fields.bursts, fields.lifetime = fields.bursts or { { count = 1 } }, 100
  return fields
end
return mote.effect {
  emitters = {
    still { name = "splats", bursts = { { count = 40 } }, shape = mote.shape.box { size = { 3, 2, 3 } }, blend = "add",
      sprite = "square", size = 2, size_unit = "pixels", intensity = 0.2,
      on_birth = { event = "born" } },
    still { offset = { -1, 0.6, 0.5 }, size = 0.8, texture = "ramp.png", angle = 0.5, pivot = { 0.2, 0.1 }, lit = true,
      cast_shadows = true },
    still { offset = { 1, -0.7, 0 }, size = 1, sprite = "square", depth_fade = 1, sort = "depth" },
    still { offset = { -1, -0.5, 1 }, velocity = { 1, 0.5, 0 }, size = 0.2, blend = "add", intensity = 0.3,
      sprite = "triangle", align = "velocity", stretch = 0.3, trail = true },
    still { offset = { 1, 0.8, 0.3 }, size = 0.5, mesh = "cube.obj", lit = true },
    still { offset = { 0.3, 1, 0 }, size = 0.4, intensity = 0.3, flare = true },
    still { offset = { -0.5, -1, 1 }, size = 0.6, align = "ground", sprite = "square", color = "#606060", stateless = true },
  },
}
]]

-- Gives the effect's path.
function every_renderer.write(folder)
  local cube <close> = assert(io.open("spec/fixtures/meshes/cube.obj"))
  paint_texture(folder)
  folder:write("cube.obj", cube:read("a"))
  return folder:write("medley.lua", every_renderer.EFFECT)
end

function every_renderer.furnish(world, center)
  center = mote.vec3(center or { 0, 0, 0 })
  world:light { kind = "ambient", intensity = 0.2 }
  world:light {
    kind = "directional",
    direction = { 1, -2, -1 },
    shadows = true,
    shadow_resolution = 256,
    shadow_distance = 9,
  }
  world:prop { shape = "plane", size = 6, position = center + { 0, -1, 0 }, color = "#808080" }
  world:prop { shape = "sphere", radius = 0.5, position = center + { 0, -0.3, 0 }, color = "#c0c0c0" }
end

return every_renderer
