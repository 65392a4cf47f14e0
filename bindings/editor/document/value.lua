--- What a document's fields are read as and set to: numbers, strings, booleans, tables, and the three classes here.
local value = {}

---@class mote.document.Call
---@field name string of one of mote's constructors, such as "range" or "force.drag"
---@field arguments any[]
local Call = {}

--- A computed part of a value. Setting a value that holds it leaves that part as it is.
---@class mote.document.Code
---@field text string
local Code = {}

---@class mote.document.Degrees
---@field degrees number
local Degrees = {}

local KINDS = { [Call] = "call", [Code] = "code", [Degrees] = "degrees" }

--- A call of one of mote's constructors: `call("range", 1, 2)`, `call("force.drag", { amount = 1 })`.
---@param name string
---@return mote.document.Call
function value.call(name, ...)
  return setmetatable({ name = name, arguments = { ... } }, Call)
end

---@param text string
---@return mote.document.Code
function value.code(text)
  return setmetatable({ text = text }, Code)
end

--- An angle that is written as `math.rad(degrees)`, and read back in radians.
---@param degrees number
---@return mote.document.Degrees
function value.degrees(degrees)
  return setmetatable({ degrees = degrees }, Degrees)
end

---@return string kind "call", "code", "degrees", or a type of Lua's
function value.kind(given)
  return KINDS[getmetatable(given)] or type(given)
end

--- Whether they mean the same. An integer equals its float, and an angle its radians.
---@return boolean
function value.same(a, b)
  if getmetatable(a) == Degrees then a = math.rad(a.degrees) end
  if getmetatable(b) == Degrees then b = math.rad(b.degrees) end
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  if value.kind(a) ~= value.kind(b) then return false end
  for key, part in pairs(a) do
    if not value.same(part, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

--- The names in a table, in the order in which they are written.
---@param given table
---@return string[]
function value.names(given)
  local names = {}
  for key in pairs(given) do
    if type(key) == "string" and key ~= "name" then names[#names + 1] = key end
  end
  table.sort(names)
  if given.name ~= nil then table.insert(names, 1, "name") end
  return names
end

return value
