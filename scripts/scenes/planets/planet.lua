-- A gas giant, its air and two moons. They are mesh particles, which take a texture where a prop has one colour.
local mote = require "mote"
local system = require "system"

local function globe(name, texture, radius, offset, color)
  return {
    name = name,
    bursts = { { count = 1 } },
    lifetime = math.huge,
    mesh = "art/globe.obj",
    texture = texture,
    align = "vertical",
    size = radius,
    offset = offset,
    color = color,
    light_wrap = 0.55,
  }
end

return mote.effect {
  params = { light = "#ffffff" },
  emitters = {
    globe("giant", "art/giant.png", system.radius, { 0, 0, 0 }, "#ffffff"),
    globe("ice", "art/moon.png", 2.2, { 22, 12, -22 }, "#c0dcff"),
    globe("rust", "art/moon.png", 0.9, { -14, -2.5, 22 }, "#f0a878"),
    {
      name = "air",
      bursts = { { count = 30000 } },
      lifetime = math.huge,
      stateless = true,
      shape = mote.shape.sphere { radius = system.radius * 1.004, surface = true },
      size = 0.5,
      intensity = 0.1,
      blend = "add",
      look = function(p, env)
        local up, sight = p.position / system.radius, mote.math.normalize(env.camera - p.position)
        local day = mote.math.smoothstep(-0.25, 0.4, mote.math.dot(up, system.to_sun))
        p.color = mote.math.mix(mote.color "#ff8050", mote.color "#88b8ff", day) * env.params.light
        p.color.a = day * mote.math.smoothstep(0.35, 0, math.abs(mote.math.dot(up, sight)))
        if p.color.a == 0 then p:kill() end
      end,
    },
  },
}
