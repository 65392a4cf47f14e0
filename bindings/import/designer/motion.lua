--- The two ways in which a particle of a .pex or a .plist moves: gravity mode and radius mode.
local Refusal = require("bindings.import.errors")
local errors = require("runtime.base.errors")
local literal = require("bindings.import.literal")

local RADIANS = math.pi / 180

local GRAVITY_KEYS = "speed speedVariance sourcePositionVariancex sourcePositionVariancey gravityx gravityy"
  .. " radialAcceleration radialAccelVariance tangentialAcceleration tangentialAccelVariance"
local RADIUS_KEYS = "maxRadius maxRadiusVariance minRadius minRadiusVariance rotatePerSecond rotatePerSecondVariance"

---@param design mote.Design
---@param names string the keys of the other mode
---@param mode string
local function pass_over(design, names, mode)
  for name in names:gmatch("%S+") do
    local text = design.settings:pass_over(name)
    if text then design.script:lose("%s, which is %s: %s mode never reads it.", name, errors.show(text), mode) end
  end
end

---@param design mote.Design
local function read_gravity_mode(design)
  local settings = design.settings
  local function pair(name)
    return { (settings:number(name .. "x")), (settings:number(name .. "y")) }
  end
  pass_over(design, RADIUS_KEYS, "gravity")
  return {
    angle = settings:interval("angle"),
    speed = settings:interval("speed"),
    area = pair("sourcePositionVariance"),
    gravity = pair("gravity"),
    radial = settings:interval("radialAcceleration", "radialAccelVariance"),
    tangential = settings:interval("tangentialAcceleration", "tangentialAccelVariance"),
  }
end

---@param design mote.Design
local function read_radius_mode(design)
  local settings = design.settings
  pass_over(design, GRAVITY_KEYS, "radius")
  return {
    angle = settings:interval("angle"),
    start_radius = settings:interval("maxRadius"),
    finish_radius = settings:interval("minRadius"),
    keeps_radius = not design.is_starling and settings:number("minRadius") == -1,
    turning = settings:interval("rotatePerSecond"),
  }
end

---@param emitter mote.ScriptEmitter
local function write_launch(emitter, motion, x, y)
  local speed = literal.range(motion.speed)
  if speed == "0" then return end
  emitter:set("speed", speed)
  local angle, spread = (motion.angle[1] + motion.angle[2]) / 2, (motion.angle[2] - motion.angle[1]) / 2
  local halves = spread / 180
  if halves > 0.5 and math.abs(halves - math.floor(halves + 0.5)) < 1e-3 then
    return emitter:set("spread", literal.number(math.pi), "all ways")
  end
  emitter:set("direction", literal.vector { x * math.cos(angle * RADIANS), y * math.sin(angle * RADIANS) })
  if halves > 1 then
    emitter:attribute("veer", literal.range({ -spread, spread }, RADIANS))
    emitter:write("init", "-- Past a half turn each way, some directions come up more often than others.")
    emitter:write("init", "p.velocity = mote.rotation(mote.vec3(0, 0, 1), p.veer) * p.velocity")
  elseif spread > 0 then
    emitter:set("spread", literal.number(spread * RADIANS), literal.number(spread) .. "° each way")
  end
end

---@param design mote.Design
---@param emitter mote.ScriptEmitter
local function write_gravity_mode(design, emitter, motion, mirror, flip)
  local size = literal.vector { 2 * math.abs(motion.area[1]), 2 * math.abs(motion.area[2]) }
  if size ~= "{ 0, 0 }" then emitter:set("shape", ("mote.shape.box { size = %s }"):format(size)) end
  write_launch(emitter, motion, flip, flip * mirror)
  local gravity = literal.vector { motion.gravity[1] * flip, motion.gravity[2] * flip * mirror }
  if gravity ~= "{ 0, 0 }" then emitter:force("mote.force.gravity " .. gravity) end
  local around, inward = literal.range(motion.tangential, flip * mirror), literal.range(motion.radial, -flip)
  if around == "0" and inward == "0" then return end
  emitter:force(("mote.force.vortex { strength = %s, pull = %s, radius = 0.01, falloff = 0 }"):format(around, inward))
  design.script:lose(
    "A centre for each particle, where the emitter was at its birth: the vortex follows an emitter that moves."
  )
end

---@param emitter mote.ScriptEmitter
local function write_radius_mode(emitter, motion, mirror)
  emitter:set("space", '"local"')
  emitter:attribute("start_radius", literal.range(motion.start_radius))
  if not motion.keeps_radius then emitter:attribute("finish_radius", literal.range(motion.finish_radius)) end
  emitter:attribute("bearing", literal.range(motion.angle, mirror * RADIANS))
  emitter:attribute("turning", literal.range(motion.turning, mirror * RADIANS))
  emitter:write("init", "p.position = mote.vec3(math.cos(p.bearing), math.sin(p.bearing), 0) * -p.start_radius")
  emitter:write("update", "-- It circles the emitter, at `turning` radians a second.")
  emitter:write("update", "local age = p.age + dt")
  local mixed = "mote.math.mix(p.start_radius, p.finish_radius, age / p.lifetime)"
  emitter:write("update", "local radius = %s", motion.keeps_radius and "p.start_radius" or mixed)
  emitter:write("update", "local bearing = p.bearing + p.turning * age")
  emitter:write("update", "p.position = mote.vec3(math.cos(bearing), math.sin(bearing), 0) * -radius")
end

---@param design mote.Design
---@param emitter mote.ScriptEmitter
return function(design, emitter)
  local mirror = design.is_starling and -design.up or design.up
  local flip = not design.is_starling and design.settings:number("yCoordFlipped", 1) < 0 and -1 or 1
  local mode, line = design.settings:number("emitterType")
  if mode == 0 then return write_gravity_mode(design, emitter, read_gravity_mode(design), mirror, flip) end
  if mode == 1 then return write_radius_mode(emitter, read_radius_mode(design), mirror * flip) end
  Refusal.raise_at(line, "emitterType needs to be 0 (gravity) or 1 (radius), not %s", literal.number(mode))
end
