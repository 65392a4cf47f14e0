--- An instance that has been destroyed while its events were on their way. A listener cannot know that, so while it
--- hears them, the instance answers with its last values, and calls that would change it do nothing.
local classes = require("runtime.api.instances")
local tree = require("runtime.script.nested.tree")

local departed = {}

---@class mote.LastValues
---@field position mote.Vector
---@field time number
---@field params table<string, any>

---@class mote.Instance
---@field _last? mote.LastValues

local function nothing() end

---@param methods table<string, any> those that give something
local function class_of(name, methods)
  for _, class in ipairs(classes) do
    for _, method in ipairs(class.name == name and class.methods or {}) do
      methods[method.name] = methods[method.name] or nothing
    end
  end
  methods.__name, methods.__index, methods._is_departed = name, methods, true
  return methods
end

local Emitter = class_of("mote.emitter", {
  count = function()
    return 0
  end,
  particles = function()
    return {}
  end,
})

local Instance = class_of("mote.instance", {
  emitter = function()
    return setmetatable({}, Emitter)
  end,
  emitters = function()
    return {}
  end,
  effects = function()
    return {}
  end,
  finished = function()
    return true
  end,
  get = function(self, name)
    return self._last.params[name]
  end,
  owner = tree.living_owner,
  position = function(self)
    return self._last.position * 1
  end,
  time = function(self)
    return self._last.time
  end,
})

--- Call just before it is destroyed.
---@param fx mote.Instance
function departed.note_last_values(fx)
  fx._last = { position = fx:position(), time = fx:time(), params = {} }
  for name in pairs(fx._behaviour.asset:newest().plan.definition.params) do
    fx._last.params[name] = fx:get(name)
  end
end

--- Makes a destroyed instance answer.
---@param fx mote.Instance
---@param answering table<mote.Instance, table> is given it, with its own class
function departed.answer(fx, answering)
  if not fx._last or answering[fx] then return end
  answering[fx] = getmetatable(fx)
  setmetatable(fx, Instance)
end

--- Makes each raise again.
---@param answering table<mote.Instance, table>
function departed.silence(answering)
  for fx, class in pairs(answering) do
    setmetatable(fx, class)
  end
end

return departed
