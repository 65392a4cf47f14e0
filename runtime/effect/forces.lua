--- What moves particles. A force's GLSL adds to `f`, the Forces of shaders/library/motion.glsl. `$axes` turns a vector
--- from the axes that the force's `space` or `node` names into the world's.
local members = {}
for name in ("gravity constant drag"):gmatch("%S+") do
  members[#members + 1] = require("runtime.effect.forces." .. name)
end

return require("runtime.effect.family")("force", members)
