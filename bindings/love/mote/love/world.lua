--- A world of effects, which updates and draws as one.
local here = (...):match("^(.*)%.")
local library = require(here .. ".library") ---@module "mote.love.library"

local context = require(here .. ".context") ---@module "mote.love.context"
local files = require(here .. ".files") ---@module "mote.love.files"
local instance = require(here .. ".instance") ---@module "mote.love.instance"
local mesh = require(here .. ".mesh") ---@module "mote.love.mesh"
local values = require(here .. ".values") ---@module "mote.love.values"
local view = require(here .. ".view") ---@module "mote.love.view"

local ffi = require("ffi")

local world = {}

local C = library.C

---@class mote.love.World
---@field id ffi.cdata* a MoteWorldId
---@field _context integer
---@field _meter? number
---@field _resolution? number
---@field _handles table<string, mote.love.Instance>
---@field _listeners table<string, { id: ffi.cdata*, callback?: function }>
local World = {}
World.__index = World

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

--- Those that the collector has found. It may run in the midst of any call, or after the window has closed.
local abandoned = {}

--- One whose context has gone is left alone, since the names of its objects now belong to LÖVE.
local function destroy(id, identity)
  return identity == context.identity() and library.try("mote_destroy_world", id) == C.MOTE_SUCCESS
end

local function destroy_abandoned()
  while abandoned[1] do
    destroy(unpack(table.remove(abandoned)))
  end
end

function World:_check()
  if self._context ~= context.identity() then
    library.fail("this world ended with its window: release it before love.window.setMode, and make another after")
  end
end

local function call(self, name, ...)
  self:_check()
  library.call(name, self.id, ...)
end

---@param effect string a path in love.filesystem, or "mote:campfire" for a stock effect
---@param x? number
---@param y? number
---@param options? mote.love.SpawnOptions
---@return mote.love.Instance
function World:spawn(effect, x, y, options)
  self:_check()
  return instance.spawn(self, effect, values.vector(x or 0, y or 0), options)
end

--- It lasts until it is released, or its world is.
---@param lists table<string, number[][]> positions, triangles, uvs, normals, joints and weights, with indices from 1
---@return mote.love.Mesh
function World:newMesh(lists)
  self:_check()
  return mesh.new(self, lists)
end

--- Compiles an effect now, so that its first spawn does not hitch. With `wait = false`, each update does a little of that.
---@param effect string
---@param options? { wait?: boolean }
function World:preload(effect, options)
  local waits = values.options(options, { wait = "boolean" }).wait ~= false
  call(self, waits and "mote_preload" or "mote_preload_in_background", effect)
end

--- How many of the effects that were preloaded with `wait = false` are not ready.
---@return integer
function World:getLoadingCount()
  local count = ffi.new("size_t[1]")
  call(self, "mote_get_loading_count", count)
  return tonumber(count[0]) --[[@as integer]]
end

--- Translucent particles are drawn this much smaller, and enlarged, which fills fewer pixels.
---@param resolution number 1, 0.5 or 0.25
function World:setResolution(resolution)
  self:_check()
  if resolution ~= 1 and resolution ~= 0.5 and resolution ~= 0.25 then
    library.fail("resolution must be 1, 0.5 or 0.25")
  end
  self._resolution = resolution
end

--- Sets the one function that hears the events of a name, at the end of `update`.
---@param name string
---@param callback? fun(event: mote.love.Event) nil stops listening
function World:on(name, callback)
  values.options({ callback = callback }, { callback = "function" })
  local listener = self._listeners[name]
  if not listener then
    listener = { id = ffi.new("MoteListenerId") }
    call(self, "mote_listen", name, nil, nil, listener.id)
  end
  listener.callback, self._listeners[name] = callback, callback and listener
  if not callback then library.call("mote_cancel_listener", listener.id) end
end

local event = ffi.new("MoteEventInfo") --[[@as any]]

---@param dt number
function World:update(dt)
  destroy_abandoned()
  call(self, "mote_update", dt)
  while library.try("mote_next_event", self.id, event) == C.MOTE_SUCCESS do
    local name = ffi.string(event.name)
    local listener = self._listeners[name]
    if listener then
      listener.callback {
        name = name,
        instance = instance.handle(self, event.instance),
        x = event.position.x,
        y = event.position.y,
        vx = event.velocity.x,
        vy = event.velocity.y,
        nx = event.normal.x,
        ny = event.normal.y,
        value = event.value,
      }
    end
  end
end

local placement

--- Draws over all that LÖVE has been asked to draw so far. It takes what love.graphics.draw does after the drawable.
---@param ... number|love.Transform
function World:draw(...)
  self:_check()
  placement = placement or love.math.newTransform()
  local set = type((...)) == "userdata" and placement.apply or placement.setTransformation
  if not pcall(set, placement:reset(), ...) then library.fail("draw takes numbers, or a Transform") end
  love.graphics.flushBatch()
  love.graphics.push()
  love.graphics.applyTransform(placement)
  local camera, surface = view.current(self._meter)
  love.graphics.pop()
  if not camera then return end
  ---@cast surface any
  surface.resolution = self._resolution or 1
  call(self, "mote_draw", camera, surface)
end

---@param x number
---@param y number
function World:setGravity(x, y)
  call(self, "mote_set_world_gravity", values.vector(x, y))
end

--- Unlike gravity, it is divided by each particle's mass.
---@param x number
---@param y number
function World:setForce(x, y)
  call(self, "mote_set_world_force", values.vector(x, y))
end

--- Applies saved changes now.
---@return integer files
function World:reload()
  local count = ffi.new("size_t[1]")
  call(self, "mote_reload", count)
  return tonumber(count[0]) --[[@as integer]]
end

--- Those of hooks, tasks and reloads. Each stays until its file loads cleanly.
---@return { file: string, line: integer, message: string }[]
function World:getErrors()
  local first, count, errors = ffi.new("const MoteErrorInfo *[1]"), ffi.new("size_t[1]"), {}
  call(self, "mote_get_errors", first, count)
  for index = 1, tonumber(count[0]) do
    local info = first[0][index - 1]
    local file = info.file ~= nil and ffi.string(info.file) or ""
    errors[index] = { file = file, line = info.line, message = ffi.string(info.message) }
  end
  return errors
end

--- The lights that particles gave two updates ago, the brightest first.
---@return { x: number, y: number, color: number[], intensity: number, range: number }[]
function World:getParticleLights()
  local first, count, lights = ffi.new("const MoteParticleLightInfo *[1]"), ffi.new("size_t[1]"), {}
  call(self, "mote_get_particle_lights", first, count)
  for index = 1, tonumber(count[0]) do
    local info = first[0][index - 1]
    local at, color = info.position, { info.color.r, info.color.g, info.color.b }
    lights[index] = { x = at.x, y = at.y, color = color, intensity = info.intensity, range = info.range }
  end
  return lights
end

--- It does not wait for the GPU, so it may be two updates old.
---@return integer particles
function World:getCount()
  local stats = ffi.new("MoteWorldStats") --[[@as any]]
  call(self, "mote_get_stats", stats)
  return tonumber(stats.particles) --[[@as integer]]
end

--- The instances that the last draw found in view.
---@return integer
function World:getVisibleCount()
  local stats = ffi.new("MoteWorldStats") --[[@as any]]
  call(self, "mote_get_stats", stats)
  return tonumber(stats.visible_instances) --[[@as integer]]
end

--- Frees it now, and not when it is collected.
---@return boolean released false if it already was
function World:release()
  return destroy(self.id, self._context)
end

local OPTIONS = { seed = "number", watch = "boolean", meter = "number", maxParticles = "number" }

---@param options? { seed?: integer, watch?: boolean, meter?: number, maxParticles?: integer }
---@return mote.love.World
function world.new(options)
  options = values.options(options, OPTIONS)
  if options.meter and not (options.meter > 0) then library.fail("meter must be more than 0") end -- luacheck: ignore 581
  local identity = context.identity() or library.fail("a world needs LÖVE's window to be open")
  destroy_abandoned()
  local id = ffi.new("MoteWorldId")
  local description = ffi.new("MoteWorldDesc", {
    seed = options.seed,
    watch = options.watch,
    max_particles = options.maxParticles,
    gl_loader = context.loader,
    files = files.READER,
  })
  local result = library.try("mote_make_world", description, id)
  if result ~= C.MOTE_SUCCESS then
    local advice = result == C.MOTE_ERROR_NO_OPENGL and ". Try mote.requestCompatibilityProfile() in conf.lua" or ""
    library.fail(ffi.string(C.mote_last_error()) .. advice)
  end
  ffi.gc(id, function(collected)
    abandoned[#abandoned + 1] = { collected, identity }
  end)
  local handles = setmetatable({}, { __mode = "v" })
  return setmetatable(
    { id = id, _context = identity, _meter = options.meter, _handles = handles, _listeners = {} },
    World
  )
end

return world
