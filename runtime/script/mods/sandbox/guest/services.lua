--- What the host calls in a mod's state.
local endpoint = require("runtime.script.mods.sandbox.guest.endpoint")
local errors = require("runtime.base.errors")
local globals = require("runtime.script.mods.sandbox.guest.library")
local objects = require("runtime.script.mods.sandbox.guest.proxies")
local patch = require("runtime.effect.patch")
local privileged = require("runtime.script.mods.sandbox.guest.privileged")
local remember = require("runtime.script.hooks.state_rollback")
local shared = require("runtime.script.mods.sandbox.shared")

local services = {}

--- Loads more of mote's own code, which most mods never need.
services.require_later = privileged.require_later

local create, resume, status, unpack = coroutine.create, coroutine.resume, coroutine.status, table.unpack

local mote, shared_builtins = endpoint.library, endpoint[shared.SHARED_BUILTINS]

--- A registry's first entry, if it has one, is what a call of the registry itself does.
local function complain_of_others(registry, name)
  local call = table.remove(registry)
  return setmetatable(registry, {
    __call = call and function(_, ...)
      return (call(...))
    end,
    __index = function(_, key)
      errors.raise("there is no mote.%s.%s%s", name, tostring(key), errors.suggest(key, registry))
    end,
  })
end

--- Completes `mote` and the globals.
---@param host table as access.lua offers it
---@param seed integer
function services.open(host, seed)
  for name, value in pairs(host.mote) do
    mote[name] = type(value) == "table" and complain_of_others(value, name) or value
  end
  objects.host, mote.wait = host, objects.wait

  function globals.print(...)
    local words = table.pack(...)
    for index = 1, words.n do
      words[index] = tostring(words[index])
    end
    host.print(table.concat(words, "\t", 1, words.n))
  end
  shared_builtins[globals.print] = "print"
  math.randomseed(seed)
end

--- Runs a script with globals of its own. Its result stays here, behind a function that gives it.
---@param text string
---@param path string
---@param find fun(name: any): function gives a module in the same way
---@return function?
---@return string? syntax_error
function services.run(text, path, find, ...)
  local function require(name)
    if name == "mote" then return mote end
    return (find(name)())
  end
  shared_builtins[require] = "require"
  objects.environments[find] = setmetatable({ require = require }, { __index = globals })
  objects.environments["@" .. path] = objects.environments[find]
  local chunk, message = privileged.compile(text, "@" .. path, objects.environments[find])
  if not chunk then return nil, message end
  local value = chunk(...)
  if value == nil and ... then value = true end
  return function()
    return value
  end
end

--- Prepares a call that the hook may pause.
---@param f function
---@return fun(): boolean, any, any step runs a slice, and gives whether the call has ended, and then two of its results
function services.in_slices(f, ...)
  local given, count = { ... }, select("#", ...)
  local thread = create(function()
    return f(unpack(given, 1, count))
  end)
  return function()
    privileged.let_pause(thread)
    local ok, first, second = resume(thread)
    local has_paused = privileged.let_pause(nil)
    if ok and (has_paused or status(thread) == "dead") then return not has_paused, first, second end
    privileged.blame(thread)
    error(ok and "attempt to yield from outside a coroutine" or first, 0)
  end
end

--- Notes the `state` of one of the host's objects.
---@param object table
---@return fun(is_wanted_back: boolean) finish puts that state back, or else only lets the note go
function services.remember_state(object)
  local state = object.state
  ---@type fun()?
  local restore = remember(state)
  return function(is_wanted_back)
    if restore and is_wanted_back then
      rawset(object, "state", state)
      restore()
    end
    state, restore = nil, nil
  end
end

services.patch = patch.apply

return services
