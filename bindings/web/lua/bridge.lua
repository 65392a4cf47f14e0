--- Answers JavaScript's messages. Each names an operation and gives its arguments. An answer is the callbacks that Lua
--- has dropped, whether the operation succeeded, and then its result or its error.
local errors = require("runtime.base.errors")
local exposed = require("bindings.web.lua.exposed")
local messages = require("bindings.web.lua.messages")
local operations = require("bindings.web.lua.operations")
local protected = require("runtime.script.hooks.protected")

local XYZW = { "x", "y", "z", "w" }

--- The classes that cross as records of these fields.
local RECORDS = {
  ["mote.vec2"] = { "x", "y" },
  ["mote.vec3"] = { "x", "y", "z" },
  ["mote.vec4"] = XYZW,
  ["mote.rotation"] = XYZW,
  ["mote.color"] = { "r", "g", "b", "a" },
  ["mote.event"] = { "name", "fx", "id", "position", "velocity", "normal", "value" },
}

--- The classes that cross as ids.
local HELD = { ["mote.stage"] = true }
for _, class in ipairs(exposed) do
  HELD[class.source.name] = true
end

--- What JavaScript holds, by id, and each id by its object.
local objects, ids, last_id = {}, {}, 0
local dropped = {}

local Callback = {
  __gc = function(self)
    dropped[#dropped + 1] = self.id
  end,
}

local function fields_of(value)
  local names, fields = RECORDS[errors.class_of(value) or getmetatable(value)], {}
  for _, name in ipairs(names or {}) do
    fields[name] = value[name]
  end
  return not names and type(value) == "table" and value or fields
end

local function id_of(object)
  if not HELD[errors.class_of(object)] then return nil end
  if not ids[object] then
    last_id = last_id + 1
    ids[object], objects[last_id] = last_id, object
  end
  return ids[object]
end

local function object_of(id)
  return objects[id]
end

function operations.release(list)
  for _, id in ipairs(list) do
    if objects[id] then
      ids[objects[id]], objects[id] = nil, nil
    end
  end
end

---@param native mote.web.Native
---@return fun(message: string): string
return function(native)
  local references = { object_of = object_of, id_of = id_of, fields_of = fields_of }

  function references.function_of(id)
    local callback = setmetatable({ id = id }, Callback)
    return function(...)
      native.call_page(messages.write(references, callback.id, ...))
    end
  end

  function operations.stage(world)
    return require("bindings.web.lua.stage").new(world, native.present)
  end

  local function perform(name, ...)
    return operations[name](...)
  end

  local function succeed(message)
    return messages.write(references, true, (perform(messages.read(message, references))))
  end

  return function(message)
    local ok, result = protected.try(succeed, message)
    if not ok then result = messages.write(references, false, result) end
    local list = dropped
    dropped = {}
    return messages.write(references, list) .. result
  end
end
