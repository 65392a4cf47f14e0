--- What particles hit. A collider's GLSL sets `surface` from `probe`, both of shaders/simulate/physics/sweep.glsl, in
--- coordinates that start at its anchor. One with `faces` does that for each `face`.
local modules = {}
for name in ("plane sphere box capsule heightmap mesh depth"):gmatch("%S+") do
  modules[#modules + 1] = require("runtime.effect.colliders." .. name)
end

return require("runtime.effect.module_registry")("collider", modules)
