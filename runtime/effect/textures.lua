--- The image files that an emitter draws with.
local collections = require("runtime.base.collections")
local types = require("runtime.effect.schema.types")

local textures = {}

--- The fields that name one, in the order of the C runtime's MoteTextureRole. Those of `textures` follow.
local ROLES = { { "texture" }, { "trail", "texture" }, { "normal_map" }, { "mask", "texture" }, { "erode", "texture" } }
local SPRITE, TRAIL, NORMALS, MASK, EROSION = 1, 2, 3, 4, 5

local ACROSS, DOWN = 1, 2

--- The C runtime's MoteTexelMeaning.
local STRAIGHT, PREMULTIPLIED, DATA, BRIGHTNESS = 0, 1, 2, 3

---@class mote.TextureUse
---@field role integer from 1
---@field field string of the emitter
---@field key? string in that field, if it is a table
---@field path string as it was written
---@field host? string the name of a texture of the game's, if the path is one
---@field script? string the file that names it

---@param emitter mote.EmitterDefinition
---@param written table
---@param reader mote.TableCursor
---@return mote.TextureUse[]
function textures.find(emitter, written, reader)
  local uses = {}
  local function add(role, field, key, path)
    local at = reader:at(written, field)
    if key then at = at:at(written[field], key) end
    uses[#uses + 1] = { role = role, field = field, key = key, path = path, script = at:file() }
    uses[#uses].host = types.host_texture(path)
  end
  for role, keys in ipairs(ROLES) do
    local path = emitter[keys[1]]
    if path and keys[2] then path = path[keys[2]] end
    if path then add(role, keys[1], keys[2], path) end
  end
  for index, named in ipairs(emitter.textures or {}) do
    add(#ROLES + index, "textures", named.name, named.texture)
  end
  return uses
end

--- The first use of a path.
---@param emitters mote.EmitterDefinition[]
---@param path string
---@return integer? index of its emitter
---@return mote.TextureUse?
function textures.find_use(emitters, path)
  for index, emitter in ipairs(emitters) do
    for _, use in ipairs(emitter.texture_uses) do
      if use.path == path then return index, use end
    end
  end
end

--- Replaces the path of each texture's file in a copy of an emitter as it was written.
---@param emitter mote.EmitterDefinition
---@param copy table its tables are left as they are, and replaced by copies
---@param replace fun(use: mote.TextureUse): string
function textures.replace_paths(emitter, copy, replace)
  for _, use in ipairs(emitter.texture_uses) do
    local path = use.host and use.path or replace(use)
    if use.key then
      copy[use.field] = collections.copy(copy[use.field])
      copy[use.field][use.key] = path
    else
      copy[use.field] = path
    end
  end
end

--- One axis of a value, if no particle and no param can change it.
---@param value mote.Value
---@return number?
local function constant_on(value, axis)
  if value.numbers then return value.numbers[axis] end
  if value.parts then return constant_on(value.parts[axis], 1) end
  local ends = value.options or { value.from, value.to }
  local first = ends[1] and constant_on(ends[1], axis)
  for _, other in ipairs(ends) do
    if constant_on(other, axis) ~= first then return nil end
  end
  return first
end

--- Whether a scroll, a scale or an offset may take a texture's place outside 0 to 1.
local function moves_past_edge(emitter, role, axis)
  local moves = role == MASK and emitter.mask
    or role == EROSION and emitter.erode
    or { scroll = emitter.uv_scroll, scale = emitter.uv_scale, offset = emitter.uv_offset }
  local scale, offset = constant_on(moves.scale, axis), constant_on(moves.offset, axis)
  if constant_on(moves.scroll, axis) ~= 0 or not (scale and offset) then return true end
  return offset % 1 + scale < 0 or offset % 1 + scale > 1
end

--- Whether what it lies on tiles it, or may join its two edges.
local function is_tiled(emitter, role, axis)
  local is_on_trail = role == TRAIL or role > NORMALS or role == NORMALS and emitter.blend == "distort"
  local strip = is_on_trail and emitter.trail or emitter.ribbon
  if axis == ACROSS and strip and strip.tile then return true end
  if role == TRAIL or not emitter.mesh then return false end
  local seams = emitter.mesh.mesh and emitter.mesh.mesh._seams
  return not seams or seams[axis]
end

--- A texture repeats only along an axis that needs it, since a filter blends each edge with the one opposite.
---@return integer axes the sum of those along which it repeats
local function repeats_of(emitter, role)
  local axes = 0
  for axis = ACROSS, DOWN do
    if role > #ROLES or is_tiled(emitter, role, axis) or moves_past_edge(emitter, role, axis) then
      axes = axes + axis
    end
  end
  return axes
end

local function meaning_of(emitter, role)
  if role == NORMALS then return DATA end
  if role == MASK or role == EROSION then return BRIGHTNESS end
  return role <= TRAIL and emitter.blend == "premultiplied" and PREMULTIPLIED or STRAIGHT
end

--- How the C runtime is to store one. The caller gives it a file's `serial` and `bytes`, or else its `host` number.
---@param emitter mote.EmitterDefinition
---@param use mote.TextureUse
---@return table
function textures.storage(emitter, use)
  local atlas = (use.role == SPRITE or use.role == NORMALS) and emitter.atlas or { columns = 1, rows = 1 }
  return {
    columns = atlas.columns,
    rows = atlas.rows,
    nearest = emitter.filter == "nearest",
    meaning = meaning_of(emitter, use.role),
    repeats = repeats_of(emitter, use.role),
    serial = 0,
    bytes = "",
    host = 0,
  }
end

--- The same files, stored as an emitter needs them now that one of its values has been tuned.
---@param emitter mote.EmitterDefinition
---@param planned table<integer, table> by role
---@return table<integer, table>
function textures.tuned(emitter, planned)
  local tuned = {}
  for _, use in ipairs(emitter.texture_uses) do
    local stored = textures.storage(emitter, use)
    local source = planned[use.role]
    stored.serial, stored.bytes, stored.host = source.serial, source.bytes, source.host
    tuned[use.role] = stored
  end
  return tuned
end

return textures
