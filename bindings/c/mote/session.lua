--- The Lua half of one world of mote.h: the objects that its ids name, and the way in for each call.
local Endings = require("bindings.c.mote.endings")
local PollQueue = require("bindings.c.mote.poll_queue")
local UserData = require("bindings.c.mote.user_data")
local calls = require("bindings.c.mote.calls")
local file_reader = require("bindings.c.mote.file_reader")
local mote = require("runtime.script.module")
local values = require("bindings.c.mote.values")
local vfs = require("runtime.script.loading.vfs")

--- What bindings/c/marshal/callbacks.c gives.
---@class mote.c.Host
---@field refuse fun(result: string, message: string): any raises a named result
---@field owns_state boolean false for a state of the host's
---@field log? fun(level: "error"|"print"|"reload", text: string)
---@field stat? fun(path: string): integer?, integer?, boolean?
---@field read? fun(path: string, size: integer): string?
---@field list? fun(folder: string): string[]?

---@class mote.c.Session
---@field world mote.World
---@field refuse fun(result: string, message: string): any
---@field lives table<string, fun(world: mote.World, object: any, session: mote.c.Session): any>
---@field targets table<mote.Target, true>
---@field meshes table<{ mesh: mote.Mesh }, true> a handle for each id, since equal meshes are one object
---@field emitters table<mote.Instance, table<string, mote.Emitter>> by key, so that each has one id
---@field poll_queue mote.c.PollQueue
---@field user_data mote.c.UserData
---@field endings mote.c.Endings
---@field identify fun(object: any): integer gives its serial number

local function has_surrounding(sort)
  return function(world, object)
    return world._world_physics[object] and object._category == sort
  end
end

--- Whether an object is of each kind, and has not ended.
local LIVES = {
  world = rawequal,
  node = function(world, object)
    return world._nodes[object._handle] == object
  end,
  instance = function(world, object)
    return world._instances[object._handle] == object
  end,
  emitter = function(world, object)
    local fx = object._instance
    return fx
      and world._instances[fx._handle] == fx
      and fx._behaviour.asset.current.plan.indices[object._definition.key]
  end,
  force = has_surrounding("forces"),
  collider = has_surrounding("colliders"),
  light = function(world, object)
    return world._lights and world._lights[object]
  end,
  mesh = function(_, object, session)
    return session.meshes[object]
  end,
  listener = function(_, object)
    return object._among
  end,
  target = function(_, object, session)
    return session.targets[object]
  end,
}

---@param world mote.World
---@param host mote.c.Host
local function send_output_to(world, host)
  function world._log.write(failure)
    host.log("error", tostring(failure) .. (failure.traceback and "\n" .. failure.traceback or ""))
  end
  function world._options.on_reload(path)
    host.log("reload", path)
  end
  function world._loader.print(...)
    local words = table.pack(...)
    for index = 1, words.n do
      words[index] = tostring(words[index])
    end
    host.log("print", table.concat(words, "\t"))
  end
  if host.owns_state then rawset(_G, "print", world._loader.print) end
end

---@param options table
---@param host mote.c.Host
---@return mote.World
local function open_world(options, host)
  options.splat_limit = options.splat_limit and math.max(0, options.splat_limit)
  local world = vfs.within(host.stat and file_reader(host) or vfs.SYSTEM, mote.world, options)
  if host.log then send_output_to(world, host) end
  return world
end

---@param options table a MoteWorldDesc's
---@param host mote.c.Host
---@return table fields in the order of bindings/c/marshal/session.h
return function(options, host)
  local world, user_data = open_world(options, host), UserData.new()
  local session = {
    world = world,
    refuse = host.refuse,
    lives = LIVES,
    targets = {},
    meshes = {},
    emitters = setmetatable({}, { __mode = "k" }),
    poll_queue = PollQueue.new(user_data),
    user_data = user_data,
  }

  -- Whatever lives is held by its world, so these need not hear of an end.
  local objects = setmetatable({ [0] = world }, { __mode = "v" })
  local serials, latest = setmetatable({}, { __mode = "k" }), 0

  local function resolve(kind, serial)
    local object = objects[serial]
    if object and not world._destroyed and LIVES[kind](world, object, session) then return object end
    host.refuse("STALE_HANDLE", ("this %s has been destroyed"):format(world._destroyed and "world" or kind))
  end

  local function identify(object)
    if serials[object] then return serials[object] end
    latest = latest + 1
    objects[latest] = object
    serials[object] = latest
    return latest
  end

  session.identify, session.endings = identify, Endings.new(session)

  local function dispatch(kind, serial, method, ...)
    local object, call = resolve(kind, serial), calls[kind][method]
    if call then return call(session, object, ...) end
    return object[method](object, ...)
  end

  return { dispatch, resolve, identify, {}, values.CONSTRUCTORS, { 0, 0, 0, 0 } }
end
