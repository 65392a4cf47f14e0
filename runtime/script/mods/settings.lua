--- A mod's settings: the defaults in its manifest, and the values with which the game overrides them.
local collections = require("runtime.base.collections")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local protected = require("runtime.script.hooks.protected")
local types = require("runtime.effect.schema.types")
local vector = require("runtime.math.vector")

local settings = {}

local MOST_SETTINGS, LONGEST_TEXT, LONGEST_LIST, MOST_BYTES = 256, 4096, 256, 1 << 20

---@class mote.World
---@field _mod_settings? table<string, table<string, any>> the game's, by the mod's name

local SCALAR = types.type("value", function(_, value, reader)
  local is_text = type(value) == "string" and #value <= LONGEST_TEXT
  if not (is_text or type(value) == "boolean" or type(value) == "number" and value == value) then
    reader:refuse(
      ("a boolean, a number, a string of up to %d bytes, a vector, a colour or a list"):format(LONGEST_TEXT),
      value
    )
  end
  return value
end) {}

local LIST = types.list { item = SCALAR, most = LONGEST_LIST }

local function copy_of(value)
  return type(value) == "table" and setmetatable(collections.copy(value), getmetatable(value)) or value
end

local function bytes_of_strings(items)
  local bytes = 0
  for _, item in ipairs(type(items) == "table" and items or { items }) do
    bytes = bytes + (type(item) == "string" and #item or 0)
  end
  return bytes
end

--- It gives a copy.
settings.FIELD = types.type("table", function(_, written, reader)
  if type(written) ~= "table" or getmetatable(written) then reader:refuse("a table of named values", written) end
  local checked, bytes = {}, 0
  for _, name in ipairs(types.entry_names(written, reader, "settings", "size = 2", MOST_SETTINGS)) do
    local value = written[name]
    local is_tuple = vector.size_of(value) or errors.class_of(value) == "mote.color"
    local items = is_tuple and table.move(value, 1, #value, 1, {}) or value
    local expected = type(value) == "table" and LIST or SCALAR
    expected:check(items, reader:at(written, name))
    checked[name], bytes = copy_of(value), bytes + bytes_of_strings(items)
    if bytes > MOST_BYTES then reader:fail("the strings of settings may take %d MB in all", MOST_BYTES >> 20) end
  end
  return checked
end) {}

--- Text that differs for any two values that do.
---@return string
local function text_of(value)
  if type(value) ~= "table" then return ("%q"):format(value) end
  local texts = {}
  for index = 1, #value do
    texts[index] = text_of(value[index])
  end
  return "{" .. table.concat(texts, ",") .. "}"
end

--- What a value must be to override this default, unless it is that.
---@return string?
local function needed_for(default, value)
  if type(default) ~= "table" then return type(value) ~= type(default) and type(default) or nil end
  if not getmetatable(default) then return type(value) ~= "table" and "list" or nil end
  local fits = type(value) == "table" and #value > 0
  for index = 1, fits and #value or 0 do
    fits = fits and type(value[index]) == "number"
  end
  return not fits and errors.class_of(default) .. " or a list of numbers" or nil
end

--- Why a value cannot override a setting.
---@param read mote.Manifest
---@return string?
local function misfit(read, name, value)
  local defaults, mod, shown = read.settings or {}, errors.show(read.name), errors.show(name)
  if defaults[name] == nil then
    return ("the mod %s has no setting %s%s"):format(mod, shown, errors.suggest(name, defaults))
  end
  local needed = needed_for(defaults[name], value)
  return needed and ("the setting %s of the mod %s must be a %s, not %s"):format(shown, mod, needed, errors.show(value))
end

--- A list of numbers, as C and saved options have it, becomes a vector or a colour if the default is one.
local function like(default, value)
  if type(default) ~= "table" or not getmetatable(default) then return copy_of(value) end
  local made = copy_of(default)
  for index = 1, #made do
    made[index] = index <= #value and value[index] or made[index]
  end
  return made
end

--- Keeps the game's values for a mod. It raises, and keeps none, if one does not fit.
---@param world mote.World
---@param name string the mod's
---@param given any
---@param read? mote.Manifest if the mod has been loaded
---@return boolean has_changed
function settings.override(world, name, given, read)
  given = types.argument("set_mod_settings", "the settings", settings.FIELD, given)
  for _, setting in ipairs(read and collections.sorted_keys(given) or {}) do
    local reason = misfit(assert(read), setting, given[setting])
    if reason then errors.raise("set_mod_settings: %s", reason) end
  end
  world._mod_settings = world._mod_settings or {}
  local kept, has_changed = world._mod_settings[name] or {}, false
  for setting, value in pairs(given) do
    local old = kept[setting]
    if old == nil and read then old = read.settings[setting] end
    kept[setting], has_changed = value, has_changed or text_of(value) ~= text_of(old)
  end
  world._mod_settings[name] = kept
  return has_changed
end

---@param world mote.World
---@param read mote.Manifest
---@return table<string, any>
---@return string? misfit of the first of the game's values that has been left out
local function merged(world, read)
  local all, given, first = {}, world._mod_settings and world._mod_settings[read.name] or {}, nil
  for name, default in pairs(read.settings or {}) do
    all[name] = copy_of(default)
  end
  for _, name in ipairs(collections.sorted_keys(given)) do
    local reason = misfit(read, name, given[name])
    if not reason then all[name] = like(all[name], given[name]) end
    first = first or reason
  end
  return all, first
end

--- The values for a mod that is starting. A player's saved options may be those of another version of it, so one that
--- does not fit is only reported.
---@param mod mote.Mod
---@param read mote.Manifest
---@return table<string, any>
---@return mote.Error? misfit
function settings.in_force(mod, read)
  local all, reason = merged(mod.world, read)
  return all, reason and protected.error(mod.path, 0, "set_mod_settings: " .. reason)
end

--- What `world:mods()` gives of them.
---@param mod mote.Mod
---@return table<string, any>?
function settings.listed(mod)
  return mod.manifest and mod.manifest.settings and (merged(mod.world, mod.manifest))
end

--- A number that changes with the values, and is 0 where there are none.
---@param values table<string, any>
---@return integer
function settings.signature(values)
  local texts = {}
  for index, name in ipairs(collections.sorted_keys(values)) do
    texts[index] = text_of(name) .. text_of(values[name])
  end
  return texts[1] and core.checksum(table.concat(texts), 0) or 0
end

return settings
