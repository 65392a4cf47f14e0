--- Coroutines on simulation time.
local Scope = require("runtime.script.hooks.scope")
local arguments = require("runtime.script.arguments")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local protected = require("runtime.script.hooks.protected")
local types = require("runtime.effect.schema.types")

local task = {}

--- MOTE_TIME_SLACK in runtime/scene/emission/schedule.h.
local TIME_SLACK = 1e-7

--- A task whose waits are far shorter than a frame falls behind rather than stall it.
local MAX_RESUMES = 1000

--- Of one instance, scene or mod. Those that have ended count until the next update.
local MAX_TASKS = 100000

local WAIT = types.number { min = 0, endless = true }

---@class mote.Task: mote.Owned
---@field _behaviour mote.Behaviour
---@field _body? function
---@field _thread? thread nil once it has ended
---@field _wake number on its behaviour's clock
---@field _next_update? boolean
---@field _is_games? boolean no hook or task started it
---@field _run_in? integer the latest update that has resumed it
---@field _given? string what its call to `save` is to return, if it was restored in that
local Task = {}

---@type table<thread, mote.Task>
local running = setmetatable({}, { __mode = "kv" })

function Task:cancel()
  local is_asleep = self._thread and coroutine.status(self._thread) == "suspended"
  if is_asleep and Scope.postpones(self._behaviour.world, self, Task.cancel) then return end
  self._thread, self._body = nil, nil
  Scope.disown(self)
end

arguments.define_class(Task, "mote.task")

--- Sleeps in a task. Waits add up exactly, whatever the frame rate. With no time, it sleeps until the next update.
---@param seconds? number
function task.wait(seconds)
  local current = coroutine.isyieldable() and running[coroutine.running()]
  if not current then errors.raise("mote.wait works only in a task: start one with fx:task(f) or scene:task(f)") end
  coroutine.yield(types.argument("mote.wait", "seconds", WAIT, seconds == nil and 0 or seconds))
end

local function outcome(thread, ok, result)
  if not ok then error(protected.describe(result, thread)) end
  return result
end

---@param given? string
local function step(thread, given)
  if given then return outcome(thread, coroutine.resume(thread, given)) end
  return outcome(thread, coroutine.resume(thread))
end

---@param self mote.Task
local function resume(self)
  local behaviour, thread = self._behaviour, assert(self._thread)
  local given = self._given
  if given then self._given = nil end
  local ok, seconds = behaviour:call(self._scope, self._body, step, thread, given)
  if not ok or coroutine.status(thread) == "dead" then return self:cancel() end
  self._next_update = type(seconds) ~= "number" or seconds <= 0
  self._wake = self._next_update and behaviour.clock or self._wake + seconds
end

---@param behaviour mote.Behaviour
---@param body function
---@param thread thread
---@return mote.Task
local function new(behaviour, body, thread)
  local self = setmetatable({ _behaviour = behaviour, _body = body, _thread = thread, _wake = behaviour.clock }, Task)
  running[thread] = self
  core.guard_thread(thread)
  Scope.adopt(behaviour.world, self, Task.cancel)
  behaviour.tasks[#behaviour.tasks + 1] = self
  behaviour:enlist()
  return self
end

--- It runs at once, up to its first wait.
---@param behaviour mote.Behaviour
---@param f function
---@return mote.Task
function task.start(behaviour, f, ...)
  types.argument("task", "the first argument", types.hook {}, f)
  if #behaviour.tasks >= MAX_TASKS then
    errors.raise("task: the limit is %d tasks at once: does a task start itself?", MAX_TASKS)
  end
  local given = table.pack(behaviour.owner, ...)
  local thread = coroutine.create(function()
    f(table.unpack(given, 1, given.n))
  end)
  local self = new(behaviour, f, thread)
  self._is_games = not behaviour.world._running or nil
  resume(self)
  return self
end

--- One from a snapshot.
---@param behaviour mote.Behaviour
---@param body function
---@param thread thread
---@param saved table
---@param bytes string of that snapshot
---@return mote.Task
function task.resumed(behaviour, body, thread, saved, bytes)
  local self = new(behaviour, body, thread)
  self._wake, self._given = saved.wake, saved.is_saving and bytes or nil
  self._next_update = saved.next_update and not saved.is_saving
  self._run_in = saved.has_run and behaviour.world._updates or nil
  return self
end

--- The time by which each of a behaviour's sleeping tasks will have woken, but for those that never will.
---@param behaviour mote.Behaviour
---@return number?
function task.last_wake(behaviour)
  local last
  for _, each in ipairs(behaviour.tasks) do
    if each._thread and each._wake < math.huge then last = math.max(last or -math.huge, each._wake - TIME_SLACK) end
  end
  return last
end

--- Not while they are being run.
---@param behaviour mote.Behaviour
function task.drop_ended(behaviour)
  local tasks, kept = behaviour.tasks, 0
  for index = 1, #tasks do
    local each = tasks[index]
    tasks[index] = nil
    if each._thread then
      kept = kept + 1
      tasks[kept] = each
    end
  end
end

--- Resumes a behaviour's tasks whose time has come, and drops those that have ended.
---@param behaviour mote.Behaviour
function task.run_due(behaviour)
  local tasks, update = behaviour.tasks, behaviour.world._updates
  for index = 1, #tasks do
    local each, resumes = tasks[index], 0
    while
      each._thread
      and not (each._next_update and each._run_in == update)
      and each._wake <= behaviour.clock + TIME_SLACK
      and coroutine.status(each._thread) == "suspended"
    do
      if each._next_update or resumes == MAX_RESUMES then each._wake = behaviour.clock end
      each._run_in = update
      resume(each)
      resumes = resumes + 1
      if resumes > MAX_RESUMES then break end
    end
  end
  task.drop_ended(behaviour)
end

return task
