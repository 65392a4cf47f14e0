--- The meshes that an instance has bound to the names in its shapes.
local Scope = require("runtime.script.hooks.scope")
local collections = require("runtime.base.collections")
local errors = require("runtime.base.errors")
local moving_meshes = require("runtime.effect.moving_meshes")
local nested_assets = require("runtime.script.loading.nested_assets")
local references = require("runtime.script.loading.resources")
local resources = require("runtime.effect.schema.resources")
local tree = require("runtime.script.nested.tree")
local types = require("runtime.effect.schema.types")

local bindings = {}

local NAME, NONE = types.string {}, {}

local MESH = types.type("mesh", function(_, value, reader)
  if type(value) == "string" then reader:refuse("a mote.mesh", value) end
  return resources.surface_mesh({}):check(value, reader)
end) {}

---@class mote.MeshBinding
---@field name string
---@field mesh mote.Mesh
---@field reference mote.ResourceReference
---@field payer? mote.Ownership of the mod that the instance ends with
---@field _handle integer what the runtime has in place of a node's: one more than its asset index

---@class mote.Instance
---@field _meshes? table<string, mote.MeshBinding> by their keys in a plan's `bindings`

--- Those of its own shapes, of its effect's entries, and of the effects that it has spawned.
---@param fx mote.Instance
---@param plan mote.Plan its own
---@return table<string, true>
local function names_in(fx, plan)
  local names, plans = {}, { plan, table.unpack(nested_assets.plans_within(fx._behaviour.asset)) }
  for _, each in ipairs(fx._nested and tree.all(fx) or NONE) do
    plans[#plans + 1] = each._behaviour.asset:newest().plan
  end
  for _, each in ipairs(plans) do
    for _, emitter in ipairs(each.definition.emitters) do
      local name = moving_meshes.bound_name(emitter)
      if name then names[name] = true end
    end
  end
  return names
end

--- Whether the instance takes a mesh by this name.
---@param fx mote.Instance
---@param name string
---@return boolean
function bindings.knows(fx, name)
  local is_bound = (fx._meshes or NONE)[moving_meshes.binding_key(name)] ~= nil
  return is_bound or names_in(fx, fx._behaviour.asset:newest().plan)[name] == true
end

---@param binding? mote.MeshBinding
local function release(binding)
  if not binding then return end
  if binding.payer then binding.payer:charge_asset(binding, nil) end
  binding.reference:release()
end

---@param fx mote.Instance
---@param name string
---@param mesh? mote.Mesh
local function replace(fx, name, mesh)
  fx._meshes = fx._meshes or {}
  local key = moving_meshes.binding_key(name)
  local old, new = fx._meshes[key], nil
  if mesh ~= nil then
    local resource, mod = types.argument("bind_mesh", "the mesh", MESH, mesh), Scope.maker_of(fx)
    local reference = references.reference(fx.world, resource)
    mod = mod or fx._behaviour.asset.owner
    new = { name = name, mesh = resource.mesh, reference = reference, _handle = reference.asset_index + 1 }
    new.payer = mod and mod.ownership
  end
  fx._meshes[key] = new
  if new and new.payer then new.payer:charge_asset(new, new.reference) end
  release(old)
end

--- The runtime must then be told of the instance's bindings again.
---@param fx mote.Instance
---@param plan mote.Plan
---@param name string
---@param mesh? mote.Mesh
function bindings.set(fx, plan, name, mesh)
  if not bindings.knows(fx, types.argument("bind_mesh", "the name", NAME, name)) then
    local hint = errors.suggest(name, names_in(fx, plan))
    errors.raise("bind_mesh: no shape of this effect has mesh = %s%s", errors.show(name), hint)
  end
  replace(fx, name, mesh)
end

---@param fx mote.Instance that has been destroyed
function bindings.release(fx)
  for _, binding in pairs(fx._meshes or NONE) do
    release(binding)
  end
  fx._meshes = nil
end

--- Notes them, for a reload that may fail. What it gives puts them back, and says whether any had changed.
---@param fx mote.Instance
---@return fun(): boolean
function bindings.remember(fx)
  local before = fx._meshes and collections.copy(fx._meshes) or NONE
  return function()
    local has_changed = false
    for _, all in ipairs { collections.copy(fx._meshes or NONE), before } do
      for key, binding in pairs(all) do
        local old, new = (before[key] or NONE).mesh, (fx._meshes[key] or NONE).mesh
        if old ~= new then replace(fx, binding.name, old) end
        has_changed = has_changed or old ~= new
      end
    end
    return has_changed
  end
end

--- What a snapshot has of them.
---@param fx mote.Instance
---@param packer mote.Packer
---@return { name: string, mesh: any }[]?
function bindings.save(fx, packer)
  if not fx._meshes then return nil end
  local saved = {}
  for _, key in ipairs(collections.sorted_keys(fx._meshes)) do
    local binding = fx._meshes[key]
    saved[#saved + 1] = { name = binding.name, mesh = packer:add(binding.mesh, true) }
  end
  return saved
end

--- A name may be only for a nested effect that has ended, so each is bound whether or not a shape has it now.
---@param instances table[] as they were saved
---@param objects table<integer, table> by their saved numbers
---@param values mote.Unpacker
function bindings.restore(instances, objects, values)
  for _, saved in ipairs(instances) do
    local fx = objects[saved.number]
    for _, each in ipairs(fx and fx._behaviour.alive and saved.meshes or NONE) do
      local mesh = values:value(each.mesh)
      if resources.is_mesh(mesh) then
        replace(fx, each.name, mesh)
        fx:bind_mesh(each.name, mesh)
      end
    end
  end
end

return bindings
