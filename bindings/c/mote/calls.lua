--- The calls of mote.h that are not simply the Lua object's own, by the kind of their id. Each takes the session and
--- that object. What they raise is MOTE_ERROR_BAD_ARGUMENT, unless they name a result.
local ModManager = require("runtime.script.mods.manager")
local acquire = require("runtime.script.loading.acquire")
local arguments = require("runtime.script.arguments")
local errors = require("runtime.base.errors")
local framebuffer = require("runtime.script.framebuffer")
local matrices = require("runtime.script.matrices")
local mesh_bindings = require("runtime.script.meshes.bindings")
local meshes = require("runtime.script.meshes.mesh")
local mote = require("runtime.script.module")
local named_source = require("runtime.script.loading.named_source")
local nested_assets = require("runtime.script.loading.nested_assets")
local targets = require("runtime.script.target")
local types = require("runtime.effect.schema.types")
local values = require("bindings.c.mote.values")
local vfs = require("runtime.script.loading.vfs")

local FARTHEST = arguments.FARTHEST
local Camera = getmetatable(mote.camera())
local NO_FIELDS = {}
local WINDOW_FRAMEBUFFER = 0xffffffff

local world, instance, mesh, target = {}, {}, {}, {}

--- Calls `f`, whose failure has this result.
---@param session mote.c.Session
---@param result string
local function attempt(session, result, f, ...)
  local ok, value = pcall(f, ...)
  if not ok then session.refuse(result, tostring(value)) end
  return value
end

--- A method whose failure has this result, unless the world is in the middle of `activity`.
local function failing_as(result, method, activity)
  return function(session, object, ...)
    return attempt(session, object._doing[activity] and "BUSY" or result, object[method], object, ...)
  end
end

world.update = failing_as("BAD_ARGUMENT", "update", "update")
world.advance = failing_as("BAD_ARGUMENT", "advance", "update")
world.reload = failing_as("LOAD_FAILED", "reload", "reload")
world.preload = failing_as("LOAD_FAILED", "preload")
world.unload_mod = failing_as("NOT_FOUND", "unload_mod")

local restore = failing_as("BAD_SNAPSHOT", "restore", "reload")

function world.restore(session, self, bytes)
  restore(session, self, bytes)
  session.endings:deliver()
end

function world.clear(session, self)
  self:clear()
  session.poll_queue:forget_ended()
  session.endings:deliver()
end

function world.profile(_, self, times_gpu)
  local profile = self:profile { gpu = times_gpu }
  for _, costs in ipairs { profile.effects, profile.mods } do
    for _, cost in ipairs(costs) do
      cost.gpu_ms = cost.gpu_ms or -1
    end
  end
  return profile
end

function world.set_group_paused(_, self, name, paused)
  self:set_group(name, { paused = paused })
end

function world.set_group_time_scale(_, self, name, scale)
  self:set_group(name, { time_scale = scale })
end

function world.preload_in_background(session, self, effect)
  attempt(session, "LOAD_FAILED", self.preload, self, effect, { wait = false })
end

function world.itself(_, self)
  return self
end

function world.destroy(session, self)
  session.endings:close()
  self:destroy()
  for each in pairs(session.targets) do
    each:destroy()
  end
end

--- Loads an effect apart from its spawn, so that a failure has a result of its own. Unlike a preload, it is not kept.
---@param self mote.World
---@return mote.Asset
local function load(self, effect)
  return acquire(self, "spawn", named_source(self, "spawn", effect))
end

--- Its own `on_start` may destroy it before it has its user data.
---@param session mote.c.Session
---@param within mote.World|mote.Instance
---@param is_entry? boolean so it has been loaded with its owner
local function spawn(session, within, effect, options, is_entry)
  local asset = not is_entry
    and attempt(session, "LOAD_FAILED", vfs.within, session.world._files.file_system, load, session.world, effect)
  local user_data = options.user_data
  options.user_data = nil
  local ok, fx = pcall(within.spawn, within, effect, options)
  if not ok then
    if asset then asset:unload_if_idle() end
    error(fx, 0)
  end
  session.user_data:set(fx, user_data)
  if not fx._behaviour.alive then session.endings:note_destroyed(fx) end
  return fx
end

world.spawn = spawn

function world.mods(_, self)
  local mods = self:mods()
  for _, mod in ipairs(mods) do
    mod.settings = mod.settings and values.flatten_all(mod.settings)
  end
  return mods
end

function world.load_mods(session, self, folder, budget)
  types.options("load_mods", ModManager.BUDGET, budget)
  attempt(session, "LOAD_FAILED", self.load_mods, self, folder, budget)
end

function world.load_mod(session, self, name)
  if attempt(session, "NOT_FOUND", self.load_mod, self, name) then return end
  for _, mod in ipairs(self:mods()) do
    if mod.name == name and mod.error then session.refuse("LOAD_FAILED", mod.error) end
  end
end

function world.stats(session, self)
  local stats = self:stats()
  stats.dropped_events = stats.dropped_events + session.poll_queue.dropped
  return stats
end

for _, kind in ipairs { "instance", "node", "force", "collider", "light" } do
  world["find_" .. kind] = function(session, self, name)
    local found = (kind == "instance" and self._instance_names or self._node_names):find(name, function(object)
      return session.lives[kind](self, object)
    end)
    return found or session.refuse("NOT_FOUND", ("the world has no %s called %s"):format(kind, errors.show(name)))
  end
end

for sort, kinds in pairs { force = mote.force, collider = mote.collider } do
  world["add_" .. sort] = function(_, self, desc)
    local make = rawget(kinds, desc.kind or "")
      or errors.raise("there is no %s of kind %s%s", sort, errors.show(desc.kind), errors.suggest(desc.kind, kinds))
    return self["add_" .. sort](self, make(desc.fields or NO_FIELDS), { name = desc.name, node = desc.node })
  end
end

function world.add_light(_, self, desc)
  local options = desc.fields or {}
  options.kind, options.name, options.node = desc.kind, desc.name, desc.node
  return self:light(options)
end

local function handle_of(session, made)
  local handle = { mesh = made }
  session.meshes[handle] = true
  return handle
end

function world.make_mesh(session, _, bytes)
  local made, reason = meshes.unpack(bytes)
  return handle_of(session, made or errors.raise("mote_make_mesh: %s", reason))
end

function world.make_built_in_mesh(session, _, kind, fields)
  return handle_of(session, mote.mesh[kind](fields))
end

function world.listen(session, self, name, callback)
  return self:on(name, session.poll_queue:listener(name, callback))
end

function world.listen_to_instances(session, _, kind, callback)
  return session.endings:listen(kind, callback)
end

function world.next_event(session)
  return session.poll_queue:take() or NO_FIELDS
end

--- A game gives its camera and its framebuffer in each frame, so they are left for the draw to check, once.
local function camera_of(desc)
  if desc.view or desc.projection then return setmetatable(desc, matrices.CLASS) end
  if desc.target and not desc.position then desc.position = { 0, 0, 0 } end
  return setmetatable(desc, Camera)
end

local function surface_of(desc)
  local into, has_viewport = desc.target, desc.x or desc.y or desc.width or desc.height
  desc.target, desc.resolution, desc.groups, desc.layers = nil, nil, nil, nil
  if not next(desc) then return into end
  if into then errors.raise("draw: a surface that has a target takes no other field") end
  return setmetatable({
    id = desc.id == WINDOW_FRAMEBUFFER and 0 or desc.id,
    viewport = has_viewport and { desc.x or 0, desc.y or 0, desc.width or 0, desc.height or 0 },
    depth_texture = desc.depth_texture,
    encoding = desc.encoding,
  }, framebuffer.CLASS)
end

local function layers_of(range)
  return { from = range[1] ~= -math.huge and range[1] or nil, to = range[2] ~= math.huge and range[2] or nil }
end

function world.draw(_, self, camera, surface)
  local resolution, groups, layers = surface.resolution, surface.groups, surface.layers and layers_of(surface.layers)
  local options = (resolution or groups or layers) and { resolution = resolution, groups = groups, layers = layers }
  self:draw(camera_of(camera), surface_of(surface), options)
end

--- A field that is zero has been left out.
function world.set_fog(_, self, fog)
  if not (fog.density or fog.from or fog.to) then return self:set_fog(nil) end
  local color = fog.color or { 0, 0, 0 }
  fog.color = { color[1], color[2], color[3], color[4] ~= 0 and color[4] or 1 }
  self:set_fog(fog)
end

function world.set_texture(_, self, name, texture, options)
  options.live, options.unchanging = not options.unchanging, nil
  self:set_texture(name, math.tointeger(texture), options)
end

function world.target(session, self, options)
  options.width, options.height = options.width or 640, options.height or 360
  local made = targets.beside(options, self)
  made:clear()
  session.targets[made] = true
  return made
end

function instance.info(_, self)
  return {
    name = self._name or self._local_name,
    position = self:position(),
    time = self:time(),
    finished = self:finished(),
    owner = self._link and self._link.owner,
  }
end

function instance.spawn(session, self, effect, options, nesting)
  options.delay, options.space = nesting.delay, nesting.world_space and "world" or nil
  options.once = options.once or not nesting.lasting
  return spawn(
    session,
    self,
    effect,
    options,
    nested_assets.part_to_spawn(self._behaviour.asset:newest(), effect) ~= nil
  )
end

function instance.set_user_data(session, self, user_data)
  session.user_data:set(self, user_data)
end

function instance.user_data(session, self)
  return session.user_data:get(self)
end

function instance.effect(session, self, name)
  return self:effect(name)
    or session.refuse("NOT_FOUND", "this instance has no nested effect called " .. errors.show(name))
end

function instance.set(session, self, name, value)
  local param = self._behaviour.asset.current.plan.definition.params[name]
  if param and param.kind == "number" and type(value) == "number" and value >= -FARTHEST and value <= FARTHEST then
    return self._core:set_param(self._handle, param.index, value, 0, 0, 0)
  end
  attempt(session, param and "BAD_ARGUMENT" or "NOT_FOUND", self.set, self, name, value)
end

function instance.get(session, self, name)
  return values.flatten(name, attempt(session, "NOT_FOUND", self.get, self, name))
end

function instance.emitter(session, self, which)
  local found, known = attempt(session, "NOT_FOUND", self.emitter, self, which), session.emitters[self] or {}
  session.emitters[self], known[found._definition.key] = known, known[found._definition.key] or found
  return known[found._definition.key]
end

function instance.emitter_at(session, self, index)
  if index >= #self:emitters() then session.refuse("NOT_FOUND", ("this effect has no emitter %.0f"):format(index)) end
  return instance.emitter(session, self, math.tointeger(index) + 1)
end

function instance.bind_mesh(session, self, name, bound)
  attempt(session, mesh_bindings.knows(self, name) and "BAD_ARGUMENT" or "NOT_FOUND", self.bind_mesh, self, name, bound)
end

function mesh.set_bones(_, handle, packed)
  handle.mesh._bones = meshes.check_pose(handle.mesh, packed, 0)
end

function mesh.destroy(session, handle)
  session.meshes[handle] = nil
end

function target.destroy(session, self)
  self:destroy()
  session.targets[self] = nil
end

function target.pixels(_, self, options)
  return self:image(options)._pixels
end

function target.save(session, self, options, path)
  local image = self:image(options)
  attempt(session, "WRITE_FAILED", image.save, image, path)
end

return {
  world = world,
  node = {},
  instance = instance,
  emitter = {},
  mesh = mesh,
  target = target,
  force = {},
  collider = {},
  light = {},
  listener = {},
}
