-- The figure, burning away as `burnt` goes from 0 to 1. One function says when each point of its skin burns. `pixel`
-- uses it to char the skin and cut it away, and `init` uses it to keep only the births that lie on the burning edge.
local figure = require "figure"
local mote = require "mote"
local mix, noise, smoothstep = mote.math.mix, mote.math.noise, mote.math.smoothstep

local HEAT = mote.gradient { { 0, "#fff0c0" }, { 0.1, "#ffa030" }, { 0.3, "#ff4008" }, { 1, "#60080000" } }
local SKIN = mote.shape.mesh { mesh = figure }

-- Wraps a part's uv round a cylinder, so that the noise has no seam.
local function on_cylinder(uv)
  local angle = 2 * math.pi * uv.x
  return mote.vec3(-0.085 * math.cos(angle), uv.y, 0.085 * math.sin(angle) + uv.x // 2)
end

-- How much more `burnt` must grow before the fire takes this point. It starts at the back of the shoulders.
local function fuel(uv, env)
  local point = on_cylinder(uv)
  local order = 0.82 - 0.36 * uv.y + 0.9 * point.x + 0.55 * math.max(uv.y - 1.35, 0)
  return order + 0.13 * noise(point * 7) + 0.035 * noise(point * 26) - mix(0, 1.06, env.params.burnt)
end

local function on_the_edge(p, env)
  local left = fuel(env.uv, env)
  if left < -0.012 or left > 0.012 then p:kill() end
end

return mote.effect {
  params = { burnt = 0.4, embers = 1, wind = { -0.25, 0.45, 0 }, color = "#b8bcc8" },
  emitters = {
    {
      name = "body",
      bursts = { { count = 1 } },
      lifetime = math.huge,
      space = "local",
      mesh = figure,
      align = "fixed",
      size = 1,
      color = mote.param "color",
      two_sided = true,
      specular = 0.5,
      shininess = 24,
      cast_shadows = true,
      pixel = function(_, px, env)
        local left = fuel(px.uv, env)
        if left < 0 then return nil end
        return mix(mote.color(0.05, 0.04, 0.04), px.color, smoothstep(0.05, 0.24, left))
      end,
    },
    {
      name = "glow",
      bursts = { { count = 1 } },
      lifetime = math.huge,
      space = "local",
      mesh = figure,
      align = "fixed",
      size = 1,
      blend = "add",
      two_sided = true,
      pixel = function(_, px, env)
        local left = fuel(px.uv, env)
        if left < 0 or left > 0.2 then return nil end
        local crack = smoothstep(0.16, 0, math.abs(noise(on_cylinder(px.uv) * 22 + 9)))
        local cooled = math.min(left / mix(0.05, 0.2, crack), 1)
        return HEAT:sample(cooled), mix(5, 1, cooled)
      end,
    },
    {
      name = "smoke",
      rate = mote.param("embers", { from = 0, to = 1200 }),
      lifetime = mote.range(1.2, 2.2),
      shape = SKIN,
      init = on_the_edge,
      inherit_velocity = 0.3,
      forces = { mote.force.wind { velocity = mote.param "wind", amount = 2 } },
      texture = "../../effects/textures/haze.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      angle = mote.range(0, 6),
      spin = mote.range(-0.6, 0.6),
      size = mote.range(0.25, 0.4),
      size_over_life = mote.curve { 0.6, 2.6 },
      color_over_life = mote.gradient {
        { 0, "#ff702000" },
        { 0.15, "#b0502838" },
        { 0.5, "#483c3c30" },
        { 1, "#30303800" },
      },
    },
    {
      name = "flames",
      rate = mote.param("embers", { from = 0, to = 9000 }),
      lifetime = mote.range(0.25, 0.5),
      shape = SKIN,
      init = on_the_edge,
      inherit_velocity = 0.8,
      forces = { mote.force.wind { velocity = mote.param "wind", amount = 3 }, mote.force.gravity { 0, 1.5, 0 } },
      texture = "../../effects/textures/haze.png",
      atlas = { columns = 2, rows = 2 },
      frame = mote.range(0, 4),
      angle = mote.range(-0.5, 0.5),
      size = mote.range(0.06, 0.14),
      aspect = 1.6,
      size_over_life = mote.curve { 0.6, 1, 0.4 },
      color_over_life = mote.gradient { "#ffb04000", "#ff7018", "#e0300880", "#80100000" },
      blend = "add",
      intensity = 0.6,
      light = { intensity = 0.28, range = 5, most = 8 },
    },
    {
      name = "ash",
      rate = mote.param("embers", { from = 0, to = 5000 }),
      lifetime = mote.range(1.5, 3),
      shape = SKIN,
      init = on_the_edge,
      direction = "outward",
      speed = mote.range(0.1, 0.4),
      inherit_velocity = 0.8,
      forces = {
        mote.force.wind { velocity = mote.param "wind", amount = 1.6 },
        mote.force.gravity(mote.range({ 0, -1.4, 0 }, { 0, -0.2, 0 })),
        mote.force.turbulence { strength = 1.2, scale = 0.6 },
      },
      sprite = "triangle",
      rotation = mote.range({ -3, -3, -3 }, { 3, 3, 3 }),
      angular_velocity = mote.range({ -7, -7, -7 }, { 7, 7, 7 }),
      size = mote.range(0.012, 0.04),
      size_over_life = mote.curve { 1, 1, 0 },
      color_over_life = mote.gradient { { 0, "#ffa040" }, { 0.12, "#c03008" }, { 0.3, "#302828" }, { 1, "#585860" } },
      intensity_over_life = mote.curve { { 0, 4 }, { 0.25, 1 }, { 1, 1 } },
    },
    {
      name = "embers",
      rate = mote.param("embers", { from = 0, to = 50000 }),
      lifetime = mote.range(0.5, 2.4),
      shape = SKIN,
      init = on_the_edge,
      direction = "outward",
      speed = mote.range(0, 0.25),
      inherit_velocity = 0.8,
      forces = {
        mote.force.wind { velocity = mote.param "wind", amount = 2 },
        mote.force.turbulence { strength = 2.2, scale = 0.55, speed = 0.4 },
      },
      stretch = 0.025,
      size = mote.range(0.003, 0.009),
      color_over_life = mote.gradient { { 0, "#ffd890" }, { 0.2, "#ff8820" }, { 0.6, "#ff4008" }, { 1, "#a0100000" } },
      blend = "add",
      intensity = mote.range(1.5, 8),
      intensity_over_life = mote.curve { { 0, 0.25 }, { 0.15, 1 }, { 1, 1 } },
    },
  },
}
