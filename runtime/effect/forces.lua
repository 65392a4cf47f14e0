--- What moves particles. A force's GLSL adds to `f`, the Forces of shaders/simulate/motion.glsl. `$frame` is the CoordinateFrame
--- that its `space` or `node` names, `$axes` turns a vector from there into the world's axes, and `$clock` has the
--- `seconds` and `fraction` of the step's end. One with an anchor also has its `local_frame`, and the particle's `point` in it.
local modules = {}
for name in ("gravity constant drag wind attract vortex turbulence field"):gmatch("%S+") do
  modules[#modules + 1] = require("runtime.effect.forces." .. name)
end

return require("runtime.effect.module_registry")("force", modules)
