--- How a world sees its skinned meshes move. In an update, each goes from the pose that it had at the end of the last
--- to the one that it has now, as a node does.
local poses = {}

local NONE = {}

--- A packed bone that moves nothing.
poses.AT_REST = ("f"):rep(16):pack(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)

---@class mote.MeshMotion
---@field number integer in the order that the world first used them, by which a snapshot finds the mesh again
---@field before? string its packed pose at the end of the last update, if it had one

---@class mote.World
---@field _motions? table<mote.Mesh, mote.MeshMotion> of the skinned meshes that it has used
---@field _motion_count? integer

---@param world mote.World
---@param mesh mote.Mesh a skinned one
---@return mote.MeshMotion
function poses.track(world, mesh)
  world._motions = world._motions or setmetatable({}, { __mode = "k" })
  if not world._motions[mesh] then
    world._motion_count = (world._motion_count or 0) + 1
    world._motions[mesh] = { number = world._motion_count }
  end
  return world._motions[mesh]
end

--- Call when the meshes have reached their poses: at the end of an update, or for a jump.
---@param world mote.World
function poses.settle(world)
  for mesh, motion in pairs(world._motions or NONE) do
    motion.before = mesh._bones
  end
end

--- Gives a mesh the motion that a snapshot has for it. One that had that number takes the mesh's old one.
---@param world mote.World
---@param mesh mote.Mesh
---@param number integer
---@param before? string
function poses.restore(world, mesh, number, before)
  local motion = poses.track(world, mesh)
  for _, other in pairs(world._motions) do
    if other.number == number then other.number = motion.number end
  end
  motion.number, motion.before, world._motion_count = number, before, math.max(world._motion_count, number)
end

return poses
