--- A cloud of alpha-blended sprites, from back to front. `sort_ms` is what a frame takes beyond the same cloud unsorted.
local measure = require("scripts.bench.measure")
local mote = require("mote")

local LIFETIME = 4

local function cloud(name, settings, alive, sort)
  local stage = {
    world = mote.world(),
    camera = mote.camera { position = { 0, 0, 14 }, target = { 0, 0, 0 }, fov = math.rad(40) },
    target = mote.target { width = 1920, height = 1080, format = "rgba16f" },
    warm_up = 10,
  }
  stage.world:spawn(mote.effect {
    emitters = {
      {
        rate = alive / LIFETIME,
        lifetime = LIFETIME,
        prewarm = LIFETIME,
        shape = mote.shape.box { size = { 15, 8, 3 } },
        spread = math.pi,
        speed = mote.range(0, 0.2),
        sprite = "square",
        size = 4,
        size_unit = "pixels",
        color_over_life = mote.gradient { "#ffb06080", "#4060ff80" },
        sort = sort,
      },
    },
  })
  return measure.steady(name, stage, settings)
end

---@param on_gpu number particles
---@param in_software number
return function(on_gpu, in_software)
  return function(name, settings)
    local alive = settings.software and in_software or on_gpu
    local unsorted, result = cloud(name, settings, alive), cloud(name, settings, alive, "depth")
    result.unsorted_ms, result.sort_ms = unsorted.ms_per_frame, result.ms_per_frame - unsorted.ms_per_frame
    return result
  end
end
