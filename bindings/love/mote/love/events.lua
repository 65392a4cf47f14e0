--- What a world tells the game at the end of an update: particles' events, mods' messages, and finishes.
local here = (...):match("^(.*)%.")
local instance = require(here .. ".instance") ---@module "mote.love.instance"
local library = require(here .. ".library") ---@module "mote.love.library"
local values = require(here .. ".values") ---@module "mote.love.values"

local ffi = require("ffi")

local events = {}

local C = library.C

---@class mote.love.Event
---@field name string
---@field instance? mote.love.Instance
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field nx number
---@field ny number
---@field value number
---@field mod? string that sent it as a message
---@field data? table of a message

--- Sets the one function that hears the events or the messages of a name, at the end of `update`.
---@param world mote.love.World
---@param name string
---@param callback? fun(event: mote.love.Event) nil stops listening
function events.on(world, name, callback)
  values.options({ callback = callback }, { callback = "function" })
  local listener = world._listeners[name]
  if not listener then
    listener = { id = ffi.new("MoteListenerId") }
    world:_call("mote_listen", name, nil, nil, listener.id)
  end
  listener.callback, world._listeners[name] = callback, callback and listener
  if not callback then library.call("mote_cancel_listener", listener.id) end
end

--- Holds the handle until the instance has been destroyed.
---@param world mote.love.World
---@param handle mote.love.Instance
---@param callback fun(instance: mote.love.Instance)
function events.await_finish(world, handle, callback)
  if not world._awaited then
    world:_call("mote_listen_to_instances", C.MOTE_EVENT_FINISHED, nil, nil, nil)
    world:_call("mote_listen_to_instances", C.MOTE_EVENT_DESTROYED, nil, nil, nil)
    world._awaited = {}
  end
  world._awaited[handle] = callback
end

local event = ffi.new("MoteEventInfo") --[[@as any]]

local function tell_listener(world)
  local name = ffi.string(event.name)
  local listener = world._listeners[name]
  if not listener then return end
  listener.callback {
    name = name,
    instance = instance.handle(world, event.instance),
    x = event.position.x,
    y = event.position.y,
    vx = event.velocity.x,
    vy = event.velocity.y,
    nx = event.normal.x,
    ny = event.normal.y,
    value = event.value,
    mod = values.string(event.mod),
    data = event.kind == C.MOTE_EVENT_MESSAGE and values.table(event.data) or nil,
  }
end

---@param world mote.love.World
function events.deliver(world)
  while library.try("mote_next_event", world.id, event) == C.MOTE_SUCCESS do
    if event.kind == C.MOTE_EVENT_FINISHED then
      local handle = instance.handle(world, event.instance)
      if world._awaited[handle] then world._awaited[handle](handle) end
    elseif event.kind == C.MOTE_EVENT_DESTROYED then
      world._awaited[instance.handle(world, event.instance)] = nil
    else
      tell_listener(world)
    end
  end
end

return events
