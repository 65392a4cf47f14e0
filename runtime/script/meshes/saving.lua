--- Meshes in a snapshot. One with no skin is nothing but its bytes. A skinned one has a pose too, and whoever poses it
--- must still hold the right mesh after a restore.
local format = require("runtime.script.snapshot.format")
local meshes = require("runtime.script.meshes.mesh")
local poses = require("runtime.script.meshes.poses")
local resources = require("runtime.effect.schema.resources")

local saving = {}

--- `edits` has its pose, `key` the pose that it had at the end of the last update, and `name` any mod that made it.
---@param world mote.World
---@param mesh mote.Mesh
---@return table thing
function saving.describe(world, mesh)
  local motion = world._motions and world._motions[mesh] or {}
  local thing = { kind = "mesh", bytes = mesh._bytes, name = mesh._maker }
  thing.edits, thing.number, thing.key = mesh._bones, motion.number, motion.before
  return thing
end

local function is_pose(mesh, packed)
  return not packed or pcall(meshes.check_pose, mesh, packed, 1) and #packed == #meshes.check_pose(mesh, packed, 1)
end

--- A script's own mesh is kept, and so is one that this world has been using. Any other is made anew.
---@param world mote.World
---@param things table[]
---@param values mote.Unpacker
function saving.prepare(world, things, values)
  local used, taken = {}, {}
  for mesh, motion in pairs(world._motions or {}) do
    used[motion.number] = mesh
  end
  local function keep(number, mesh)
    local thing = things[number]
    if thing.kind ~= "mesh" or values.made[number] or not resources.is_mesh(mesh) then return end
    if mesh._bytes ~= thing.bytes or taken[mesh] then return end
    values.made[number], taken[mesh] = mesh, true
  end
  for number in ipairs(things) do
    keep(number, values.found[number] and values.found[number].value)
  end
  for number, thing in ipairs(things) do
    keep(number, used[thing.number or false])
    if thing.kind == "mesh" then
      local mesh = values.made[number] or meshes.unpack(thing.bytes or "")
      if not (mesh and is_pose(mesh, thing.edits) and is_pose(mesh, thing.key)) then
        format.refuse("a mesh is not whole")
      end
      values.made[number] = mesh
    end
  end
end

---@param world mote.World
---@param things table[]
---@param values mote.Unpacker
function saving.restore_poses(world, things, values)
  for number, thing in ipairs(things) do
    local mesh = thing.kind == "mesh" and values.made[number]
    if mesh and mesh.bone_count > 0 then
      mesh._bones, mesh._maker = thing.edits, thing.name
      if thing.number then poses.restore(world, mesh, thing.number, thing.key) end
    end
  end
end

return saving
