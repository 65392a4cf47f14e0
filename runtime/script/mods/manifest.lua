--- `mote.mod`: what a mod's mod.lua returns.
local TableCursor = require("runtime.effect.schema.table_cursor")
local errors = require("runtime.base.errors")
local locate = require("runtime.syntax.locate")
local settings = require("runtime.script.mods.settings")
local types = require("runtime.effect.schema.types")

local manifest = {}

---@class mote.Dependency
---@field name string
---@field least? string version

---@class mote.Manifest
---@field name string
---@field version string
---@field author? string
---@field description? string
---@field depends mote.Dependency[]
---@field optional mote.Dependency[]
---@field settings? table<string, any> the defaults
---@field on_load? function
---@field on_unload? function
---@field on_signal? function
---@field on_update? function
---@field source? string the text of its mod.lua
---@field place? mote.Place
local Manifest = { __name = "mote.mod" }

local LONGEST_NAME, MOST_DEPENDENCIES = 64, 256

local function is_name(value)
  return type(value) == "string" and #value <= LONGEST_NAME and value:find("^[^%s%c:/\\<>=][^%c:/\\<>=]*$") ~= nil
end

local function is_version(value)
  return type(value) == "string" and #value <= LONGEST_NAME and value:find("^%d[%w%.%-%+]*$") ~= nil
end

--- The name of a mod or a mount.
manifest.NAME = types.type("name", function(_, value, reader)
  if not is_name(value) then
    reader:refuse(("a name of up to %d characters, with none of : / \\ < > ="):format(LONGEST_NAME), value)
  end
  return value
end) { required = true }

local VERSION = types.type("version", function(_, value, reader)
  local text = type(value) == "number" and tostring(value) or value
  if not is_version(text) then reader:refuse('a version, such as "1.2"', value) end
  return text
end)

local DEPENDENCY = types.type("dependency", function(_, value, reader)
  local is_short = type(value) == "string" and #value <= 3 * LONGEST_NAME
  local name, least = (is_short and value or ""):match("^%s*(.-)%s*>=%s*(.-)%s*$")
  if not (is_name(name or value) and is_version(least or "0")) then reader:refuse('"name" or "name >= 1.2"', value) end
  return { name = name or value, least = least }
end)

local TEXT = types.type("string", function(self, value, reader)
  if type(value) ~= "string" or #value > self.most or not utf8.len(value) or value:find("[\0-\8\11\12\14-\31]") then
    reader:refuse(("a text in UTF-8, of up to %d bytes"):format(self.most), value)
  end
  return value
end)

local FIELDS = types.record {
  { "name", manifest.NAME },
  { "version", VERSION { default = "0" } },
  { "author", TEXT { most = 256 } },
  { "description", TEXT { most = 4096 } },
  { "depends", types.list { item = DEPENDENCY {}, most = MOST_DEPENDENCIES, default = {} } },
  { "optional", types.list { item = DEPENDENCY {}, most = MOST_DEPENDENCIES, default = {} } },
  { "settings", settings.FIELD },
  { "on_load", types.hook {} },
  { "on_unload", types.hook {} },
  { "on_signal", types.hook {} },
  { "on_update", types.hook {} },
}

---@param written table with the fields above
---@return mote.Manifest
function manifest.define(written)
  local locator = locate.locator()
  local checked = FIELDS:check(written, TableCursor.new("mote.mod", locator))
  checked.place = locator.callers[1]
  return setmetatable(checked, Manifest)
end

---@param value any
---@return boolean
function manifest.is(value)
  return errors.class_of(value) == Manifest.__name
end

local function numbers_in(version)
  local numbers = {}
  for digits in version:match("^[%d%.]*"):gmatch("%d+") do
    numbers[#numbers + 1] = tonumber(digits)
  end
  return numbers
end

--- Compares the numbers between the dots, so 1.10 is after 1.9.
---@param version string
---@param least string
---@return boolean
function manifest.is_at_least(version, least)
  local has, needs = numbers_in(version), numbers_in(least)
  for index = 1, math.max(#has, #needs) do
    if (has[index] or 0) ~= (needs[index] or 0) then return (has[index] or 0) > (needs[index] or 0) end
  end
  return true
end

return manifest
