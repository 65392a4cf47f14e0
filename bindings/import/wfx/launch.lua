--- Fits a shape and a launch to where a group of Wfx's particles start, and how they set off.
local literal = require("bindings.import.literal")
local statistics = require("bindings.import.wfx.statistics")

local launch = {}

local HERTZ, LEAST_ROUND = 60, 32
local PLACE, STEP = { "x", "y", "z" }, { "vx", "vy", "vz" }

---@class mote.Cloud
---@field center number[]
---@field round? "ball"|"disc" if it is neither, it is taken for a box
---@field radii { radius: number }[] of each particle, from the centre

--- A box reaches farther from its centre than along any axis, and what is round does not.
---@return mote.Cloud
local function cloud_of(particles, names)
  local center, deviations, reach = {}, {}, 0
  for axis, name in ipairs(names) do
    local mean, deviation, least, most = statistics.of(particles, name)
    center[axis], deviations[axis], reach = mean, deviation, math.max(reach, (most - least) / 2)
    -- A mean that is within its own error of 0 was meant to be 0.
    if math.abs(mean) < math.min(3 / math.sqrt(#particles), 0.06) * deviation then center[axis] = 0 end
  end
  local radii = {}
  for index, p in ipairs(particles) do
    local x, y, z = p[names[1]] - center[1], p[names[2]] - center[2], p[names[3]] - center[3]
    radii[index] = { radius = math.sqrt(x * x + y * y + z * z) }
  end
  local function is_as_wide(axis)
    return math.abs(deviations[axis] - deviations[1]) < 0.1 * deviations[1]
  end
  local is_round = #particles >= LEAST_ROUND
    and is_as_wide(3)
    and select(4, statistics.of(radii, "radius")) < 1.15 * reach
  local round = is_as_wide(2) and "ball" or deviations[2] < 1e-3 * deviations[1] and "disc"
  return { center = center, radii = radii, round = is_round and round or nil }
end

--- Whether round particles all fly straight out from their centre.
---@param particles mote.WfxParticle[]
---@return boolean
function launch.is_outward(particles)
  local place, step = cloud_of(particles, PLACE), cloud_of(particles, STEP)
  if not (place.round and step.round) then return false end
  local agreement = 0
  for index, particle in ipairs(particles) do
    local dot = 0
    for axis = 1, 3 do
      dot = dot + (particle[PLACE[axis]] - place.center[axis]) * (particle[STEP[axis]] - step.center[axis])
    end
    agreement = agreement + dot / math.max(place.radii[index].radius * step.radii[index].radius, 1e-30)
  end
  return agreement > 0.95 * #particles
end

local function round_shape(cloud)
  local mean, deviation, least = statistics.of(cloud.radii, "radius")
  local square = mean ^ 2 + deviation ^ 2
  if cloud.round == "ball" then
    if deviation < 0.12 * mean then
      return ("sphere { radius = %s, surface = true }"):format(literal.number(square ^ 0.5))
    end
    return ("sphere { radius = %s }"):format(literal.number(math.sqrt(square * 5 / 3)))
  end
  if least < 0.25 * mean then return ("disc { radius = %s }"):format(literal.number(math.sqrt(2 * square))) end
  return ("ring { inner = %s, outer = %s }"):format(
    literal.number(least),
    literal.number((2 * square - least ^ 2) ^ 0.5)
  )
end

---@param emitter mote.ScriptEmitter
local function write_shape(emitter, particles)
  local cloud = cloud_of(particles, PLACE)
  if cloud.round then
    emitter:set("shape", "mote.shape." .. round_shape(cloud))
  else
    local size = {}
    for axis, name in ipairs(PLACE) do
      local interval = statistics.interval(particles, name)
      size[axis], cloud.center[axis] = interval[2] - interval[1], (interval[1] + interval[2]) / 2
    end
    emitter:change(
      "shape",
      ("mote.shape.box { size = %s }"):format(literal.vector(size)),
      "mote.shape.box { size = { 0, 0, 0 } }"
    )
  end
  emitter:change("offset", literal.vector(cloud.center), "{ 0, 0, 0 }")
end

---@param emitter mote.ScriptEmitter
---@param particles mote.WfxParticle[]
---@param extra number[] a velocity to add
function launch.write(emitter, particles, extra)
  write_shape(emitter, particles)
  local cloud, is_outward, velocity = cloud_of(particles, STEP), launch.is_outward(particles), {}
  local has_speed = is_outward or cloud.round == "ball"
  if has_speed then emitter:set("speed", literal.range(statistics.interval(cloud.radii, "radius"), HERTZ)) end
  if is_outward then emitter:set("direction", '"outward"') end
  if has_speed and not is_outward then emitter:set("spread", literal.number(math.pi), "all ways") end
  for axis, name in ipairs(STEP) do
    local step = has_speed and { cloud.center[axis], cloud.center[axis] } or statistics.interval(particles, name)
    velocity[axis] = { step[1] * HERTZ + extra[axis], step[2] * HERTZ + extra[axis] }
  end
  emitter:change("velocity", literal.box(velocity), "{ 0, 0, 0 }")
end

return launch
