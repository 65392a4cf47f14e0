--- Finds a camera that shows an effect well, by playing a copy of it for a few seconds.
local curves = require("runtime.effect.schema.curves")
local definition = require("runtime.effect.definition")
local drawn_positions = require("bindings.viewer.drawn_positions")
local mote = require("mote")
local values = require("runtime.effect.schema.values")

local FOV, MARGIN, FARTHEST = math.rad(40), 1.15, 1e8
local PITCH, STAGE_PITCH = math.rad(12), math.rad(22)

--- The moments that it looks at, the particles that it takes from each emitter then, and the share of those at
--- either extreme that may be left out of the picture.
local TIMES, SAMPLE, STRAYS = { 0.1, 0.3, 0.6, 1, 2, 4 }, 512, 0.02

--- The side of the trial pictures in pixels, the change in a byte that counts as seen, and the share of what is seen
--- that may lie past each edge.
local SIDE, FAINT, SPILL = 96, 16, 0.002

--- Past this many particles, trial pictures take too long.
local MOST_DRAWN = 50000

--- A prop at least FLATNESS times as wide as it is tall may be a floor. One that would make the picture more than about
--- SCENERY times the size of the effect does not have to fit in it.
local FLATNESS, SCENERY = 4, 2

--- The most moments that it looks at in a span.
local SPAN_TIMES = 12

---@alias mote.Span { start: number, frames: integer, fps: number }

---@param span? mote.Span
---@return number[]
local function times_of(span)
  if not span then return TIMES end
  local times, count = {}, math.min(span.frames, SPAN_TIMES)
  for index = 1, count do
    times[index] = span.start + (index - 1) * (span.frames - 1) // math.max(count - 1, 1) / span.fps
  end
  return times
end

local function sprite_radius(emitter)
  local size = values.largest(emitter.size) * (emitter.size_over_life and curves.largest(emitter.size_over_life) or 1)
  return emitter.size_unit == "world" and size < math.huge and size / 3 or 0
end

---@class mote.Effect
---@field most_particles? number a mod's budget, which holds in a rehearsal too

--- Calls `look(world, fx)` at each moment. A scratch world leaves the real one's seeds and clocks alone.
local function rehearse(effect, span, look)
  local world = mote.world { splat_limit = 0, max_particles = effect.most_particles }
  local fx, clock, has_shown = world:spawn(definition.with(effect, "hooks", {})), 0, {}
  local times = times_of(span)
  -- An emitter that shows nothing is made to, in case Lua drives it. In a span, only the effect's own hooks can.
  local prompt_time = not span and times[#times - 2] or next(effect.hooks) and times[1]
  for _, time in ipairs(times) do
    world:advance(time - clock)
    clock = time
    look(world, fx)
    for index, emitter in ipairs(fx:emitters()) do
      -- Children belong where their parents go, and not at the emitter.
      has_shown[index] = has_shown[index] or effect.emitters[index].links.has_parents or emitter:count() > 0
      if time == prompt_time and not has_shown[index] then emitter:emit(SAMPLE // 8) end
    end
  end
  world:destroy()
end

--- The positions of each emitter above `floor`, by axis, and the most particles that were alive.
local function sample(effect, span, floor)
  local samples, most = {}, 0
  rehearse(effect, span, function(_, fx)
    local alive = 0
    for index, emitter in ipairs(fx:emitters()) do
      samples[index], alive = samples[index] or { {}, {}, {} }, alive + emitter:count()
      for _, position in ipairs(drawn_positions(effect, fx, index, SAMPLE)) do
        if position.y >= floor then
          for axis = 1, 3 do
            table.insert(samples[index][axis], position[axis])
          end
        end
      end
    end
    most = math.max(most, alive)
  end)
  return samples, most
end

local function bounds(effect, samples)
  local low, high = { math.huge, math.huge, math.huge }, { -math.huge, -math.huge, -math.huge }
  for index, axes in ipairs(samples) do
    local radius = sprite_radius(effect.emitters[index])
    for axis, places in ipairs(axes) do
      local finite = {}
      for _, place in ipairs(places) do
        if math.abs(place) < FARTHEST then finite[#finite + 1] = place end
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

--- The copy runs no hooks and is not drawn, so its particles fall through the floor that the real ones land on.
---@param props mote.Box[]
local function floor_of(props)
  local floor = math.huge
  for _, box in ipairs(props) do
    local size = box.high - box.low
    if size.y * FLATNESS <= math.min(size.x, size.z) then floor = math.min(floor, box.low.y) end
  end
  return floor <= 0 and floor or -math.huge
end

---@param props mote.Box[]
local function with_props(low, high, props)
  local length, center = mote.math.length, (low + high) / 2
  local largest = SCENERY * length(high - low)
  for _, box in ipairs(props) do
    if length(box.low - center) + length(box.high - center) <= largest then
      for axis = 1, 3 do
        low[axis], high[axis] = math.min(low[axis], box.low[axis]), math.max(high[axis], box.high[axis])
      end
    end
  end
  return low, high
end

--- How much shows in each column and each row, over all moments. Black shows light, and white shows dark smoke.
local function exposure(effect, span, camera)
  local columns, rows = {}, {}
  rehearse(effect, span, function(world)
    for background, level in pairs { ["#000000"] = 0, ["#ffffff"] = 255 } do
      local picture = world:capture { width = SIDE, height = SIDE, camera = camera, background = background }
      for y = 1, SIDE do
        for x = 1, SIDE do
          local r, g, b = picture:pixel(x - 1, y - 1)
          local change = math.max(math.abs(r - level), math.abs(g - level), math.abs(b - level))
          local seen = math.max(change - FAINT, 0)
          columns[x], rows[y] = (columns[x] or 0) + seen, (rows[y] or 0) + seen
        end
      end
    end
  end)
  return columns, rows
end

--- The middle and half width of what shows, in a picture that runs from -1 to 1, or nothing if it is blank.
local function extent(amounts)
  local total = 0
  for _, amount in ipairs(amounts) do
    total = total + amount
  end
  if total == 0 then return end
  local passed, first, last = 0, nil, nil
  for index, amount in ipairs(amounts) do
    passed = passed + amount
    first = first or passed > total * SPILL and index - 1
    last = last or passed >= total * (1 - SPILL) and index
  end
  return (first + last) / SIDE - 1, (last - first) / SIDE
end

local function camera_at(target, pitch, distance, fov)
  local position = target + mote.vec3(0, math.sin(pitch), math.cos(pitch)) * distance
  return mote.camera { position = position, target = target, fov = fov, near = distance / 200, far = distance * 200 }
end

--- Positions say nothing of pivots, sizes set by params or faint halos, so a wider trial view corrects the first guess.
local function corrected(effect, span, aspect, target, pitch, distance)
  local slope = math.tan(FOV / 2) * math.max(aspect, 1.5)
  local columns, rows = exposure(effect, span, camera_at(target, pitch, distance, 2 * math.atan(slope)))
  local x, half_width = extent(columns)
  local y, half_height = extent(rows)
  if not (x and y and half_width and half_height) then return target, distance end
  local shift = mote.vec3(x, -y * math.cos(pitch), y * math.sin(pitch)) * (distance * slope)
  local zoom = math.max(half_height, half_width / aspect) * MARGIN * slope / math.tan(FOV / 2)
  -- Sparse particles are too faint to count in a small picture, so it does not close in far.
  return target + shift, math.min(distance * math.max(zoom, 0.6), FARTHEST)
end

---@param effect mote.Effect
---@param aspect number the picture's width over its height
---@param props? mote.Box[] round those that it has made
---@param span? mote.Span the frames to hold; without one, its first seconds
---@return mote.Camera
return function(effect, aspect, props, span)
  props = props or {}
  local samples, most = sample(effect, span, floor_of(props))
  local low, high = bounds(effect, samples)
  low, high = with_props(low, high, props)
  local center, half = (low + high) / 2, (high - low) / 2
  local is_flat = true
  for _, emitter in ipairs(effect.emitters) do
    is_flat = is_flat and emitter.plane == "xy"
  end
  local pitch = is_flat and 0 or props[1] and STAGE_PITCH or PITCH
  local tall = math.max(half.y * math.cos(pitch) + half.z * math.sin(pitch), half.x / aspect, 0.05)
  local distance = math.min(tall * MARGIN / math.tan(FOV / 2) + half.z / 2, FARTHEST)
  if most <= MOST_DRAWN and not props[1] then
    center, distance = corrected(effect, span, aspect, center, pitch, distance)
  end
  return camera_at(center, pitch, distance, FOV)
end
