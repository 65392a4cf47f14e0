-- Each star runs round an ellipse, and wider ellipses are turned further. The arms are where they crowd together.
local mote = require "mote"
local random, hash, range = math.random, mote.math.hash, mote.range

local CORE, RIM = mote.color "#ffc890", mote.color "#6c9cff"
local GLOW, CLOUD = "../../effects/textures/glow.png", "../../effects/textures/nebula.png"

local function scatter() -- in `look`, a particle draws the same numbers on every frame
  return random() + random() + random() - 1.5
end

local function orbit(radius, phase, blur, time)
  local x, z, turn = radius * math.cos(phase), radius * math.sin(phase) * 0.76, radius * 1.25 + time * 0.04
  local cos, sin = math.cos(turn), math.sin(turn)
  return mote.vec3(x * cos - z * sin, 0, x * sin + z * cos) + mote.vec3(scatter(), scatter() / 2, scatter()) * blur
end

local function disc(p, env)
  local radius = 6.5 * (1 - random() ^ 0.55)
  local phase = random() * 2 * math.pi - env.time * 0.4 / (1 + radius)
  p.position = orbit(radius, phase, 0.5 / (1 + radius) + random() ^ 3 * radius * 0.15, env.time)
  p.color = mote.math.mix(CORE, RIM, mote.math.smoothstep(0.6, 3, radius))
end

-- Clumps along both arms: on their inner edges if `scale` is under 1, and else on their outer ones.
local function arms(clumps, scale, blur)
  return function(p, env)
    local clump = p.id % clumps
    local radius, phase = 0.8 + 4.5 * hash(clump, clumps), (clump % 2 - 0.25) * math.pi + scatter() * blur
    p.position = orbit(radius, phase, blur, env.time) * (scale + (hash(clump) - 0.5) ^ 3 * 1.2)
    p.color.a = p.color.a * mote.math.smoothstep(0.7, 2.2, radius)
  end
end

local function layer(name, count, look, emitter)
  emitter.name, emitter.look, emitter.blend = name, look, emitter.blend or "add"
  emitter.bursts, emitter.lifetime, emitter.stateless = { { count = count } }, math.huge, true
  return emitter
end

return mote.effect {
  params = { count = 200000, glow = 1 },
  emitters = {
    layer("sky", 8000, nil, { shape = mote.shape.sphere { radius = 90, surface = true }, size = range(0.02, 0.2) }),
    layer("halo", 1, nil, { texture = GLOW, size = 22, aspect = 0.75, color = RIM, intensity = 0.16 }),
    layer("stars", mote.param "count", disc, { size = 0.011, intensity = mote.param "glow" }),
    layer("gas", 300, arms(300, 1.03, 0.25), { texture = CLOUD, angle = range(0, 7), size = 1.2, color = "#384c84" }),
    layer("dust", 6000, arms(700, 0.93, 0.09), { size = range(0.03, 0.2), color = "#140a0640", blend = "alpha" }),
    layer("clusters", 9000, arms(400, 1.04, 0.11), { size = range(0.004, 0.022), color = "#b0d0ff" }),
    layer("knots", 500, arms(110, 1.02, 0.05), { texture = GLOW, size = range(0.02, 0.2), color = "#ff6c98" }),
    layer("core", 1, nil, { texture = GLOW, size = 5, color = CORE }),
  },
}
