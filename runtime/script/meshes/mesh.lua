--- `mote.mesh`: triangles from memory, which belong to no world. Only the pose of a skinned one ever changes.
local Loader = require("runtime.script.loading.loader")
local TableCursor = require("runtime.effect.schema.table_cursor")
local arguments = require("runtime.script.arguments")
local collections = require("runtime.base.collections")
local core = require("runtime.script.native.core")
local errors = require("runtime.base.errors")
local resources = require("runtime.effect.schema.resources")
local types = require("runtime.effect.schema.types")

local meshes = {}

--- MOTE_MAX_BONES and MOTE_BONE_FLOATS in runtime/assets/packed_mesh.h.
local MAX_BONES, BONE_FLOATS = 1024, 16
local BONE_BYTES = 4 * BONE_FLOATS

--- In the order of MoteMeshList. Each has the fewest and the most numbers in an entry.
local LISTS = {
  { name = "positions", fewest = 2, most = 3, example = "{ x, y, z }" },
  { name = "triangles", fewest = 3, most = 3, example = "three indices, such as { 1, 2, 3 }" },
  { name = "uvs", fewest = 2, most = 2, example = "{ u, v }" },
  { name = "normals", fewest = 2, most = 3, example = "{ x, y, z }" },
  { name = "joints", fewest = 1, most = 4, example = "a list of one to four bones, such as { 1, 2 }" },
  { name = "weights", fewest = 1, most = 4, example = "a list of one to four weights, such as { 0.75, 0.25 }" },
}

local LIST = types.type("list", function(_, value, reader)
  if type(value) ~= "table" or errors.class_of(value) or next(value) ~= nil and rawlen(value) == 0 then
    reader:refuse("a list of short lists", value)
  end
  return value
end)

local OPTIONS = types.record {
  { "positions", LIST { required = true } },
  { "triangles", LIST { required = true } },
  { "uvs", LIST {} },
  { "normals", LIST {} },
  { "joints", LIST {} },
  { "weights", LIST {} },
}

---@class mote.Mesh
---@field triangle_count integer of those that have an area
---@field bone_count integer the highest that a vertex names, or 0 if it has no skin
---@field _bytes string as runtime/assets/packed_mesh.h has them
---@field _surface mote.core.Resource
---@field _seams? boolean[] of a built-in one: whether the edges of its texture meet, across and down
---@field _bones? string its pose, packed, or nil at rest
local Mesh = resources.Mesh

--- The meshes with no skin, by their bytes. Equal ones are the same object, so a world has them once.
---@type table<string, mote.Mesh>
local unskinned = setmetatable({}, { __mode = "v" })

--- Takes matrices that are packed as floats, and gives those that the mesh needs. It raises if they make no pose.
---@param mesh mote.Mesh
---@param packed string
---@param first integer what the bones are numbered from
---@return string
function meshes.check_pose(mesh, packed, first)
  if mesh.bone_count == 0 then errors.raise("set_bones: this mesh has no joints and weights") end
  if #packed < mesh.bone_count * BONE_BYTES then
    local format = "set_bones: the mesh's joints name bone %d, but the count of matrices is %d"
    errors.raise(format, mesh.bone_count - 1 + first, #packed // BONE_BYTES)
  end
  packed = packed:sub(1, mesh.bone_count * BONE_BYTES)
  local bad, is_finite = core.check_bones(packed)
  if bad then
    local wrong = is_finite and "must have a last row of 0, 0, 0, 1: give its numbers column by column"
      or "has a NaN, or a number that is not within 1e9 of 0"
    errors.raise("set_bones: matrices[%d] %s", bad - 1 + first, wrong)
  end
  return packed
end

--- Every world that uses the mesh sees the pose at its next update or draw.
---@param matrices number[][]
function Mesh:set_bones(matrices)
  local reader = TableCursor.new("set_bones"):at({}, "matrices")
  if rawlen(LIST({}):check(matrices, reader)) > MAX_BONES then reader:fail("a mesh may have %d bones", MAX_BONES) end
  local packed, bad = core.pack_entries(matrices, BONE_FLOATS, BONE_FLOATS)
  if not packed then return reader:at(matrices, bad):refuse("a list of 16 numbers", matrices[bad]) end
  self._bones = meshes.check_pose(self, packed, 1)
end

arguments.define_class(Mesh, "mote.mesh")

--- The mesh that these bytes hold, or nil and what is wrong with them.
---@param bytes string
---@return mote.Mesh?
---@return string?
function meshes.unpack(bytes)
  if unskinned[bytes] then return unskinned[bytes] end
  local surface, reason = core.read_resource("packed surface", bytes)
  if not surface then return nil, reason end
  local triangles, bones = surface:size()
  local mesh =
    setmetatable({ triangle_count = triangles, bone_count = bones, _bytes = bytes, _surface = surface }, Mesh)
  unskinned[bytes] = bones == 0 and mesh or nil
  return mesh
end

---@param options table
---@param reader mote.TableCursor
local function check_pairs(options, reader)
  for index = 1, options.joints and options.weights and rawlen(options.joints) or 0 do
    local joints, weights = rawlen(options.joints[index]), rawlen(options.weights[index])
    if joints ~= weights and joints > 0 and weights > 0 then
      reader:fail("joints[%d] has %d bones, but weights[%d] has %d weights", index, joints, index, weights)
    end
  end
end

--- The skinned meshes that each file's script has made as it loaded, in all of its versions.
---@type table<mote.File, mote.Mesh[]>
local made_by = setmetatable({}, { __mode = "k" })

--- A script that runs again gets back the skinned meshes that have not changed, so that they keep their poses, and
--- whatever posed them still does.
---@param mesh mote.Mesh one that has just been made
---@return mote.Mesh
local function with_predecessor(mesh)
  local script = Loader.note_made("meshes", mesh)
  if not script then return mesh end
  local earlier, taken = made_by[script.file] or setmetatable({}, { __mode = "v" }), {}
  for _, each in ipairs(script.meshes) do
    taken[each] = true
  end
  local numbers = collections.sorted_keys(earlier)
  for _, number in ipairs(numbers) do
    local old = earlier[number]
    if old and old._bytes == mesh._bytes and not taken[old] then
      script.meshes[#script.meshes] = old
      return old
    end
  end
  made_by[script.file], earlier[(numbers[#numbers] or 0) + 1] = earlier, mesh
  return mesh
end

--- It raises for lists that make no mesh.
---@param written table
---@return mote.Mesh
function meshes.from_lists(written)
  local reader = TableCursor.new("mote.mesh")
  local options, counts, pieces = OPTIONS:check(written, reader), {}, {}
  for index, list in ipairs(LISTS) do
    counts[index] = options[list.name] and rawlen(options[list.name]) or 0
  end
  local wrong = core.check_mesh_counts(table.unpack(counts))
  if wrong then reader:fail("%s", wrong) end
  pieces[1] = ("I4"):rep(1 + #LISTS):pack(1, table.unpack(counts))
  for index, list in ipairs(LISTS) do
    local entries = options[list.name] or {}
    local packed, bad = core.pack_entries(entries, list.fewest, list.most)
    if not packed then reader:at(written, list.name):at(entries, bad):refuse(list.example, entries[bad]) end
    pieces[index + 1] = packed
  end
  check_pairs(options, reader)
  local mesh, reason = meshes.unpack(table.concat(pieces))
  if not mesh then return errors.raise("mote.mesh: %s", reason) end
  return mesh.bone_count > 0 and with_predecessor(mesh) or mesh
end

return meshes
