--- Sorts Wfx's particles into groups that one emitter can stand for. An emitter draws each number evenly and apart from
--- the others, so a group is split where a number has a gap, or where two go together.
local Refusal = require("bindings.import.errors")
local launch = require("bindings.import.wfx.launch")
local statistics = require("bindings.import.wfx.statistics")

local MOST_KINDS, MOST_GROUPS, LEAST_SPLIT = 128, 32, 64

--- The share of a number's range that counts as a gap, and the correlation that counts as going together.
local GAP, TIE = 0.25, 0.2

local LAUNCH = { x = true, y = true, z = true, vx = true, vy = true, vz = true }
local NUMBERS = { "size_offset", "size_amplitude", "size_phase", "mass_offset", "mass_amplitude", "mass_phase" }
table.move({ "life", "x", "y", "z", "vx", "vy", "vz" }, 1, 7, #NUMBERS + 1, NUMBERS)

---@class mote.WfxGroup
---@field [integer] mote.WfxParticle
---@field cut? { name: string, at: number, need: number } where it would best be split

local function varying_numbers(group)
  local numbers = {}
  for _, name in ipairs(NUMBERS) do
    local mean, deviation, least, most = statistics.of(group, name)
    if deviation > 1e-4 * math.max(math.abs(mean), 0.01) then
      numbers[#numbers + 1] = { name = name, mean = mean, deviation = deviation, least = least, most = most }
    end
  end
  return numbers
end

local function cut_at_gap(group, numbers)
  for _, number in ipairs(numbers) do
    local width, middle = statistics.widest_gap(group, number.name)
    -- Chance leaves wide gaps among a few.
    if width > (number.most - number.least) * math.min(math.max(GAP, 12 / #group), 0.9) then
      return { name = number.name, at = middle, need = math.huge }
    end
  end
end

local function cut_at_tie(group, numbers)
  local strongest, cut = math.max(TIE, 4 / math.sqrt(#group)), nil
  local is_outward = launch.is_outward(group)
  for index, first in ipairs(numbers) do
    for _, second in ipairs { table.unpack(numbers, index + 1) } do
      local is_explained = is_outward and LAUNCH[first.name] and LAUNCH[second.name]
      local tie = is_explained and 0 or math.abs(statistics.correlation(group, first, second))
      if tie > strongest then
        strongest, cut = tie, { name = second.name, at = second.mean, need = tie * #group }
      end
    end
  end
  return cut
end

---@return mote.WfxGroup
local function with_cut(group)
  local numbers = varying_numbers(group)
  group.cut = #group > 2 and cut_at_gap(group, numbers) or #group >= LEAST_SPLIT and cut_at_tie(group, numbers) or nil
  return group
end

--- Those that no range can join, in the order that they are drawn.
local function kinds_of(particles)
  local groups, by_key = {}, {}
  for _, particle in ipairs(particles) do
    local key = ("dBffff"):pack(particle.emitter, particle.is_additive and 1 or 0, table.unpack(particle.frames))
    if not by_key[key] then
      by_key[key] = {}
      groups[#groups + 1] = by_key[key]
    end
    if #groups > MOST_KINDS then Refusal.raise("it has more than %d pairs of an emitter and a picture", MOST_KINDS) end
    table.insert(by_key[key], particle)
  end
  return groups
end

local function neediest(groups)
  local found, need = nil, 0
  for index, group in ipairs(groups) do
    if group.cut and group.cut.need > need then
      found, need = index, group.cut.need
    end
  end
  return found
end

--- A group that still has a `cut` is one that there was no room to split.
---@param particles mote.WfxParticle[]
---@return mote.WfxGroup[]
return function(particles)
  local groups = kinds_of(particles)
  for _, group in ipairs(groups) do
    with_cut(group)
  end
  for _ = #groups + 1, MOST_GROUPS do
    local index = neediest(groups)
    if not index then break end
    local cut, below, above = groups[index].cut, {}, {}
    for _, particle in ipairs(groups[index]) do
      table.insert(particle[cut.name] < cut.at and below or above, particle)
    end
    groups[index] = with_cut(below)
    table.insert(groups, index + 1, with_cut(above))
  end
  return groups
end
