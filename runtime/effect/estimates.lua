--- What an emitter's definition says about its particles before any is born: how many, how wide, and where.
local code = require("runtime.effect.code")
local curves = require("runtime.effect.schema.curves")
local orientation = require("runtime.effect.orientation")
local speed_curve = require("runtime.effect.speed_curve")
local values = require("runtime.effect.schema.values")

local estimates = {}

--- The most that one instance asks to have alive with its params at their defaults, and the field that asks for it.
--- An endless life counts as a second: only time shows whether such an emitter outgrows the GPU.
---@param planned table one of a plan's emitters
---@return number
---@return string
function estimates.peak_count(planned)
  local function initial(value)
    return value.initial or value.base
  end
  if initial(planned.capacity) < math.huge then return initial(planned.capacity), "capacity" end
  local life = 0
  for _, lifetime in ipairs(planned.lifetimes) do
    life = math.max(life, initial(lifetime) < math.huge and initial(lifetime) or 1)
  end
  local curve, peak = planned.rate_curve, planned.rate_curve[1] and 0 or 1
  for index = 2, #curve, 4 do
    local number = initial(curve[index])
    peak = math.max(peak, planned.rate_is_wave and initial(curve[1]) + math.abs(number) or number)
  end
  local span = planned.loop and life or math.min(life, initial(planned.duration))
  local steady, burst = 1.0 * initial(planned.rate) * peak * span, 0
  for _, each in ipairs(planned.bursts) do
    burst = math.max(burst, initial(each.count))
  end
  return steady + burst, steady >= burst and "rate" or "bursts"
end

--- The most that a count or a rate is, where a param or a missing value counts as 1.
local function typical(value)
  local largest = value and values.largest(value) or 1
  return largest < math.huge and largest or 1
end

--- About how many particles an emitter has at its peak, children included. What Lua emits is not counted.
---@param emitters mote.EmitterDefinition[] all of the effect's
---@param emitter mote.EmitterDefinition
---@param own_count fun(emitter: mote.EmitterDefinition): number without children
---@param counts? table<mote.EmitterDefinition, number> those that are known
---@return number
function estimates.count_with_children(emitters, emitter, own_count, counts)
  counts = counts or {}
  if counts[emitter] then return counts[emitter] end
  counts[emitter] = own_count(emitter)
  if not emitter.links.has_parents or values.largest(emitter.capacity) < math.huge then return counts[emitter] end
  for _, parent in ipairs(emitters) do
    local each = 0
    for _, field in ipairs { "on_birth", "on_collide", "on_death", "while_alive" } do
      for _, action in ipairs(parent[field]) do
        if action.emit == emitter.name and action.rate then
          each = each + typical(action.rate) * typical(emitter.lifetime)
        elseif action.emit == emitter.name then
          each = each + typical(action.count) * typical(action.chance)
        end
      end
    end
    local parents = each > 0 and estimates.count_with_children(emitters, parent, own_count, counts) or 0
    counts[emitter] = counts[emitter] + parents * each
  end
  return counts[emitter]
end

--- A bound on its sprites, in pixels at a scale of 1. It is infinite where the camera decides.
---@param emitter mote.EmitterDefinition
---@return number
function estimates.widest_sprite(emitter)
  if emitter.size_unit ~= "pixels" or values.largest(emitter.min_pixels) > 0 then return math.huge end
  if code.touches(emitter, "size") or emitter.given.stretch or orientation.is_scaled(emitter) then return math.huge end
  local factor = emitter.size_over_life and curves.largest(emitter.size_over_life) or 1
  local widest = values.largest(emitter.size) * math.max(1, values.largest(emitter.aspect)) * factor
  return widest == widest and widest or 0
end

--- Widens a box to hold the constants in a value, and notes whether it has a param.
local function cover(box, value, axis)
  box.has_param = box.has_param or value.kind == "param"
  for index, number in ipairs(value.numbers or {}) do
    for each = axis or index, axis or value.size == 1 and 3 or index do
      box[each], box[each + 3] = math.min(box[each] or number, number), math.max(box[each + 3] or number, number)
    end
  end
  for index, inner in ipairs(value.options or value.parts or { value.from, value.to }) do
    cover(box, inner, value.parts and index or axis)
  end
  return box
end

local function magnitude(value)
  local largest = 0
  for _, number in ipairs(cover({ 0, 0, 0, 0, 0, 0 }, value)) do
    largest = math.max(largest, math.abs(number))
  end
  return largest
end

--- The least and the greatest acceleration along each axis, from the forces that pull one way.
local function steady_pull(emitter)
  local sum = { 0, 0, 0, 0, 0, 0 }
  for _, force in ipairs(emitter.forces) do
    local vector = force.kind == "gravity" and force.fields.acceleration
      or force.kind == "constant" and force.fields.force
    for index, number in ipairs(vector and cover({ 0, 0, 0, 0, 0, 0 }, vector) or {}) do
      sum[index] = sum[index] + number * speed_curve.greatest(emitter)
    end
  end
  return sum
end

--- Roughly where its particles are born, in its own frame, how fast they leave, and what pulls them. It stands in for
--- an instance's bounds, until the GPU has measured those.
---@param emitter mote.EmitterDefinition
---@return number[] numbers the least corner of a box, its greatest corner, a speed, 1 if they may be anywhere, and
--- the two corners of their accelerations
function estimates.birthplace(emitter)
  local box, reach = cover({}, emitter.offset), 0
  local is_vague = box.has_param or code.touches(emitter, "position")
  for name, value in pairs(emitter.shape.fields) do
    if type(value) == "table" and (value.kind == "resource" or value.binding) then
      is_vague = true
    elseif type(value) == "table" and value.size and name ~= "arc" then
      reach = math.max(reach, magnitude(value) * (name == "size" and 0.5 or 1))
      is_vague = is_vague or cover({}, value).has_param
    end
  end
  for axis = 1, 3 do
    local margin = emitter.plane and axis == 3 and 0 or reach
    box[axis], box[axis + 3] = (box[axis] or 0) - margin, (box[axis + 3] or 0) + margin
  end
  box[7] = (magnitude(emitter.speed) + magnitude(emitter.velocity)) * speed_curve.greatest(emitter)
  box[8], box.has_param = is_vague and 1 or 0, nil
  return table.move(steady_pull(emitter), 1, 6, 9, box)
end

return estimates
