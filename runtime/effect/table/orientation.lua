--- The part of an emitter's table that turns and scales its particles. shaders/library/orientation.glsl reads it.
local constants = require("runtime.effect.table.constants")
local keys = require("runtime.math.keys")
local orientation = require("runtime.effect.orientation")
local record = require("runtime.effect.table.record")
local records = require("runtime.effect.table.records")

local orientation_table = {}

--- The header's word `orienting`.
---@param emitter mote.EmitterDefinition
---@return integer
function orientation_table.flags(emitter)
  local curve = emitter.spin_over_life
  return constants.join {
    HAS_ORIENTATION = emitter.align == "fixed" or curve or orientation.is_scaled(emitter),
    SPIN_VARIES = curve,
    SPIN_IS_WAVE = curve and not curve.keys,
  }
end

--- The names are those that a curve's instructions give, so a range picks what it would in any other curve.
---@param curve? mote.Curve
---@return table<string, mote.SlotSource?>[]
local function spin_keys(curve)
  local NAME, list = "spin_over_life", {}
  if curve and not curve.keys then
    list[1] = {}
    for index, part in ipairs { "offset", "amplitude", "frequency", "phase" } do
      list[1]["key_" .. ("xyzw"):sub(index, index)] = records.value(curve[part], NAME .. part)
    end
  end
  for index, key in ipairs(curve and curve.keys or {}) do
    local ease = keys.EASES[key.ease or "linear"]
    list[index] = {
      key_x = records.value(key.time, NAME .. "@"),
      key_y = records.value(key.value, NAME .. index),
      key_z = records.number(ease.bias),
      key_w = records.number(ease.slope),
    }
  end
  return list
end

--- Adds a record for each key of `spin_over_life`, and then the emitter's own. Each takes the most room that one can.
---@param out mote.TablePacker
---@param emitter mote.EmitterDefinition
---@return integer? address of the first
---@return integer? key_count
function orientation_table.add(out, emitter)
  if orientation_table.flags(emitter) == 0 then return nil end
  local slots, list = records.ORIENTATION.slots, spin_keys(emitter.spin_over_life)
  list[#list + 1] = records.ORIENTATION.sources(emitter)
  local texels = 1 + record.VECTORS
  local first = out:reserve(texels * #list)
  for address = first, #out.texels - 1 do
    out:set_words(address, 0)
  end
  for index, sources in ipairs(list) do
    out:set_record(first + texels * (index - 1), slots, sources)
  end
  return first, #list - 1
end

return orientation_table
