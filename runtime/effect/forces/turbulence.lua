local parameter = require("runtime.effect.schema.module_fields")

---@type mote.Module
return {
  name = "turbulence",
  help = "Accelerates particles by curl noise, which swirls them and never gathers them.",
  bare = "strength",
  fields = {
    { "strength", parameter.number { default = 1, help = "Its mean, in m/s²." } },
    { "scale", parameter.number { default = 1, above = 0, help = "The width of an eddy." } },
    {
      "speed",
      parameter.length(0.5, "About how often an eddy reverses, each second. With 0 the pattern holds still."),
    },
    { "space", parameter.space },
    { "node", parameter.node },
  },
  varies = true,
  libraries = { "simulate/physics/turbulence" },
  glsl = [[
uint along = turbulence_round($speed, $clock.seconds, $clock.fraction - f.ago);
f.acceleration += $axes * turbulence_at($frame, f.origin, f.position, $scale, along) * $strength;]],
}
