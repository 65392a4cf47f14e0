--- A function that hears the events or the messages of one name.
local OrderedSet = require("runtime.base.ordered_set")
local Scope = require("runtime.script.hooks.scope")
local arguments = require("runtime.script.arguments")
local types = require("runtime.effect.schema.types")

local listener = {}

local NAME, FUNCTION = types.string {}, types.hook {}

--- Stands for the behaviour of a restored listener whose instance had been destroyed.
---@type any
listener.ORPHAN = { owner = {} }

--- By the name of their event, oldest first.
---@alias mote.Listeners table<string, mote.OrderedSet>

---@class mote.Listener: mote.Owned
---@field _f? fun(e: mote.Event) nil once it is cancelled
---@field _world? mote.World
---@field _name? string
---@field _among? mote.Listeners
---@field _behaviour? mote.Behaviour whose Lua made it
---@field _hook? function the `on_event` that it stands for
local Listener = {}

function Listener:cancel()
  local among, name = self._among, self._name
  if not (among and name) or Scope.postpones(self._world, self, Listener.cancel) then return end
  among[name]:remove(self)
  among[name], self._among, self._f = among[name]:next() and among[name], nil, nil
  Scope.disown(self)
end

arguments.define_class(Listener, "mote.listener")

---@param world mote.World
---@param among mote.Listeners
---@param name string
---@param f fun(e: mote.Event)
---@return mote.Listener
function listener.new(world, among, name, f)
  types.argument("on", "the event's name", NAME, name)
  types.argument("on", "the listener", FUNCTION, f)
  local self = setmetatable({ _f = f, _name = name, _among = among, _behaviour = world._running }, Listener)
  self._world = world
  among[name] = among[name] or OrderedSet.new()
  among[name]:add(self)
  Scope.adopt(world, self, Listener.cancel)
  return self
end

--- Adds those of one name to the end of a list.
---@param among? mote.Listeners
---@param name string
---@param list mote.Listener[]
---@return mote.Listener[] list
function listener.append_named(among, name, list)
  return among and among[name] and among[name]:append_to(list) or list
end

--- The same for those of every name.
---@param among? mote.Listeners
---@param list mote.Listener[]
---@return mote.Listener[] list
function listener.append_all(among, list)
  for _, set in pairs(among or {}) do
    set:append_to(list)
  end
  return list
end

return listener
