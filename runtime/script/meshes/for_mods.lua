--- `mote.mesh` as a mod calls it. Each mesh counts against the mod's memory for as long as it lasts.
local meshes = require("runtime.script.meshes.mesh")

--- What runtime/assets makes of a triangle, without a skin and with one.
local TRIANGLE_BYTES, SKINNED_TRIANGLE_BYTES = 112, 352

---@class mote.Mesh
---@field _maker? string the name of the mod that made a skinned one, which no other mod may pose

local function offer(handlers, constructor)
  handlers[constructor] = function(mod, ...)
    local mesh = constructor(...)
    local each = mesh.bone_count > 0 and SKINNED_TRIANGLE_BYTES or TRIANGLE_BYTES
    mod.ownership:weigh(mesh, #mesh._bytes + each * mesh.triangle_count)
    mesh._maker = mesh.bone_count > 0 and mod.name or nil
    return mesh
  end
  return constructor
end

--- The first entry of what it gives is what a call of the table itself does.
---@param constructors table<string, function>
---@param handlers table<function, function> the bridge's
---@return table
return function(constructors, handlers)
  local library = { offer(handlers, meshes.from_lists) }
  for name, constructor in pairs(constructors) do
    library[name] = offer(handlers, constructor)
  end
  return library
end
