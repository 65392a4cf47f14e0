--- A position in the tables that a user passed, which knows how to complain about what stands there.
local errors = require("runtime.base.errors")
local locate = require("runtime.syntax.locate")

---@class mote.TableCursor
---@field label string what is being read, such as `emitter "smoke"`
---@field name string the field
---@field params? table<string, mote.ParamDefinition> nil until the effect is known
---@field locator? mote.Locator
---@field table? table
---@field key? any
---@field parent? mote.TableCursor
local TableCursor = {}
TableCursor.__index = TableCursor

---@param label string
---@param locator? mote.Locator
---@return mote.TableCursor
function TableCursor.new(label, locator)
  return setmetatable({ label = label, name = "", locator = locator }, TableCursor)
end

--- The same reader, moved to `table[key]`.
---@param table table
---@param key any
---@return mote.TableCursor
function TableCursor:at(table, key)
  local name = type(key) == "string" and (self.name == "" and key or self.name .. "." .. key)
  return setmetatable({
    label = self.label,
    name = name or ("%s[%s]"):format(self.name, errors.show(key)),
    params = self.params,
    locator = self.locator,
    table = table,
    key = key,
    parent = self,
  }, TableCursor)
end

--- Where the nearest named field around this position was written, or else where the user called.
---@return mote.Place?
function TableCursor:place()
  local locator, reader = self.locator or locate.locator(), self
  while reader and reader.table do
    local place = type(reader.key) == "string" and locator:find(reader.table, reader.key, reader.parent.key)
    if place then return place end
    reader = reader.parent
  end
  return locator.callers[1]
end

--- The script on disk that the place is in.
---@return string?
function TableCursor:file()
  local only = self.locator and self.locator:only_file()
  if only then return only end
  local place = self:place()
  return place and place.on_disk and place.file or nil
end

---@param format string
function TableCursor:fail(format, ...)
  errors.raise_at(self:place(), self.label .. ": " .. format:format(...))
end

---@param wanted string
---@param value any
function TableCursor:refuse(wanted, value)
  self:fail("%smust be %s, not %s", self.name == "" and "" or self.name .. " ", wanted, errors.show(value))
end

return TableCursor
