--- `mote.world`: the instances, nodes and scenes that share a clock and are drawn together.
local Asset = require("runtime.script.loading.asset")
local Files = require("runtime.script.loading.files")
local Loader = require("runtime.script.loading.loader")
local Log = require("runtime.script.log")
local Names = require("runtime.script.names")
local Unused = require("runtime.script.loading.unused")
local acquire_asset = require("runtime.script.loading.acquire")
local arguments = require("runtime.script.arguments")
local camera = require("runtime.script.camera")
local capture = require("runtime.script.capture")
local collections = require("runtime.base.collections")
local core = require("runtime.script.native.core")
local disposal = require("runtime.script.loading.disposal")
local errors = require("runtime.base.errors")
local fog = require("runtime.script.host.fog")
local frame = require("runtime.script.update")
local framebuffer = require("runtime.script.framebuffer")
local groups = require("runtime.script.groups")
local host_textures = require("runtime.script.host.textures")
local levels = require("runtime.script.levels")
local light = require("runtime.script.light")
local listener = require("runtime.script.hooks.listener")
local mods = require("runtime.script.mods.methods")
local named_source = require("runtime.script.loading.named_source")
local node = require("runtime.script.node")
local paths = require("runtime.script.loading.paths")
local preloading = require("runtime.script.loading.preloading")
local profile = require("runtime.script.profile")
local prop = require("runtime.script.prop")
local protected = require("runtime.script.hooks.protected")
local reload = require("runtime.script.loading.reload")
local resources = require("runtime.script.loading.resources")
local restore = require("runtime.script.snapshot.restore")
local runtime_errors = require("runtime.script.runtime_errors")
local save = require("runtime.script.snapshot.save")
local scene = require("runtime.script.hooks.scene")
local spawning = require("runtime.script.spawning")
local target = require("runtime.script.target")
local types = require("runtime.effect.schema.types")
local world_physics = require("runtime.script.world_physics")

local world = {}

local OPTIONS = types.record {
  { "seed", types.integer { default = 0 } },
  { "watch", types.boolean { default = false } },
  { "max_particles", types.number { default = math.huge, min = 0, endless = true } },
  { "max_dt", types.number { default = 0.25, above = 0, endless = true } },
  { "max_unused_bytes", types.number { default = Unused.DEFAULT_BYTES, min = 0, endless = true } },
  { "cache_folder", types.string {} },
  { "backend", types.option { options = { "auto", "compute", "fragment" } } },
  { "splat_limit", types.number { min = 0, max = 256 } },
  { "on_error", types.hook {} },
  { "on_reload", types.hook {} },
}

local DRAW =
  types.record { { "resolution", arguments.RESOLUTION }, { "groups", groups.NAMES }, { "layers", groups.LAYERS } }

local NAME, PATH, DT = types.string {}, types.path {}, types.number { min = 0 }
local QUALITY = types.number { min = 0, max = 1 }

---@class mote.World
---@field _core mote.core.World
---@field _module mote
---@field _options table
---@field _files mote.Files
---@field _files_seen integer the newest version that a reload has considered
---@field _compiling? boolean a watched reload is waiting for the driver
---@field _loader mote.Loader
---@field _log mote.Log
---@field _assets table<string|table, mote.Asset> by their file's identity, or by their definition
---@field _unused mote.Unused
---@field _preloads mote.Preload[]
---@field _instances table<integer, mote.Instance>
---@field _nodes table<integer, mote.Node>
---@field _world_physics table<mote.Surrounding, true>
---@field _instance_names mote.Names
---@field _node_names mote.Names
---@field _listeners mote.Listeners
---@field _active mote.Behaviour[] those with an `on_update` or a task
---@field _scope? mote.Scope that of the hook or task that is running
---@field _running? mote.Behaviour whose hook or task that is
---@field _transaction? mote.Transaction the reload whose hooks are running
---@field _attempt? mote.Attempt the same for one instance or scene
---@field _missing_files table<string, mote.MissingFile> by path
---@field _mounts table<string, string> folders by name
---@field _mods? mote.ModManager
---@field _updates integer how many it has simulated
---@field _unfinished? mote.Unfinished
---@field _nesting integer of hooks
---@field _serial integer
---@field _time_scale number
---@field _paused? boolean
---@field _doing table<string, true?> calls that must not be made from within themselves
---@field _destroyed? boolean
local World = {}

---@param self mote.World
local function check_alive(self)
  if self._destroyed then errors.raise("this world has been destroyed") end
end

--- Runs `f(self, ...)`, unless something that it set off is what calls.
local function exclusively(self, activity, diagnostic, f, ...)
  check_alive(self)
  if self._doing[activity] then errors.raise(diagnostic) end
  self._doing[activity] = true
  local ok, result = core.guard_many(f, self, ...)
  self._doing[activity] = nil
  if not ok then error(result, 0) end
  return result
end

---@param self mote.World
---@param needed? "effect"|"scene"
---@param in_background? boolean
---@return mote.Asset
local function acquire(self, call, source, needed, in_background)
  check_alive(self)
  return acquire_asset(self, call, named_source(self, call, source), needed, in_background)
end

---@param effect string|mote.Effect
---@param options? table name, position, rotation, scale, node, nodes, seed, params, once
---@return mote.Instance
function World:spawn(effect, options)
  options = types.options("spawn", spawning.OPTIONS, options)
  local may_continue = self._transaction and self._scope and not options.once and Asset.kind_of(effect) == "effect"
  local continued = may_continue and self._transaction:continue(effect --[[@as mote.Effect]], options.name)
  if continued then return spawning.respawn(continued, options) end
  return spawning.spawn(acquire(self, "spawn", effect, "effect"), options)
end

--- Starts a scene, which `update` then drives.
---@param source string|mote.SceneDefinition
---@param options? { width: integer?, height: integer? }
---@return mote.Scene
function World:play(source, options)
  local checked = types.options("play", scene.OPTIONS, options)
  return scene.play(acquire(self, "play", source, "scene"), checked)
end

--- Loads and compiles now, or over the next updates, so that a spawn never hitches.
---@param source string|mote.Effect|mote.SceneDefinition
---@param options? { wait: boolean? }
---@return "effect"|"scene"|nil kind
function World:preload(source, options)
  local waits = types.options("preload", preloading.OPTIONS, options).wait
  self._core:preload_physics()
  local asset = acquire(self, "preload", source, nil, not waits)
  if not waits then return nil end
  asset.pinned = true
  return Asset.kind_of(asset.current.value)
end

--- How many effects and scenes are still loading.
---@return integer
function World:loading()
  check_alive(self)
  return #self._preloads
end

--- The oldest instance of that name, or else the oldest node, prop, light, force or collider.
---@param name string
---@return mote.Instance|mote.Node|mote.Prop|mote.Light|mote.Surrounding|nil
function World:find(name)
  check_alive(self)
  return self._instance_names:find(types.argument("find", "the name", NAME, name)) or self._node_names:find(name)
end

--- Oldest first, and without those that are nested in others.
---@return mote.Instance[]
function World:instances()
  check_alive(self)
  local list = {}
  for _, each in pairs(self._instances) do
    if not (each._link or Names.is_hidden(each)) then list[#list + 1] = each end
  end
  table.sort(list, collections.ascending("_serial"))
  return list
end

---@param options? table name, parent, position, rotation, scale
---@return mote.Node
function World:node(options)
  return node.new(self, options)
end

--- Calls `f(e)` for each event of this name, from any instance.
---@param name string
---@param f fun(e: mote.Event)
---@return mote.Listener
function World:on(name, f)
  check_alive(self)
  return listener.new(self, self._listeners, name, f)
end

World.clear = levels.clear
World.unload = levels.unload
World.add_force = world_physics.add_force
World.add_collider = world_physics.add_collider
World.add_group = groups.add
World.set_group = groups.set
World.light = light.new
World.particle_lights = light.of_particles
World.set_fog = fog.set
World.set_texture = host_textures.set
World.prop = prop.new
World.mount = mods.mount
World.load_mods = mods.load_mods
World.mods = mods.mods
World.load_mod = mods.load_mod
World.unload_mod = mods.unload_mod
World.set_mod_settings = mods.set_mod_settings
World.effects = mods.effects
World.signal = mods.signal

local function reload_and_tell(self, watching)
  local reloaded, on_reload = reload.changed(self, watching), self._options.on_reload
  for _, path in ipairs(on_reload and reloaded or {}) do
    local ok, failure = protected.call(on_reload, path)
    if not ok then self._log:add(failure) end
  end
  return #reloaded
end

--- Looks for changed files now, and applies them.
---@return integer reloaded how many files
function World:reload()
  local count = exclusively(self, "reload", "reload cannot be called while the world is reloading", reload_and_tell)
  if self._mods then self._mods:settle() end
  return count
end

--- It waits for the GPU.
---@return string bytes
function World:save()
  check_alive(self)
  if self._mods then self._mods:settle() end
  -- Scripts hold the guard's versions of some library functions, which must be in their places to be named.
  local ok, result = core.guard_many(save, self)
  return ok and result or error(result, 0)
end

--- Replaces all that the world holds, or else raises and changes nothing.
---@param bytes string from `save`
function World:restore(bytes)
  types.argument("restore", "the snapshot", NAME, bytes)
  exclusively(self, "reload", "restore cannot be called while the world is reloading or restoring", restore, bytes)
  if self._mods then self._mods:settle() end
  if not self._doing.update then self._unused:trim() end
end

local function watch_then(self, move, seconds, dropped)
  if self._to_dispose then disposal.catch_up(self) end
  if self._profile then self._profile:begin_update() end
  if self._options.watch and not self._doing.reload then exclusively(self, "reload", "", reload_and_tell, true) end
  if self._preloads[1] then preloading.advance(self) end
  if not self._destroyed and frame.catch_up(self) then move(self, seconds * self._time_scale, dropped) end
  self._unused:end_update(seconds)
  if self._observer and not self._destroyed then self._observer:deliver() end
end

local REENTERED = "time cannot be moved from a hook or task that an update is running"

--- Simulates `dt` seconds, up to `max_dt`.
---@param dt number
function World:update(dt)
  local kept = math.min(types.argument("update", "dt", DT, dt), self._options.max_dt, arguments.SECONDS.max)
  exclusively(self, "update", REENTERED, watch_then, frame.update, kept, kept < dt and 1 - kept / dt or 0)
end

--- Simulates all of `seconds`.
---@param seconds number
function World:advance(seconds)
  exclusively(
    self,
    "update",
    REENTERED,
    watch_then,
    frame.advance,
    types.argument("advance", "the time", arguments.SECONDS, seconds)
  )
end

---@param view mote.Camera|mote.MatrixCamera
---@param into? mote.Target|mote.Framebuffer with none, the bound framebuffer and viewport
---@param options? { resolution: number?, groups: string[]?, layers: table? }
function World:draw(view, into, options)
  local checked = options and types.options("draw", DRAW, options)
  local surface = getmetatable(into) == framebuffer.CLASS and framebuffer.surface(into --[[@as table]]) or nil
  if into ~= nil and not surface then surface = types.argument("draw", "the target", target.FIELD, into)._core end
  resources.flush(self)
  local lens = camera.view(types.argument("draw", "the camera", camera.FIELD, view))
  self._core:draw(lens, surface, checked and checked.resolution, groups.selection(self, "draw", checked))
  if self._host_textures then host_textures.report(self) end
end

---@param options? mote.CaptureOptions
---@return mote.Image
function World:capture(options)
  check_alive(self)
  return capture(self, options)
end

--- In world axes. It is divided by mass.
---@param force mote.VectorLike
function World:set_force(force)
  local x, y, z = arguments.numbers("set_force", "the force", arguments.VECTOR, force)
  self._core:set_force(x, y, z)
end

---@param gravity mote.VectorLike an acceleration
function World:set_gravity(gravity)
  local x, y, z = arguments.numbers("set_gravity", "the gravity", arguments.VECTOR, gravity)
  self._core:set_gravity(x, y, z)
end

---@param scale number
function World:set_time_scale(scale)
  check_alive(self)
  self._time_scale = types.argument("set_time_scale", "the scale", arguments.TIME_SCALE, scale)
end

--- Scales rates and bursts.
---@param quality number from 0 to 1
function World:set_quality(quality)
  self._core:set_quality(types.argument("set_quality", "the quality", QUALITY, quality))
end

function World:pause()
  check_alive(self)
  self._paused = true
end

function World:resume()
  check_alive(self)
  self._paused = nil
end

---@return mote.Error[]
function World:errors()
  check_alive(self)
  return self._log:list()
end

--- It never waits, so its counts may be two updates old. After `sync` they are exact.
---@return table
function World:stats()
  return self._core:stats()
end

--- What each effect and each mod costs. It never waits.
---@param options? { gpu: boolean? }
---@return { effects: table[], mods: table[] }
function World:profile(options)
  check_alive(self)
  return profile(self, options)
end

--- The GPU that it runs on.
---@return { renderer: string, backend: string, software: boolean, memory: integer, splat_limit: number }
function World:device()
  return self._core:device()
end

--- Waits for the GPU.
function World:sync()
  self._core:sync()
  runtime_errors.await(self)
end

function World:destroy()
  mods.take_leave(self)
  self._core:destroy()
  self._destroyed, self._delivery, self._attempt = true, nil, nil
  if self._mods then self._mods:close() end
  for _, behaviour in ipairs(self._active) do
    behaviour.alive = false
    for _, each in ipairs(behaviour.tasks) do
      each:cancel()
    end
  end
  self._assets, self._instances, self._preloads = {}, {}, {}
  self._dropped, self._unused, self._profile = {}, Unused.new(self, 0), nil
end

arguments.define_class(World, "mote.world")

--- A whole path, since the working folder may change while the world lives. An empty one turns the cache off.
---@param written? string
---@return string?
local function find_cache_folder(written)
  if not written or written == "" then return written end
  return paths.whole(paths.from_caller(types.argument("mote.world", "cache_folder", PATH, written)))
end

---@param module mote
---@param options? table as OPTIONS takes them
---@return mote.World
function world.new(module, options)
  options = types.options("mote.world", OPTIONS, options)
  local files = Files.new()
  local self = setmetatable({
    _core = core.world(
      options.seed,
      options.max_particles,
      options.splat_limit,
      find_cache_folder(options.cache_folder),
      options.backend
    ),
    _module = module,
    _options = options,
    _files = files,
    _files_seen = 0,
    _log = Log.new(options.on_error),
    _assets = {},
    _dropped = {},
    _preloads = {},
    _missing_files = {},
    _mounts = { mote = core.stock },
    _instances = {},
    _nodes = {},
    _world_physics = {},
    _instance_names = Names.new(),
    _node_names = Names.new(),
    _listeners = {},
    _departed = {},
    _active = {},
    _nesting = 0,
    _updates = 0,
    _serial = 0,
    _script_seconds = 0,
    _time_scale = 1,
    _doing = {},
  }, World)
  self._loader, self._unused = Loader.new(files, module, self), Unused.new(self, options.max_unused_bytes)
  return self
end

return world
