--- Saves and restores the values of a mod's Lua state. snapshot/guests.lua is the host's half. No code of the mod's runs
--- in here, so it has only the library functions that start.lua has put aside, and must call no method of a string.
local Packer = require("runtime.script.snapshot.values.packer")
local Unpacker = require("runtime.script.snapshot.values.unpacker")
local batches = require("runtime.script.snapshot.values.batches")
local endpoint = require("runtime.script.mods.sandbox.guest.endpoint")
local objects = require("runtime.script.mods.sandbox.guest.proxies")
local privileged = require("runtime.script.mods.sandbox.guest.privileged")
local roots = require("runtime.script.snapshot.values.roots")
local shared = require("runtime.script.mods.sandbox.shared")

local saving = {}

local random, yield = math.random, coroutine.yield

--- What is being saved or restored.
local graph, values

local function is_hosts(value)
  return endpoint[shared.ORIGINS][value] ~= nil
end

---@param sources (table|false)[] as the host has them
---@return mote.LuaState
---@return table<integer, mote.Root>
local function open(sources)
  local environments = {}
  for _, source in ipairs(sources) do
    if source then
      source.environment, source.value =
        objects.environments[source.finder] or objects.environments[source.chunk_name], source.giver and source.giver()
      environments[source.chunk_name] = source.environment
    end
  end
  local state = { classes = shared.CLASSES, dump = privileged.dump, call_site = privileged.call_site }
  function state.environment_of(chunk_name)
    return environments[chunk_name]
  end
  function state.describe(value)
    return type(value) == "table" and is_hosts(value) and { kind = "host", value = value } or nil
  end
  function state.load(dump)
    return assert(privileged.load_bytecode(dump, "=", "b"))
  end
  function state.set_metatable(value, metatable)
    if not (metatable and rawget(metatable, "__gc")) then debug.setmetatable(value, metatable) end
  end
  return state, roots.of(sources, endpoint.library, {})
end

--- Packs all that the mod holds, for `take` to hand over.
---@param sources (table|false)[]
---@param owners table[] the host's objects that it has a state or other fields for
---@param callbacks function[] the host's ends of its tasks and listeners
---@return any[] fields of each owner
---@return table[] bodies the `body` and any `thread` of each callback
---@return string random the state of its generator
function saving.save(sources, owners, callbacks)
  local state, all_roots = open(sources)
  local packer, fields, bodies = Packer.new(state, all_roots), {}, {}
  for index, owner in ipairs(owners) do
    local own = {}
    for key, value in next, owner do
      own[key] = value
    end
    fields[index] = packer:add(own, true)
  end
  for index, callback in ipairs(callbacks) do
    local own = objects.callbacks[callback]
    bodies[index] =
      { body = packer:add(own.body), thread = own.thread and packer:add_thread(own.thread, { [yield] = true }) }
  end
  graph = batches.flatten(packer:finish(all_roots))
  return fields, bodies, privileged.random_state(random)
end

---@param list string
---@param first integer
---@return any[]
function saving.take(list, first)
  return batches.from(graph[list], first)
end

---@param list string
---@param batch any[]
function saving.give(list, batch)
  graph = graph or { things = {}, entries = {}, paths = {}, codes = {} }
  batches.append(graph[list], batch)
end

--- Makes what has been given, and changes nothing that the mod holds.
---@param sources (table|false)[]
---@param fields any[] of each owner
---@param bodies table[] of each task and listener
---@return boolean[] whole for each of those fields
---@return (function|false)[] callbacks for those that can go on
---@return boolean has_lost some of its scripts' variables
function saving.prepare(sources, fields, bodies)
  local state, all_roots = open(sources)
  local whole, callbacks = {}, {}
  values = Unpacker.new(state, batches.unflatten(graph), all_roots)
  for index, packed in ipairs(fields) do
    whole[index] = values:is_whole { packed }
  end
  for index, each in ipairs(bodies) do
    local body, thread = values:value(each.body), values:value(each.thread)
    local is_whole = type(body) == "function" and values:is_whole { each.body, each.thread }
    callbacks[index] = is_whole
      and (
        each.name and objects.hearing(each.name, body) or type(thread) == "thread" and objects.stepping(thread, body)
      )
  end
  return whole, callbacks, next(values:incomplete_scripts()) ~= nil
end

---@param hosts [integer, any][] some of the host's objects, each behind the number of its thing
function saving.place(hosts)
  for _, each in ipairs(hosts) do
    values.made[each[1]] = each[2]
  end
end

---@param owners table[]
---@param fields any[] of each
---@param random_state string
function saving.fill(owners, fields, random_state)
  values:fill()
  for index, owner in ipairs(owners) do
    local own = values:value(fields[index])
    for key in next, owner do
      rawset(owner, key, nil)
    end
    for key, value in next, type(own) == "table" and own or {} do
      owner[key] = value
    end
  end
  privileged.random_state(random, random_state)
end

function saving.close()
  graph, values = nil, nil
end

return saving
