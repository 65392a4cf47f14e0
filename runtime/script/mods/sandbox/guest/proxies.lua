--- The proxies through which a mod reaches the host's objects. sandbox/access.lua decides what they can do.
local errors = require("runtime.base.errors")
local privileged = require("runtime.script.mods.sandbox.guest.privileged")
local shared = require("runtime.script.mods.sandbox.shared")
local vector = require("runtime.math.vector")

local objects = {}

local create, resume, status = coroutine.create, coroutine.resume, coroutine.status
local running, is_yieldable, yield = coroutine.running, coroutine.isyieldable, coroutine.yield

--- Set when the mod is opened.
---@type { read: function, keep: function, task: function, on: function, calculate: function, describe: function }
objects.host = nil

--- The globals of each script, by the host's function that finds its modules, and the latest by chunk name.
---@type table<function|string, table>
objects.environments = setmetatable({}, { __mode = "k" })

local task_threads = setmetatable({}, { __mode = "k" })

--- `mote.wait`.
---@param seconds? number
function objects.wait(seconds)
  if not (is_yieldable() and task_threads[running()]) then
    errors.raise("mote.wait works only in a task: start one with fx:task(f) or mod:task(f)")
  end
  if seconds ~= nil and not (type(seconds) == "number" and seconds >= 0) then
    errors.raise("mote.wait: seconds must be 0 or more, not %s", errors.show(seconds))
  end
  yield(seconds)
end

local function check_function(call, f)
  if type(f) ~= "function" then errors.raise("%s: needs a function, not %s", call, errors.show(f)) end
end

--- The host gets a closure of its own for each task and listener, and lets go of it when that ends. This has the mod's
--- function behind each, and a task's thread.
---@type table<function, { body: function, thread: thread? }>
objects.callbacks = setmetatable({}, { __mode = "k" })

--- Gives a function that resumes a task's thread, and returns how long that waits.
---@param thread thread
---@param body function
---@return function
function objects.stepping(thread, body)
  local function step()
    local ok, result = resume(thread)
    if ok then return status(thread) ~= "dead" and (type(result) == "number" and result or 0) end
    privileged.blame(thread)
    error(result, 0)
  end
  task_threads[thread], objects.callbacks[step] = true, { body = body, thread = thread }
  return step
end

local function vec3(x, y, z)
  return setmetatable({ x = x, y = y, z = z }, vector.classes[3])
end

--- Gives a function that takes another mod's message, or an event as sandbox/callbacks.lua flattens it.
---@param name string
---@param f function
---@return function
function objects.hearing(name, f)
  local function hear(sender, subject, id, value, px, py, pz, vx, vy, vz, nx, ny, nz)
    if sender then
      f(subject, sender)
    else
      local p, v, n = vec3(px, py, pz), vec3(vx, vy, vz), vec3(nx, ny, nz)
      f { name = name, fx = subject, id = id, value = value, position = p, velocity = v, normal = n }
    end
  end
  objects.callbacks[hear] = { body = f }
  return hear
end

local LOCAL_METHODS = {}

function LOCAL_METHODS.task(owner, f, ...)
  check_function("task", f)
  local given = table.pack(owner, ...)
  local thread = create(function()
    f(table.unpack(given, 1, given.n))
  end)
  return objects.host.task(owner, objects.stepping(thread, f))
end

function LOCAL_METHODS.on(source, name, f)
  check_function("on", f)
  return objects.host.on(source, name, objects.hearing(name, f))
end

--- A `state` lives here, on the proxy. The host holds the proxy for as long as its object lives, and reads and replaces
--- the state for snapshots.
local function keep_state(object)
  return objects.host.keep(object, function(restored)
    if restored ~= nil then rawset(object, "state", restored) end
    return rawget(object, "state")
  end)
end

--- Any other field that the mod sets must last as long.
local function assign(object, key, value)
  if rawget(object, "state") == nil then rawset(object, "state", keep_state(object)) end
  rawset(object, key, value)
end

--- The host does the arithmetic on a range, a choice, a param or a curve, and writes its source.
local function give_operators(class)
  for _, event in ipairs { "__add", "__sub", "__mul", "__div", "__unm" } do
    class[event] = function(left, right)
      return (objects.host.calculate(event, left, right))
    end
  end
  function class.__tostring(value)
    return (objects.host.describe(value))
  end
end

local function new_class(name)
  local methods = {}
  local function index(object, key)
    if methods[key] then return methods[key] end
    if key == "state" then return rawget(rawset(object, key, keep_state(object)), key) end
    local value, is_method = objects.host.read(object, key)
    if is_method then methods[key] = LOCAL_METHODS[key] or value end
    return methods[key] or value
  end
  local class = { __name = name, __index = index, __newindex = assign }
  if shared.VARYING[name] then give_operators(class) end
  return class
end

local classes = {}

---@param class string
---@return table
function objects.new(class)
  classes[class] = classes[class] or new_class(class)
  return setmetatable({}, classes[class])
end

return objects
