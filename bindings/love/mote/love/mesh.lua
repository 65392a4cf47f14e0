--- A mesh from the game's memory, for an effect's particles to be born on.
local here = (...):match("^(.*)%.")
local library = require(here .. ".library") ---@module "mote.love.library"
local values = require(here .. ".values") ---@module "mote.love.values"

local ffi = require("ffi")

local mesh = {}

local C = library.C

---@class mote.love.Mesh
---@field id ffi.cdata* a MoteMeshId
---@field world mote.love.World
local Mesh = {}
Mesh.__index = Mesh

--- Each list has its C type, and the fewest and the most numbers in an entry. A bone may be up to `highest`.
local LISTS = {
  positions = { type = "float", fewest = 2, most = 3 },
  triangles = { type = "uint32_t", fewest = 3, most = 3 },
  uvs = { type = "float", fewest = 2, most = 2 },
  normals = { type = "float", fewest = 2, most = 3 },
  joints = { type = "uint16_t", fewest = 1, most = 4, highest = 1024 },
  weights = { type = "float", fewest = 1, most = 4 },
}
local BONES = { type = "float", fewest = 16, most = 16 }

local OPTIONS = {}
for name in pairs(LISTS) do
  OPTIONS[name] = "table"
end

--- Indices count from 1 here, and from 0 in C.
local function array_of(name, list, form, highest)
  local array = ffi.new(form.type .. "[?]", #list * form.most)
  for index, entry in ipairs(list) do
    if type(entry) ~= "table" or #entry < form.fewest or #entry > form.most then
      local count = form.fewest == form.most and form.most or form.fewest .. " to " .. form.most
      library.fail(("%s[%d] must be a list of %s numbers"):format(name, index, count))
    end
    for slot = 1, #entry do
      local number = entry[slot]
      if type(number) ~= "number" or highest and not (number % 1 == 0 and number >= 1 and number <= highest) then
        local wanted = highest and ("whole numbers from 1 to %d"):format(highest) or "numbers"
        library.fail(("%s[%d] must have %s, not %s"):format(name, index, wanted, tostring(number)))
      end
      array[(index - 1) * form.most + slot - 1] = highest and number - 1 or number
    end
  end
  return array
end

--- Makes a call whose error may name entries and bones, which C counts from 0.
local function call(memory, name, ...)
  local ok, message = pcall(library.call_holding, memory, name, ...)
  if ok then return end
  local function renumber(before, index)
    return before .. index + 1
  end
  library.fail((tostring(message):gsub("(%l%[)(%d+)", renumber):gsub("(name bone )(%d+)", renumber)))
end

--- A Transform gives its numbers row by row.
local function columns_of(bone)
  if type(bone) ~= "userdata" or not bone.getMatrix then return bone end
  local rows, columns = { bone:getMatrix() }, {}
  for index = 0, 15 do
    columns[index + 1] = rows[index % 4 * 4 + math.floor(index / 4) + 1]
  end
  return columns
end

---@param bones (love.Transform|number[])[] a list of 16 numbers goes column by column
function Mesh:setBones(bones)
  self.world:_check()
  local matrices = {}
  for index, bone in ipairs(values.options({ bones = bones }, { bones = "table" }).bones or {}) do
    matrices[index] = columns_of(bone)
  end
  call(nil, "mote_set_mesh_bones", self.id, array_of("bones", matrices, BONES), #matrices)
end

--- The instances that have it bound keep it.
---@return boolean released false if it already was
function Mesh:release()
  return library.try("mote_destroy_mesh", self.id) == C.MOTE_SUCCESS
end

---@param value any
---@return boolean
function mesh.is_mesh(value)
  return getmetatable(value) == Mesh
end

---@param world mote.love.World
---@param lists table<string, number[][]>
---@return mote.love.Mesh
function mesh.new(world, lists)
  lists = values.options(lists, OPTIONS)
  if not (lists.positions and lists.triangles) then library.fail("a mesh needs positions and triangles") end
  ---@type table<string, any>
  local fields = { vertex_count = #lists.positions, triangle_count = #lists.triangles }
  for name, list in pairs(lists) do
    if name ~= "triangles" and #list ~= #lists.positions then
      library.fail(("%s needs an entry for each of the %d positions, and has %d"):format(name, #lists.positions, #list))
    end
    fields[name] = array_of(name, list, LISTS[name], name == "triangles" and #lists.positions or LISTS[name].highest)
  end
  for index = 1, lists.joints and lists.weights and #lists.joints or 0 do
    if #lists.joints[index] ~= #lists.weights[index] then
      library.fail(("joints[%d] and weights[%d] must be of one length"):format(index, index))
    end
  end
  local id = ffi.new("MoteMeshId")
  call(fields, "mote_make_mesh", world.id, ffi.new("MoteMeshDesc", fields), id)
  return setmetatable({ id = id, world = world }, Mesh)
end

return mesh
