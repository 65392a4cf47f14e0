--- MOTE_EVENT_FINISHED and MOTE_EVENT_DESTROYED. The runtime notes them as they happen, in the midst of its own work, and
--- the game hears them when that is over.
local collections = require("runtime.base.collections")
local errors = require("runtime.base.errors")
local listener = require("runtime.script.hooks.listener")

--- MoteEventKind.
local FINISHED, DESTROYED = 2, 3
local NAMES = { [FINISHED] = "finished", [DESTROYED] = "destroyed" }

---@class mote.c.Ending
---@field kind integer
---@field fx mote.Instance
---@field user_data? lightuserdata
---@field hearers? mote.Listener[] those still to hear it, once some have

---@class mote.c.Endings: mote.Observer
---@field private session mote.c.Session
---@field private listeners mote.Listeners
---@field private noted mote.c.Ending[]
---@field private due mote.c.Ending[] the next one last
---@field private is_closed? boolean
local Endings = {}
Endings.__index = Endings

---@param session mote.c.Session
---@return mote.c.Endings
function Endings.new(session)
  return setmetatable({ session = session, listeners = {}, noted = {}, due = {} }, Endings)
end

--- Until the first of these, the world pays nothing.
---@param number number the kind, as C has passed it
---@param callback? fun(kind: integer, name: string, serial: integer, user_data: lightuserdata?) with none, they wait
---@return mote.Listener
function Endings:listen(number, callback)
  local session, world, name = self.session, self.session.world, NAMES[number]
  if not name then
    errors.raise("mote_listen_to_instances: the kind must be MOTE_EVENT_FINISHED or MOTE_EVENT_DESTROYED")
  end
  local kind = math.floor(number)
  world._observer = self
  for handle in pairs(world._instances) do
    world._core:set_watched(handle, true)
  end
  ---@type function
  local hear = function(fx, user_data)
    if callback then
      if kind == DESTROYED then session.user_data:forget(fx) end
      return callback(kind, name, session.identify(fx), user_data)
    end
    local event = { kind = kind, name = name, instance = fx, user_data = user_data, is_last = kind == DESTROYED }
    session.poll_queue:add(event, user_data ~= nil)
  end
  return listener.new(world, self.listeners, name, hear)
end

---@private
function Endings:note(kind, fx)
  if self.listeners[NAMES[kind]] and self.session.user_data:knows(fx) and not self.is_closed then
    self.noted[#self.noted + 1] = { kind = kind, fx = fx }
  end
end

function Endings:note_finished(fx)
  self:note(FINISHED, fx)
end

function Endings:note_destroyed(fx)
  self:note(DESTROYED, fx)
end

--- Those whose user data may yet come with a particle's event.
---@param world mote.World
---@return table<mote.Instance, true>
local function still_to_be_heard(world)
  local found = {}
  for _, departed in pairs(world._departed) do
    for _, fx in pairs(departed) do
      found[fx] = true
      while fx._link do
        fx = fx._link.owner
        found[fx] = true
      end
    end
  end
  return found
end

--- Makes them due: every finish, and then each end that is an instance's last event.
---@private
---@param held table<mote.Instance, true>
function Endings:release(held)
  local noted, due = self.noted, {}
  self.noted = {}
  for _, kind in ipairs { DESTROYED, FINISHED } do
    for index = #noted, 1, -1 do
      local each = noted[index]
      due[#due + 1] = each.kind == kind and not (kind == DESTROYED and held[each.fx]) and each or nil
    end
  end
  for _, each in ipairs(noted) do
    self.noted[#self.noted + 1] = each.kind == DESTROYED and held[each.fx] and each or nil
  end
  self.due = table.move(self.due, 1, #self.due, #due + 1, due)
end

--- A callback may clear or destroy the world, and that call then goes on with the rest.
---@private
function Endings:tell()
  while self.due[1] do
    local ending = self.due[#self.due]
    if not ending.hearers then
      ending.hearers = listener.append_named(self.listeners, NAMES[ending.kind], {})
      ending.user_data = self.session.user_data:get(ending.fx)
    end
    local hearer = table.remove(ending.hearers, 1)
    if not ending.hearers[1] then self.due[#self.due] = nil end
    if hearer and hearer._f then hearer._f(ending.fx, ending.user_data) end
  end
end

function Endings:deliver()
  if not self.noted[1] then return end
  self:release(still_to_be_heard(self.session.world))
  self:tell()
end

--- Call before the world is destroyed. It ends all that are left.
function Endings:close()
  if self.is_closed or not next(self.listeners) then return end
  local left = {}
  for _, fx in pairs(self.session.world._instances) do
    left[#left + 1] = fx
  end
  table.sort(left, collections.ascending("_serial"))
  for _, fx in ipairs(left) do
    self:note_destroyed(fx)
  end
  self.is_closed = true
  self:release({})
  self:tell()
end

return Endings
