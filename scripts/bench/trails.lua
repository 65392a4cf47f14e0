--- A fountain of trails, each of 16 points and 4 pixels wide, at 1920x1080.
local fountains = require("scripts.bench.fountains")
local measure = require("scripts.bench.measure")
local mote = require("mote")

---@param on_gpu number trails
---@param in_software number
return function(on_gpu, in_software)
  return function(name, settings)
    local stage = fountains.stage()
    stage.target = mote.target { width = 1920, height = 1080, format = "rgba16f" }
    local trail = { length = 0.25, points = 16, color_over_length = mote.gradient { "#ffffff", "#ffffff00" } }
    local effect = fountains.effect(settings.software and in_software or on_gpu, 4, { trail = trail, intensity = 0.05 })
    stage.world:spawn(effect, { position = { 0, 0.5, 0 } })
    return measure.steady(name, stage, settings)
  end
end
