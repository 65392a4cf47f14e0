-- A shield of hexagons around its origin, which glows where it meets the scene. It ripples where it is hit:
-- `fx:emitter("hits"):emit(1, { position = point })`. It stays up until it is stopped.
local mote = require "mote"
local PANELS = require "shield.panels"
local dot, mix, normalize, smoothstep = mote.math.dot, mote.math.mix, mote.math.normalize, mote.math.smoothstep

local WIDTH = mote.param("radius", { from = 0, to = 2 })

-- A faint glow covers more than its share and is darker for it, like tinted glass, so it shows against a bright sky too.
-- Two layers whose weights add up to 1 cover as much as one whole layer.
local function glass(color, glow, weight)
  local cover = mote.math.clamp(glow, 1e-4, 0.9) ^ 0.6
  return mote.color(color.r, color.g, color.b, 1 - (1 - cover) ^ weight), glow * (1 + 3 * glow) / cover
end

-- The way from the centre to the middle of a panel, whichever side of it is seen.
---@param normal mote.Vector
---@param outward mote.Vector
local function panel_middle(normal, outward)
  return dot(normal, outward) < 0 and -normal or normal
end

local function shell(_, px, env)
  local outward, own = normalize(px.position - env.origin), px.uv.y
  local middle = panel_middle(px.normal, outward)
  -- Panels light up from the foot to the top as it rises, and go out one by one as it weakens.
  local risen = env.time * 5 - 1 - middle.y - 0.5 * own
  if risen < 0 then return nil end
  local flicker = 0.5 + 0.5 * math.sin(env.time * (1.5 + 2 * own) + own * 40)
  local health = smoothstep(-0.1, 0, env.params.strength - own + 0.1 * flicker - 0.1 * (1 - env.params.strength))

  local facing = dot(outward, px.view)
  local rim = (1.08 - math.abs(facing)) ^ 3
  local seam = smoothstep(0.88, 0.97, px.uv.x) + 0.25 * px.uv.x ^ 5
  local sweep = (0.5 + 0.5 * math.sin(outward.y * 3.5 - env.time * 2.2)) ^ 6
  local contact = (1 - smoothstep(0, 0.25, px.depth_gap)) ^ 2
  local panel = 0.02
    + seam * (0.06 + 0.4 * sweep + 0.5 * rim)
    + 0.12 * flicker ^ 12
    + (0.25 + seam) * math.exp(-3 * risen)
  local glow = (panel * health + 0.7 * rim) * (facing < 0 and 0.35 or 1) + contact
  return glass(env.params.color, glow, px.color.a * smoothstep(0.05, 0.22, math.abs(facing)))
end

local function ripple(p, px, env)
  local outward, struck = normalize(px.position - env.origin), normalize(env.to_world(p.struck) - env.origin)
  local life = p.age / p.lifetime
  local front = 1.5 * life ^ 0.6
  local behind = front - mote.math.distance(outward, struck)
  if behind < -0.2 then return nil end
  local middle = panel_middle(px.normal, outward)
  local passed = front - mote.math.distance(middle, struck) - 0.1 * px.uv.y
  local panel = smoothstep(-0.05, 0.03, passed) * math.exp(-5 * math.max(passed, 0))
  local rings = math.exp(-(behind * 40) ^ 2) + 0.4 * math.exp(-((behind - 0.2) * 50) ^ 2)
  local glow = (panel * (0.14 + px.uv.x ^ 8) + 0.7 * rings) * (1 - life) ^ 1.5
  local color = mix(env.params.hit_color, env.params.color, smoothstep(0.4, 1, life))
  return glass(color, glow * (dot(outward, px.view) < 0 and 0.4 or 1.2), 1)
end

-- A hit moves onto the surface. One that was given no position lands anywhere on the upper half.
local function land(p, env)
  local way = p.position
  if mote.math.length(way) < 1e-3 then
    way = mote.vec3(math.random() - 0.5, 0.5 * math.random(), math.random() - 0.5)
  end
  p.position = normalize(way) * env.params.radius
end

local function centre(p)
  p.struck, p.position = p.position, mote.vec3(0, 0, 0)
end

local function glance_off(p, env)
  p.velocity = p.velocity + normalize(p.position - env.origin) * 2.5
end

return mote.effect {
  params = {
    radius = 1.5,
    strength = 1, -- the share of its panels that are lit
    color = "#2088ff",
    hit_color = "#ff8828",
    barrage = 0, -- hits a second, at random places
  },
  emitters = {
    {
      -- Each copy fades into the next, so that `stop` ends it.
      name = "shell",
      bursts = { { count = 1, every = 0.3 } },
      lifetime = 0.4,
      space = "local",
      mesh = PANELS,
      align = "fixed",
      size = WIDTH,
      blend = "alpha",
      lit = false,
      two_sided = true,
      color_over_life = mote.gradient {
        { 0, "#ffffff00" },
        { 0.25, "#ffffff" },
        { 0.75, "#ffffff" },
        { 1, "#ffffff00" },
      },
      pixel = shell,
    },
    {
      name = "ripples",
      lifetime = 0.8,
      space = "local",
      attributes = { struck = { 0, 1, 0 } },
      init = centre,
      mesh = PANELS,
      align = "fixed",
      size = WIDTH,
      blend = "alpha",
      lit = false,
      two_sided = true,
      pixel = ripple,
    },
    {
      name = "sparks",
      lifetime = mote.range(0.2, 0.6),
      speed = mote.range(1, 4),
      spread = math.pi,
      init = glance_off,
      forces = { mote.force.drag(3), mote.force.gravity { 0, -5, 0 } },
      stretch = 0.03,
      size = mote.range(0.012, 0.024),
      color = mote.param "hit_color",
      intensity = 8,
      color_over_life = mote.gradient { "#ffffff", "#ffffff", "#ffffff00" },
    },
    {
      name = "hits",
      rate = mote.param "barrage",
      lifetime = 0.3,
      space = "local",
      init = land,
      texture = "textures/flare.png",
      angle = mote.range(-0.5, 0.5),
      size = 1.8,
      size_over_life = mote.curve { 1, 0.4 },
      blend = "add",
      color = mote.param "hit_color",
      intensity_over_life = mote.curve { 10, 0, ease = "out" },
      light = { intensity = 0.4, range = 5, most = 2 },
      on_birth = { { emit = "ripples" }, { emit = "sparks", count = 24 } },
    },
  },
}
