--- Where particles are born. A shape's GLSL sets `position`, uniformly, from the three random numbers in `u`.
local members = {}
for name in ("sphere point line box plane disc ring cone torus"):gmatch("%S+") do
  members[#members + 1] = require("runtime.effect.shapes." .. name)
end

return require("runtime.effect.family")("shape", members)
