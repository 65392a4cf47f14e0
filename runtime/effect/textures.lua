--- The image files that an emitter draws with.
local collections = require("runtime.base.collections")

local textures = {}

--- The fields that name one, in the order of the C runtime's MoteTextureRole. Those of `textures` follow.
local ROLES = { { "texture" }, { "trail", "texture" }, { "normal_map" }, { "mask", "texture" }, { "erode", "texture" } }
local SPRITE, TRAIL, NORMALS = 1, 2, 3

---@class mote.TextureUse
---@field role integer from 1
---@field field string of the emitter
---@field key? string in that field, if it is a table
---@field path string as it was written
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

--- Replaces each texture's path in a copy of an emitter as it was written.
---@param emitter mote.EmitterDefinition
---@param copy table its tables are left as they are, and replaced by copies
---@param replace fun(use: mote.TextureUse): string
function textures.replace_paths(emitter, copy, replace)
  for _, use in ipairs(emitter.texture_uses) do
    if use.key then
      copy[use.field] = collections.copy(copy[use.field])
      copy[use.field][use.key] = replace(use)
    else
      copy[use.field] = replace(use)
    end
  end
end

---@return integer axes along which it repeats, from left to right first
local function repeats_of(emitter, role)
  local given = emitter.given
  if role > NORMALS or given.uv_scroll or given.uv_scale or given.uv_offset then return 2 end
  if role == TRAIL then return emitter.trail.tile and 1 or 0 end
  return emitter.mesh and 2 or emitter.ribbon and emitter.ribbon.tile and 1 or 0
end

--- How the C runtime is to store one.
---@param emitter mote.EmitterDefinition
---@param use mote.TextureUse
---@return table
function textures.storage(emitter, use)
  local atlas = (use.role == SPRITE or use.role == NORMALS) and emitter.atlas or { columns = 1, rows = 1 }
  return {
    columns = atlas.columns,
    rows = atlas.rows,
    nearest = emitter.filter == "nearest",
    is_data = use.role == NORMALS,
    is_premultiplied = use.role <= TRAIL and emitter.blend == "premultiplied",
    repeats = repeats_of(emitter, use.role),
  }
end

return textures
