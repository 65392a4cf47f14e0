--- `speed_over_life`. shaders/simulate/speed_curve.glsl integrates it over each step.
local collections = require("runtime.base.collections")
local curves = require("runtime.effect.schema.curves")
local values = require("runtime.effect.schema.values")

local speed_curve = {}

--- A life is cut into this many equal pieces if the times of its keys vary, and each swing of a wave into a few.
local EVEN_PIECES, PIECES_IN_SWING, MOST_PIECES = 32, 6, 256

local function evenly(count)
  local cuts = {}
  for index = 1, count do
    cuts[index] = index / count
  end
  return cuts
end

--- The shares of a life between which the curve is smooth, in order.
---@param curve mote.Curve
---@return number[]
function speed_curve.cuts(curve)
  if not curve.keys then
    local swings = values.largest(curve.frequency)
    return evenly(swings < math.huge and math.min(math.ceil(swings * PIECES_IN_SWING), MOST_PIECES) or EVEN_PIECES)
  end
  local cuts, varies = {}, false
  for _, key in ipairs(curve.keys) do
    cuts[#cuts + 1] = key.time.numbers and key.time.numbers[1]
    varies = varies or not key.time.numbers
  end
  if varies then table.move(evenly(EVEN_PIECES), 1, EVEN_PIECES, #cuts + 1, cuts) end
  table.sort(cuts)
  return cuts
end

--- How many keys the GPU goes through to take a particle through its whole life in one step.
---@param emitter mote.EmitterDefinition
---@return integer
function speed_curve.reads(emitter)
  local curve = emitter.speed_over_life
  return curve and 3 * (#speed_curve.cuts(curve) + 1) * (curve.keys and #curve.keys or 1) or 0
end

--- The most that it multiplies a speed by. Where a param sets that, it is taken to be 1.
---@param emitter mote.EmitterDefinition
---@return number
function speed_curve.greatest(emitter)
  local greatest = emitter.speed_over_life and curves.largest(emitter.speed_over_life) or 1
  return greatest < math.huge and greatest or 1
end

--- Adds the cuts to a table: a texel with their count, and then one for each.
---@param out mote.TablePacker
---@param emitter mote.EmitterDefinition
---@return integer? address
function speed_curve.add_cuts(out, emitter)
  if not emitter.speed_over_life then return nil end
  local cuts = speed_curve.cuts(emitter.speed_over_life)
  local address = out:reserve(1 + #cuts)
  out:set_words(address, #cuts)
  for index, cut in ipairs(cuts) do
    out:set_words(address + index, (string.unpack("I4", string.pack("f", cut))))
  end
  return address
end

---@param value mote.Value
---@param factor number
---@return mote.Value
local function scaled(value, factor)
  local copy = collections.copy(value)
  if value.numbers then
    copy.numbers = { value.numbers[1] * factor }
  elseif value.options then
    copy.options = {}
    for index, option in ipairs(value.options) do
      copy.options[index] = scaled(option, factor)
    end
  else
    copy.from = scaled(value.from or { kind = "constant", size = 1, numbers = { 0 } }, factor)
    copy.to = scaled(value.to or { kind = "constant", size = 1, numbers = { 1 } }, factor)
  end
  return copy
end

--- Where both vary, the curve's value counts as its largest.
local function product(stretch, speed)
  if stretch.numbers then return scaled(speed, stretch.numbers[1]) end
  local factor = speed.numbers and speed.numbers[1] or values.largest(speed)
  return scaled(stretch, factor < math.huge and factor or 1)
end

--- What fills the `stretch` of its appearance. That is seconds of travel, so it follows the curve.
---@param emitter mote.EmitterDefinition
---@return mote.SlotSource?
function speed_curve.stretch(emitter)
  if not emitter.given.stretch then return nil end
  local curve = emitter.speed_over_life
  if not curve then return { value = emitter.stretch, name = "stretch" } end
  local made = collections.copy(curve)
  if curve.keys then
    made.keys = {}
    for index, key in ipairs(curve.keys) do
      made.keys[index] = { time = key.time, value = product(emitter.stretch, key.value), ease = key.ease }
    end
  else
    made.offset, made.amplitude = product(emitter.stretch, curve.offset), product(emitter.stretch, curve.amplitude)
  end
  return { curve = made, name = "stretch_over_life" }
end

return speed_curve
