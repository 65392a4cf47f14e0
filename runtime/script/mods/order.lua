--- The order in which mods load: each after those that it depends on, and otherwise by name.
local errors = require("runtime.base.errors")
local manifest = require("runtime.script.mods.manifest")

local order = {}

local function by_name(a, b)
  return a.name < b.name or a.name == b.name and a.folder < b.folder
end

local function needs(mod)
  return mod.manifest and mod.manifest.depends or {}
end

--- Those in a circle, and those that depend on them, come last.
---@param mods mote.Mod[]
---@param named table<string, mote.Mod>
---@return mote.Mod[]
function order.of(mods, named)
  local waiting, sorted, placed = table.move(mods, 1, #mods, 1, {}), {}, {}
  table.sort(waiting, by_name)
  local function is_ready(mod)
    for _, needed in ipairs(needs(mod)) do
      if named[needed.name] and not placed[named[needed.name]] then return false end
    end
    return true
  end
  while waiting[1] do
    local index = 1
    while waiting[index] and not is_ready(waiting[index]) do
      index = index + 1
    end
    sorted[#sorted + 1] = table.remove(waiting, waiting[index] and index or 1)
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
    if not other then return ("it needs the mod %s, which is missing"):format(shown) end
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
