--- Births from a tube of 20,000 triangles that 32 bones bend in every frame, with no drawing.
local measure = require("scripts.bench.measure")
local mote = require("mote")

local AROUND, ALONG, BONES, HEIGHT = 100, 100, 32, 2

--- Each vertex is held by the four nearest bones, with the weights of a cubic B-spline.
---@return mote.Mesh
local function tube()
  local lists = { positions = {}, triangles = {}, joints = {}, weights = {} }
  for row = 0, ALONG do
    local first, t = math.modf(row / (ALONG + 1) * (BONES - 3))
    local weights = { (1 - t) ^ 3, 3 * t ^ 3 - 6 * t ^ 2 + 4, -3 * t ^ 3 + 3 * t ^ 2 + 3 * t + 1, t ^ 3 }
    for column = 1, AROUND do
      local index, angle = row * AROUND + column, 2 * math.pi * column / AROUND
      lists.positions[index] = { 0.2 * math.cos(angle), HEIGHT * row / ALONG, -0.2 * math.sin(angle) }
      lists.joints[index], lists.weights[index] = { first + 1, first + 2, first + 3, first + 4 }, weights
      if row > 0 then
        local beside = row * AROUND + column % AROUND + 1
        table.insert(lists.triangles, { index - AROUND, beside - AROUND, beside })
        table.insert(lists.triangles, { index - AROUND, beside, index })
      end
    end
  end
  return mote.mesh(lists)
end

---@param on_gpu number births a second
---@param in_software number
return function(on_gpu, in_software)
  return function(name, settings)
    local stage, mesh, bones, time = { world = mote.world() }, tube(), {}, 0
    local emitter = {
      rate = settings.software and in_software or on_gpu,
      lifetime = 1,
      shape = mote.shape.mesh { mesh = "body" },
      direction = "outward",
      speed = 0.2,
      inherit_velocity = 0.5,
    }
    stage.world:spawn(mote.effect { emitters = { emitter } }):bind_mesh("body", mesh)
    function stage.before_frame()
      time = time + measure.DT
      for index = 1, BONES do
        local angle = 0.3 * math.sin(4 * time + index / 5)
        local cos, sin = math.cos(angle), math.sin(angle)
        bones[index] = { cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }
      end
      mesh:set_bones(bones)
    end
    local result = measure.steady(name, stage, settings)
    result.triangles, result.births_each_second = mesh.triangle_count, emitter.rate
    return result
  end
end
