--- The mesh shapes that can change while an effect plays: those with a skin, and those that each instance binds. The
--- first param in such an emitter's row says which mesh it has, and how far a step is between that mesh's two poses.
local writer = require("runtime.effect.glsl.writer")

local moving_meshes = {}

--- MOTE_ROW_MESH in runtime/scene/paged/instance_data.c. A binding's number is taken from it.
local ROW_MESH = -2

local PREFIX = "\0mesh "

--- What a plan's `bindings` has for a mesh's name.
---@param name string
---@return string
function moving_meshes.binding_key(name)
  return PREFIX .. name
end

--- Whether one of a plan's `bindings` is for a mesh, and not for a node.
---@param key string
---@return boolean
function moving_meshes.is_binding_key(key)
  return key:sub(1, #PREFIX) == PREFIX
end

---@param emitter mote.EmitterDefinition
---@return string? name that its instances bind a mesh to
function moving_meshes.bound_name(emitter)
  local value = emitter.shape.fields.file
  return value and value.binding
end

---@param emitter mote.EmitterDefinition
---@return boolean
function moving_meshes.is_used_by(emitter)
  local value = emitter.shape.fields.file or {}
  return value.binding ~= nil or value.mesh ~= nil and value.mesh.bone_count > 0
end

--- The params that an emitter's row starts with.
---@param emitter mote.EmitterDefinition
---@param bindings string[] the plan's, which gain the mesh's name
---@return mote.ParamPart[] parts that have only a `code`
function moving_meshes.row_params(emitter, bindings)
  if not moving_meshes.is_used_by(emitter) then return {} end
  local name = moving_meshes.bound_name(emitter)
  local part = {}
  part.code = name and ROW_MESH - 1 - writer.index_in(bindings, moving_meshes.binding_key(name)) or ROW_MESH
  return { part }
end

return moving_meshes
