--- A world of effects, which updates and draws as one.
local here = (...):match("^(.*)%.")
local library = require(here .. ".library") ---@module "mote.love.library"

local context = require(here .. ".context") ---@module "mote.love.context"
local events = require(here .. ".events") ---@module "mote.love.events"
local files = require(here .. ".files") ---@module "mote.love.files"
local instance = require(here .. ".instance") ---@module "mote.love.instance"
local mesh = require(here .. ".mesh") ---@module "mote.love.mesh"
local mods = require(here .. ".mods") ---@module "mote.love.mods"
local textures = require(here .. ".textures") ---@module "mote.love.textures"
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
---@field _awaited? table<mote.love.Instance, function> each `onFinish`
---@field _textures table<string, love.Texture>
local World = {}
World.__index = World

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
World._call = call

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

World.on = events.on
World._await_finish = events.await_finish
World.setTexture = textures.set
World.mount = mods.mount
World.loadMods = mods.load_all
World.getMods = mods.list
World.setModEnabled = mods.set_enabled
World.setModSettings = mods.set_settings
World.signal = mods.signal

---@param dt number
function World:update(dt)
  destroy_abandoned()
  call(self, "mote_update", dt)
  events.deliver(self)
end

local placement

---@param self mote.love.World
---@param selection table as `drawOnly` takes it
local function draw(self, selection, ...)
  self:_check()
  textures.check(self)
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
  local groups, layers = selection.groups, selection.layers
  local names = groups and ffi.new("const char *[?]", #groups + 1, groups)
  local range = layers and ffi.new("MoteLayerRange", layers.from or -math.huge, layers.to or math.huge)
  surface.groups, surface.group_count, surface.layers = names, groups and #groups or 0, range
  library.call_holding((names or range) and { names, range }, "mote_draw", self.id, camera, surface)
end

local EVERYTHING = {}

--- Draws over all that LÖVE has been asked to draw so far. It takes what love.graphics.draw does after the drawable.
---@param ... number|love.Transform
function World:draw(...)
  draw(self, EVERYTHING, ...)
end

--- The same, for some of its groups or layers.
---@param selection string|{ groups?: string[], layers?: { from?: number, to?: number } } a string is one group
---@param ... number|love.Transform
function World:drawOnly(selection, ...)
  if type(selection) == "string" then selection = { groups = { selection } } end
  selection = values.options(selection, { groups = "table", layers = "table" })
  values.options(selection.layers, { from = "number", to = "number" })
  for _, name in pairs(selection.groups or {}) do
    values.options({ ["a group"] = name }, { ["a group"] = "string" })
  end
  draw(self, selection, ...)
end

--- "world" and "ui" always exist. Another does once this or a spawn has named it.
---@param name string
function World:addGroup(name)
  call(self, "mote_add_group", name)
end

--- What is left out keeps its value.
---@param name string
---@param settings { paused?: boolean, timeScale?: number }
function World:setGroup(name, settings)
  settings = values.options(settings, { paused = "boolean", timeScale = "number" })
  if settings.timeScale then call(self, "mote_set_group_time_scale", name, settings.timeScale) end
  if settings.paused ~= nil then call(self, "mote_set_group_paused", name, settings.paused) end
end

--- Particles fade into it from one depth behind z = 0 to another, in the world's own units.
---@param fog? { color: number[], from?: number, to: number } nil takes it away
function World:setFog(fog)
  if fog == nil then return call(self, "mote_set_fog", nil) end
  fog = values.options(fog, { color = "table", from = "number", to = "number" })
  if not fog.to then library.fail("fog needs `to`, the depth at which it hides all") end
  local eye, color = view.eye_distance(self._meter), values.color(fog.color)
  call(self, "mote_set_fog", ffi.new("MoteFogDesc", { color = color, from = eye + (fog.from or 0), to = eye + fog.to }))
end

--- Ends every instance of the game's, and no more is heard of them. Listeners, groups, meshes and mods stay.
function World:clear()
  call(self, "mote_clear")
  self._awaited = self._awaited and {}
end

--- Frees an effect, unless it has an instance.
---@param effect string
---@return boolean unloaded
function World:unload(effect)
  local unloaded = ffi.new("bool[1]")
  call(self, "mote_unload", effect, unloaded)
  return unloaded[0]
end

---@class mote.love.Cost
---@field name string
---@field mod? string that pays for an effect
---@field instances integer
---@field particles integer
---@field gpuBytes integer
---@field luaBytes integer
---@field scriptMs number
---@field gpuMs? number nil until it has been measured

---@return mote.love.Cost[]
local function costs_of(first, count)
  local costs = {}
  for index = 1, tonumber(count) do
    local info = first[index - 1]
    costs[index] = {
      name = values.string(info.name),
      mod = values.string(info.mod),
      instances = tonumber(info.instances),
      particles = tonumber(info.particles),
      gpuBytes = tonumber(info.gpu_bytes),
      luaBytes = tonumber(info.lua_bytes),
      scriptMs = info.script_ms,
      gpuMs = info.gpu_ms >= 0 and info.gpu_ms or nil,
    }
  end
  return costs
end

--- What each effect and each mod costs. It never waits for the GPU.
---@param options? { gpu?: boolean } false leaves the GPU untimed
---@return { effects: mote.love.Cost[], mods: mote.love.Cost[] }
function World:getProfile(options)
  local profile = ffi.new("MoteProfileInfo") --[[@as any]]
  call(self, "mote_get_profile", values.options(options, { gpu = "boolean" }).gpu ~= false, profile)
  return { effects = costs_of(profile.effects, profile.effect_count), mods = costs_of(profile.mods, profile.mod_count) }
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
---@return { file: string, line: integer, message: string, traceback: string? }[]
function World:getErrors()
  local first, count, errors = ffi.new("const MoteErrorInfo *[1]"), ffi.new("size_t[1]"), {}
  call(self, "mote_get_errors", first, count)
  for index = 1, tonumber(count[0]) do
    local info = first[0][index - 1]
    local file = info.file ~= nil and ffi.string(info.file) or ""
    errors[index] =
      { file = file, line = info.line, message = ffi.string(info.message), traceback = values.string(info.traceback) }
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

---@return "compute"|"fragment"
function World:getBackend()
  local device = ffi.new("MoteDeviceInfo") --[[@as any]]
  call(self, "mote_get_device", device)
  return ffi.string(device.backend)
end

--- Frees it now, and not when it is collected.
---@return boolean released false if it already was
function World:release()
  return destroy(self.id, self._context)
end

---@class mote.love.WorldOptions
---@field seed? integer
---@field watch? boolean
---@field meter? number
---@field maxParticles? integer
---@field maxUnusedBytes? number
---@field cacheFolder? string a path on the disk, or "" for no cache
---@field backend? "auto"|"compute"|"fragment"

local OPTIONS = {
  seed = "number",
  watch = "boolean",
  meter = "number",
  maxParticles = "number",
  maxUnusedBytes = "number",
  cacheFolder = "string",
  backend = "string",
}

---@param options? mote.love.WorldOptions
---@return mote.love.World
function world.new(options)
  options = values.options(options, OPTIONS)
  if options.meter and not (options.meter > 0) then library.fail("meter must be more than 0") end -- luacheck: ignore 581
  local complaint = context.wrong_renderer()
  if complaint then library.fail(complaint) end
  local identity = context.identity() or library.fail("a world needs LÖVE's window to be open")
  destroy_abandoned()
  local id = ffi.new("MoteWorldId")
  local description = ffi.new("MoteWorldDesc", {
    seed = options.seed,
    watch = options.watch,
    max_particles = options.maxParticles,
    -- In mote.h, zero is the default.
    max_unused_bytes = options.maxUnusedBytes and math.max(1, math.min(options.maxUnusedBytes, 2 ^ 53)),
    cache_folder = options.cacheFolder,
    backend = options.backend,
    gl_loader = context.loader,
    files = files.READER,
  })
  library.call("mote_make_world", description, id)
  ffi.gc(id, function(collected)
    abandoned[#abandoned + 1] = { collected, identity }
  end)
  local handles = setmetatable({}, { __mode = "v" })
  return setmetatable(
    { id = id, _context = identity, _meter = options.meter, _handles = handles, _listeners = {}, _textures = {} },
    World
  )
end

return world
