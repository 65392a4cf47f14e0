--- A position in the tables that a user passed, which knows how to complain about what stands there.
local locate = require("runtime.syntax.locate")
local problem = require("runtime.base.errors")

---@class mote.Reader
---@field label string what is being read, such as `emitter "smoke"`
---@field name string the field
---@field params? table<string, mote.ParamDefinition> nil until the effect is known
---@field locator? mote.Locator
---@field table? table
---@field key? any
---@field parent? mote.Reader
local Reader = {}
Reader.__index = Reader

---@param label string
---@param locator? mote.Locator
---@return mote.Reader
function Reader.new(label, locator)
  return setmetatable({ label = label, name = "", locator = locator }, Reader)
end

--- The same reader, moved to `table[key]`.
---@param table table
---@param key any
---@return mote.Reader
function Reader:at(table, key)
  local name = type(key) == "string" and (self.name == "" and key or self.name .. "." .. key)
  return setmetatable({
    label = self.label,
    name = name or ("%s[%s]"):format(self.name, problem.show(key)),
    params = self.params,
    locator = self.locator,
    table = table,
    key = key,
    parent = self,
  }, Reader)
end

--- Where the nearest named field around this position was written, or else where the user called.
---@return mote.Place?
function Reader:place()
  local locator, reader = self.locator or locate.locator(), self
  while reader and reader.table do
    local place = type(reader.key) == "string" and locator:find(reader.table, reader.key, reader.parent.key)
    if place then return place end
    reader = reader.parent
  end
  return locator.callers[1]
end

---@param format string
function Reader:fail(format, ...)
  problem.raise_at(self:place(), self.label .. ": " .. format:format(...))
end

---@param wanted string
---@param value any
function Reader:refuse(wanted, value)
  self:fail("%smust be %s, not %s", self.name == "" and "" or self.name .. " ", wanted, problem.show(value))
end

return Reader
