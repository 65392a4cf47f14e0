-- Stars, and the band of a galaxy. They keep their distance from the camera, so they never shift as it flies.
local mote = require "mote"
local random, range = math.random, mote.range

local DISTANCE = 3000
local TILT = mote.rotation({ 0.25, 0, 1 }, 0.5)

-- `flatness` draws them towards the galaxy's plane.
local function layer(name, count, flatness, emitter)
  emitter.name, emitter.blend, emitter.layer = name, "add", -1
  emitter.bursts, emitter.lifetime, emitter.stateless = { { count = count } }, math.huge, true
  emitter.shape = mote.shape.sphere { surface = true }
  emitter.look = function(p, env)
    p.position.y = p.position.y * (1 - flatness)
    p.position = env.camera + TILT * mote.math.normalize(p.position) * DISTANCE
    p.color.a = 0.06 + random() ^ 5
  end
  return emitter
end

local TINT = range("#ffd0a0", "#a0c0ff")

return mote.effect {
  emitters = {
    layer("gas", 80, 0.85, {
      texture = "../../effects/textures/nebula.png",
      size = range(1500, 2400),
      angle = range(0, 7),
      color = range("#3058b0", "#705090"),
      intensity = 0.5,
    }),
    layer("faint", 30000, 0.4, { size = 1.5, size_unit = "pixels", color = TINT, intensity = 0.5 }),
    layer("bright", 4000, 0, { size = range(1.5, 3), size_unit = "pixels", color = TINT, intensity = 2 }),
  },
}
