--- Where particles are born. A shape's GLSL sets `position`, uniformly, from the three random numbers in `u`.

--- What only shapes have.
---@class mote.Module
---@field library? string a file of shaders/library that its GLSL needs
---@field has_normals? boolean its GLSL also sets `outward`
---@field tints? boolean its GLSL also multiplies `p.tint`

local modules = {}
for name in ("sphere hemisphere point line box plane disc ring cone cylinder torus mesh image"):gmatch("%S+") do
  modules[#modules + 1] = require("runtime.effect.shapes." .. name)
end

return require("runtime.effect.module_registry")("shape", modules)
