--- Finds a camera that shows an effect well, by playing a copy of it for a few seconds.
local definition = require("runtime.effect.definition")
local mote = require("mote")
local values = require("runtime.effect.values")
local curves = require("runtime.effect.curves")

local FOV, PITCH, MARGIN = math.rad(40), math.rad(12), 1.15

--- The moments that it looks at, the particles that it takes from each emitter then, and the share of those at
--- either extreme that may be left out of the picture.
local TIMES, SAMPLE, STRAYS = { 0.1, 0.3, 0.6, 1, 2, 4 }, 512, 0.02

local function sprite_radius(emitter)
  local size = values.largest(emitter.size) * (emitter.size_over_life and curves.largest(emitter.size_over_life) or 1)
  return emitter.size_unit == "world" and size < math.huge and size / 3 or 0
end

--- The positions of each emitter, by axis. A scratch world leaves the real one's seeds and clocks alone.
local function sample(effect)
  local world = mote.world { splat_limit = 0 }
  local fx, samples, clock = world:spawn(definition.without_hooks(effect)), {}, 0
  for _, time in ipairs(TIMES) do
    world:advance(time - clock)
    clock = time
    for index, emitter in ipairs(fx:emitters()) do
      samples[index] = samples[index] or { {}, {}, {} }
      if time == TIMES[#TIMES - 2] and not samples[index][1][1] and emitter:count() == 0 then
        emitter:emit(SAMPLE // 8)
      end
      for _, particle in ipairs(emitter:particles(SAMPLE)) do
        for axis = 1, 3 do
          table.insert(samples[index][axis], particle.position[axis])
        end
      end
    end
  end
  world:destroy()
  return samples
end

local function bounds(effect)
  local low, high = { math.huge, math.huge, math.huge }, { -math.huge, -math.huge, -math.huge }
  for index, axes in ipairs(sample(effect)) do
    local radius = sprite_radius(effect.emitters[index])
    for axis, places in ipairs(axes) do
      local finite = {}
      for _, place in ipairs(places) do
        if math.abs(place) < 1e8 then finite[#finite + 1] = place end
      end
      table.sort(finite)
      local strays = math.floor(#finite * STRAYS)
      low[axis] = math.min(low[axis], (finite[1 + strays] or math.huge) - radius)
      high[axis] = math.max(high[axis], (finite[#finite - strays] or -math.huge) + radius)
    end
  end
  if low[1] > high[1] or low[2] > high[2] or low[3] > high[3] then return mote.vec3(-1, 0, -1), mote.vec3(1, 2, 1) end
  return mote.vec3(low), mote.vec3(high)
end

---@param effect mote.Effect
---@param aspect number the picture's width over its height
---@return mote.Camera
return function(effect, aspect)
  local low, high = bounds(effect)
  local center, half = (low + high) / 2, (high - low) / 2
  local is_flat = true
  for _, emitter in ipairs(effect.emitters) do
    is_flat = is_flat and emitter.plane == "xy"
  end
  local pitch = is_flat and 0 or PITCH
  local tall = math.max(half.y * math.cos(pitch) + half.z * math.sin(pitch), half.x / aspect, 0.05)
  local distance = math.min(tall * MARGIN / math.tan(FOV / 2) + half.z / 2, 1e8)
  local position = center + mote.vec3(0, math.sin(pitch), math.cos(pitch)) * distance
  return mote.camera { position = position, target = center, fov = FOV, near = distance / 200, far = distance * 200 }
end
