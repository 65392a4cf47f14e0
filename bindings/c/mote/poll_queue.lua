--- The events that wait for mote_next_event, and the form in which C reads any event.
local values = require("bindings.c.mote.values")

--- Two updates' worth, at their own limit.
local MOST_WAITING = 131072

--- MoteEventKind.
local PARTICLE, MESSAGE = 0, 1

---@class mote.c.PollQueue
---@field dropped integer
---@field private user_data mote.c.UserData
---@field private waiting table<integer, mote.Event|table>
---@field private first integer
---@field private last integer
local PollQueue = {}
PollQueue.__index = PollQueue

---@param user_data mote.c.UserData
---@return mote.c.PollQueue
function PollQueue.new(user_data)
  return setmetatable({ dropped = 0, user_data = user_data, waiting = {}, first = 1, last = 0 }, PollQueue)
end

--- The fields of a MoteEventInfo. User data is looked up only now, since the game may have replaced or freed it.
---@private
---@param event mote.Event|table
---@return table
function PollQueue:describe(event)
  if event.is_last then
    self.user_data:forget(event.instance)
  elseif event.instance then
    event.user_data = self.user_data:get(event.instance)
  end
  if not event.fx then return event end
  return {
    kind = PARTICLE,
    name = event.name,
    instance = event.fx,
    particle = event.id,
    position = event.position,
    velocity = event.velocity,
    normal = event.normal,
    value = event.value,
    user_data = self.user_data:nearest(event.fx),
  }
end

---@param event table
---@param is_needed? boolean it is kept even past the limit
function PollQueue:add(event, is_needed)
  if self.last - self.first + 1 >= MOST_WAITING and not is_needed then
    self.dropped = self.dropped + 1
  else
    self.waiting[self.last + 1] = event
    self.last = self.last + 1
  end
end

--- A function for `world:on`.
---@param name string
---@param callback? fun(event: table) with none, the events wait
---@return function
function PollQueue:listener(name, callback)
  return function(event, mod)
    if mod then event = { kind = MESSAGE, name = name, mod = mod, data = values.flatten_all(event or {}) } end
    if callback then
      callback(self:describe(event))
    else
      self:add(event)
    end
  end
end

--- Call after a clear. It removes what the particles of destroyed instances have sent.
function PollQueue:forget_ended()
  local kept = self.first - 1
  for index = self.first, self.last do
    local event = self.waiting[index]
    self.waiting[index] = nil
    if not event.fx or event.fx._behaviour and event.fx._behaviour.alive then
      kept = kept + 1
      self.waiting[kept] = event
    end
  end
  self.last = kept
end

---@return table? event
function PollQueue:take()
  if self.first > self.last then
    self.first, self.last = 1, 0
    return nil
  end
  local event = self:describe(self.waiting[self.first])
  self.waiting[self.first], self.first = nil, self.first + 1
  return event
end

return PollQueue
