-- The mountain and the night around it. Both are meshes that `pixel` colours, and both fade into the same mist.
local land = require "land"
local mote = require "mote"
local dot, mix, noise, normalize = mote.math.dot, mote.math.mix, mote.math.noise, mote.math.normalize
local smoothstep, vec3 = mote.math.smoothstep, mote.vec3

local MIST, ZENITH, MOON = mote.color "#4a6296", mote.color "#0a1230", mote.color "#dce8ff"
local SNOW = mote.gradient { { 0, "#34497f" }, { 0.2, "#5872ac" }, { 0.55, "#c4d4f4" }, { 1, "#ffffff" } }
local ROCK = mote.gradient { "#121a34", "#2c3658", "#6c7490" }
local MOON_PLACE = vec3(36, 33, -90)

-- Rock shows where it is too steep for snow. The mesh's u is the share of the moon's light that reaches a point.
local function shade_land(_, px)
  local point = px.position
  local grain, coarse = noise(point * vec3(10, 3.5, 10)), noise(point * 2.5)
  local normal = normalize(px.normal + vec3(grain, 0, coarse) * 0.1)
  local light = math.max(dot(normal, land.TO_MOON), 0) * px.uv.x + 0.16 * normal.y
  local cover = smoothstep(0.56, 0.63, normal.y + 0.07 * grain + 0.08 * coarse)
  return mix(mix(ROCK:sample(light + 0.12 * grain), SNOW:sample(light), cover), MIST, land.mist_at(point))
end

local function shade_sky(_, px, env)
  local way = -vec3(px.view)
  local from_moon = mote.math.distance(way, normalize(MOON_PLACE - env.camera))
  local drift = vec3(way.x * 3 - env.time * 0.08, way.y * 11, way.z * 3)
  local cloud = smoothstep(-0.3, 0.9, noise(drift) + 0.4 * noise(drift * 2.7))
  local color = mix(MIST, ZENITH, smoothstep(-0.12, 0.42, way.y - 0.1 * cloud))
  color = mix(color, MOON, (0.45 + 0.4 * cloud) * math.exp(-9 * from_moon))
  local range = 0.035
    - 0.09 * math.abs(noise(way.x * 5, way.z * 5, 3))
    - 0.02 * math.abs(noise(way.x * 19, way.z * 19, 1))
  return mix(color, mix(MIST, ZENITH, 0.3 * smoothstep(-0.14, 0.04, way.y)), smoothstep(0.003, 0, way.y - range))
end

local function part(emitter)
  emitter.bursts, emitter.lifetime = emitter.bursts or { { count = 1 } }, math.huge
  return emitter
end

return {
  MIST = MIST,
  MOON_PLACE = MOON_PLACE,
  sky = part {
    name = "sky",
    mesh = mote.mesh.sphere { segments = 12 },
    size = 300,
    two_sided = true,
    lit = false,
    pixel = shade_sky,
  },
  mountain = part { name = "mountain", mesh = land.mesh, align = "vertical", size = 1, lit = false, pixel = shade_land },
}
