--- The order in which mods load: each after those that it depends on, and otherwise by name.
local errors = require("runtime.base.errors")
local manifest = require("runtime.script.mods.manifest")

local order = {}

order.MISSING = ", which is missing"

local function by_name(a, b)
  return a.name < b.name or a.name == b.name and a.folder < b.folder
end

local function needs(mod)
  return mod.manifest and mod.manifest.depends or {}
end

local function wishes(mod)
  return mod.manifest and mod.manifest.optional or {}
end

--- Whether one copy of a mod should load, and not another. Players leave the old zip beside the new.
---@param mod mote.Mod
---@param rival mote.Mod
---@return boolean
function order.outranks(mod, rival)
  if mod.archive and rival.archive then
    local own, other = assert(mod.manifest).version, assert(rival.manifest).version
    if not manifest.is_at_least(other, own) then return true end
    if not manifest.is_at_least(own, other) then return false end
  end
  return mod.folder < rival.folder
end

--- Whether it names any dependency, optional or not.
---@param mod mote.Mod
---@return boolean
function order.has_any(mod)
  return (needs(mod)[1] or wishes(mod)[1]) ~= nil
end

--- Those in a circle, and those that depend on them, come last. A circle is broken at an optional dependency, if it has one.
---@param mods mote.Mod[]
---@param named table<string, mote.Mod>
---@return mote.Mod[]
function order.of(mods, named)
  local waiting, sorted, placed = table.move(mods, 1, #mods, 1, {}), {}, {}
  table.sort(waiting, by_name)
  local function are_placed(dependencies)
    for _, needed in ipairs(dependencies) do
      if named[needed.name] and not placed[named[needed.name]] then return false end
    end
    return true
  end
  local function first_ready(with_optional)
    for index, mod in ipairs(waiting) do
      if are_placed(needs(mod)) and (not with_optional or are_placed(wishes(mod))) then return index end
    end
  end
  while waiting[1] do
    sorted[#sorted + 1] = table.remove(waiting, first_ready(true) or first_ready(false) or 1)
    placed[sorted[#sorted]] = true
  end
  return sorted
end

--- The names on a way from a mod back to itself.
---@return string?
local function circle_through(mod, named)
  local ways, reached = { [mod] = mod.name }, { mod }
  for _, each in ipairs(reached) do
    for _, needed in ipairs(needs(each)) do
      local other, way = named[needed.name], ways[each] .. " -> " .. needed.name
      if other == mod then return way end
      if other and not ways[other] then
        ways[other], reached[#reached + 1] = way, other
      end
    end
  end
end

--- Whether another mod is on, at any version that this one's `optional` asks for.
---@param mod mote.Mod
---@param other? mote.Mod
---@return boolean
function order.has(mod, other)
  if not (other and other.is_on) then return false end
  for _, wished in ipairs(wishes(mod)) do
    local least = wished.name == other.name and wished.least
    if least and not manifest.is_at_least(other.manifest.version, least) then return false end
  end
  return true
end

--- A mod and all that need it, directly or not, in the order of loading.
---@param mod mote.Mod
---@param mods mote.Mod[] in that order
---@return mote.Mod[]
function order.with_dependents(mod, mods)
  local found, names = { mod }, { [mod.name] = true }
  for _, other in ipairs(mods) do
    for _, needed in ipairs(other.is_on and needs(other) or {}) do
      if names[needed.name] and not names[other.name] then
        found[#found + 1], names[other.name] = other, true
      end
    end
  end
  return found
end

--- Why a mod cannot be on, as the others now stand.
---@param mod mote.Mod
---@param named table<string, mote.Mod>
---@return string?
function order.obstacle(mod, named)
  if named[mod.name] ~= mod then return ("another mod has this name, in %s"):format(named[mod.name].folder) end
  local circle = circle_through(mod, named)
  if circle then return "its dependencies are circular: " .. circle end
  for _, needed in ipairs(needs(mod)) do
    local other, shown = named[needed.name], errors.show(needed.name)
    if not other then return "it needs the mod " .. shown .. order.MISSING end
    if not other.is_on then return ("it needs the mod %s, which is off"):format(shown) end
    if needed.least and not manifest.is_at_least(other.manifest.version, needed.least) then
      return ("it needs the mod %s at %s or later, and that is at %s"):format(
        shown,
        needed.least,
        other.manifest.version
      )
    end
  end
end

return order
