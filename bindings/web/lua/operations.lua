--- What JavaScript can ask of Lua.
local Asset = require("runtime.script.loading.asset")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local exposed = require("bindings.web.lua.exposed")
local messages = require("bindings.web.lua.messages")
local mote = require("mote")
local named_source = require("runtime.script.loading.named_source")
local preloading = require("runtime.script.loading.preloading")

--- How long one step of a load goes on, in seconds.
local LOADING_STEP = 0.008

--- The last words of the types that are tables of options.
local OPTIONS = { Options = true, Settings = true, Budget = true }

local operations = { world = mote.world, mesh = mote.mesh }

--- A letter for each argument: `o` for options, whose names JavaScript spells in its own way, and `-` for any other.
---@param method mote.api.Method
local function kinds_of(method)
  local kinds = ""
  for _, argument in ipairs(method.arguments or {}) do
    local is_options = argument:find("^changes") or OPTIONS[argument:match("(%u%l+)$")]
    kinds = kinds .. (is_options and "o" or "-")
  end
  return kinds
end

function operations.classes()
  local classes = {}
  for index, class in ipairs(exposed) do
    local methods, properties = {}, {}
    for place, method in ipairs(class.methods) do
      methods[place] = { name = method.name, kinds = kinds_of(method), returns = method.returns }
    end
    for place, property in ipairs(class.properties) do
      properties[place] = property.name
    end
    classes[index] = { name = class.name, id = class.source.name, methods = methods, properties = properties }
  end
  return classes
end

function operations.call(object, method, ...)
  return object[method](object, ...)
end

function operations.get(object, property)
  return object[property]
end

---@param world mote.World
function operations.save(world)
  return messages.bytes(world:save())
end

--- Gives a world a force or a collider.
---@param world mote.World
---@param family "force"|"collider"
function operations.surround(world, family, kind, fields, options)
  local makers = mote[family] --[[@as table<string, function>]]
  local make = makers[kind]
  if not make then
    errors.raise("there is no %s of the kind %s%s", family, errors.show(kind), errors.suggest(kind, makers))
  end
  return world["add_" .. family](world, make(fields), options)
end

---@param world mote.World
function operations.draw(world, camera, framebuffer, options)
  world:draw(
    (camera.projection and mote.camera.matrices or mote.camera)(camera),
    mote.framebuffer(framebuffer),
    options
  )
end

--- It raises if the file is no image that mote reads.
---@param path string
function operations.check_image(path)
  mote.image(path)
end

--- The file that a call would read for this name.
---@param world mote.World
---@return string
function operations.path(world, source)
  return named_source(world, "load", source)
end

--- Unlike `world:preload`, it leaves the physics kernel to the effects that need it.
---@param world mote.World
---@param path string
function operations.start_loading(world, path)
  world:loading()
  preloading.start(world, path)
end

---@return mote.Preload?
local function find_preload(world, key)
  for _, preload in ipairs(world._preloads) do
    if Asset.key_of(preload.source) == key then return preload end
  end
end

--- Loads for a moment, with no update, or until only the driver has work left. It raises if the load has failed.
---@param world mote.World
---@param path string
---@return boolean is_loaded
function operations.go_on_loading(world, path)
  local key, deadline = Asset.key_of(path), core.clock() + LOADING_STEP
  world._core:renew_loading_time()
  repeat
    local ok, raised = core.guard_many(preloading.advance, world)
    if not ok then error(raised, 0) end
    local preload = find_preload(world, key)
    if preload and (preload.draft or core.clock() > deadline) then return false end
  until not preload
  local failure = world._log:take_failed_load(key)
  if failure then error(failure) end
  return true
end

return operations
