--- Finds values that are allowed, but are probably mistakes: angles that look like degrees.
local definition = require("runtime.effect.definition")
local values = require("runtime.effect.schema.values")
local vector = require("runtime.math.vector")

--- Where each angle is within an emitter, and the least magnitude that is more likely to be degrees than radians.
local ANGLES = {
  { path = { "spread" }, least = 5 },
  { path = { "angle" }, least = 10 },
  { path = { "rotation" }, least = 10 },
  { path = { "spin" }, least = 90 },
  { path = { "size_over_life", "phase" }, least = 10 },
  { path = { "mass_over_life", "phase" }, least = 10 },
}

--- Degrees are written as round numbers, and a multiple of π never is.
local function looks_like_degrees(number, least)
  return math.abs(number) >= least and number * 2 % 1 == 0
end

---@param effect mote.Effect
---@param value mote.Value
---@return number[]
local function numbers_of(effect, value)
  local numbers = {}
  for _, part in ipairs(value.parts or {}) do
    local more = numbers_of(effect, part)
    table.move(more, 1, #more, #numbers + 1, numbers)
  end
  for _, extreme in ipairs(values.extremes(value)) do
    local ends = extreme.from and { extreme.from, extreme.to } or { effect.params[extreme.name] or extreme }
    for _, each in ipairs(ends) do
      table.move(each.numbers, 1, value.size, #numbers + 1, numbers)
    end
  end
  return numbers
end

---@param place? mote.Place
local function warning(place, label, name, number)
  local format = "%swarning: %s: %s is in radians, and %g looks like degrees: write math.rad(%g)"
  return format:format(place and ("%s:%d: "):format(place.file, place.line) or "", label, name, number, number)
end

---@param entry mote.Entry
---@return string?
local function entry_in_degrees(entry)
  local angles = entry.written.rotation and vector.components(entry.written.rotation) or {}
  for _, number in ipairs(angles[4] and {} or angles) do
    if looks_like_degrees(number, 10) then
      return warning(entry.reader:at(entry.written, "rotation"):place(), entry.reader.label, "rotation", number)
    end
  end
end

---@param effect mote.Effect
---@param found string[]
local function find_degrees(effect, found)
  for _, entry in ipairs(effect.effects) do
    found[#found + 1] = entry_in_degrees(entry)
  end
  for index, emitter in ipairs(effect.emitters) do
    for _, angle in ipairs(ANGLES) do
      local field, part = table.unpack(angle.path)
      local value = part and (emitter[field] or {})[part] or not part and emitter[field]
      for _, number in ipairs(value and numbers_of(effect, value) or {}) do
        if looks_like_degrees(number, angle.least) then
          found[#found + 1] =
            warning(definition.place_of(effect, index, field), emitter.label, table.concat(angle.path, "."), number)
          break
        end
      end
    end
  end
end

--- Writes the warnings about all effects that a world has loaded to standard error.
---@param world mote.World
---@param shown? table<string, true> those to leave out, which gains the rest
return function(world, shown)
  local found = {}
  for _, asset in pairs(world._assets) do
    local plan = asset.current and asset.current.plan
    if plan then find_degrees(plan.definition, found) end
  end
  table.sort(found)
  shown = shown or {}
  for _, text in ipairs(found) do
    if not shown[text] then io.stderr:write(text, "\n") end
    shown[text] = true
  end
end
