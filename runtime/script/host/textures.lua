--- `world:set_texture`, and the numbers by which the C runtime knows the game's own textures.
local collections = require("runtime.base.collections")
local definition = require("runtime.effect.definition")
local errors = require("runtime.base.errors")
local protected = require("runtime.script.hooks.protected")
local textures = require("runtime.effect.textures")
local types = require("runtime.effect.schema.types")

local host_textures = {}

local MOST_NAMES = 4096

---@class mote.World
---@field _host_textures? table<string|integer, string|integer> each name by its number, and each number by its name

local NAME, GL_NAME = types.string {}, types.integer { min = 0, max = 0xffffffff }

local OPTIONS = types.record {
  { "encoding", types.option { options = { "auto", "linear", "srgb" }, default = "auto" } },
  { "flip", types.boolean { default = false } },
  { "premultiplied", types.boolean { default = false } },
  { "live", types.boolean { default = true } },
}

--- Nil if the world has too many names. Those that only effects use may take half, so that the game has the rest.
---@param world mote.World
---@param name string
---@param is_set? boolean
---@return integer?
function host_textures.number_of(world, name, is_set)
  local known = world._host_textures or {}
  world._host_textures = known
  if not known[name] and #known < (is_set and 2 or 1) * MOST_NAMES then
    known[#known + 1], known[name] = name, #known + 1
  end
  return known[name] --[[@as integer?]]
end

host_textures.TOO_MANY = ("a world has room for the names of %d textures of the game's"):format(MOST_NAMES)

---@param self mote.World
---@param name string
---@param gl_name? integer
---@param options? table
function host_textures.set(self, name, gl_name, options)
  if not types.host_texture("host:" .. types.argument("set_texture", "the name", NAME, name)) then
    errors.raise("set_texture: a name has only letters, digits, `_` and `-`, and this is %s", errors.show(name))
  end
  gl_name = gl_name ~= nil and types.argument("set_texture", "OpenGL's name for it", GL_NAME, gl_name) or 0
  options = types.options("set_texture", OPTIONS, options)
  local number = host_textures.number_of(self, name, true) or errors.raise("set_texture: %s", host_textures.TOO_MANY)
  local refusal = self._core:set_host_texture(number, gl_name, options)
  if refusal then errors.raise("set_texture: %s", refusal) end
  self._log:forget_load_errors("host:" .. name)
end

--- Where each of the effects that are playing names this texture, as an error.
---@param world mote.World
---@param path string
---@param problem string
---@return mote.Error[]
local function errors_for(world, path, problem)
  local found, message = {}, ("texture %s %s"):format(errors.show(path), problem)
  for _, asset in pairs(world._assets) do
    local effect = asset.current.plan and asset.current.plan.definition
    local index, use = textures.find_use(effect and effect.emitters or {}, path)
    if use then found[#found + 1] = select(2, protected.try(definition.fail, effect, index, use.field, message)) end
  end
  table.sort(found, collections.ascending("message"))
  return found
end

--- Call after a draw. The listener may destroy the world.
---@param world mote.World
function host_textures.report(world)
  if world._core:take_host_texture_resize() then world._unused:forget_sizes() end
  for number, problem in world._core.take_host_texture_problem, world._core do
    local path = "host:" .. world._host_textures[number]
    for _, failure in ipairs(errors_for(world, path, problem)) do
      world._log:add(failure, path, true)
      if world._destroyed then return end
    end
  end
end

return host_textures
