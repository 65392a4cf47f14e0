--- Shapes, forces and colliders as records. A world's own forces and colliders have the same form as an emitter's, so
--- one switch in a shared kernel reads both.
local colliders = require("runtime.effect.colliders")
local forces = require("runtime.effect.forces")
local packer = require("runtime.effect.table.packer")
local points = require("runtime.effect.points")
local record = require("runtime.effect.table.record")
local records = require("runtime.effect.table.records")
local shapes = require("runtime.effect.shapes")
local writer = require("runtime.effect.glsl.writer")

local modules = {}

--- WORLD_FRAME in shaders/table/modules.glsl.
local WORLD_FRAME = 0xffffffff

local MATERIAL = { "bounce", "friction", "kill", "stick" }

---@class mote.Packing
---@field number integer the module's, in its registry
---@field slots mote.RecordSlot[]
---@field names table<string, string> the GLSL that reads each field from `values`

---@type table<mote.Module, mote.Packing>
modules.packings = {}

--- The anchor comes first, and then a collider's material, so that code outside the switch can read them.
local function field_order(module)
  local names = { module.anchor or module.record.fields.bounce and "" or nil }
  if module.record.fields.bounce then table.move(MATERIAL, 1, #MATERIAL, 2, names) end
  for _, name in ipairs(module.record.names) do
    if name ~= "space" and name ~= "node" then writer.index_in(names, name) end
  end
  return names
end

local NO_ANCHOR = { size = 3, is_point = true }
local READS = { boolean = "(%s != 0.0)", number = "%s", vector = "%s", rotation = "%s" }

--- A point takes two slots: its whole metres, and the rest.
---@return mote.Packing
local function packing_of(module, number)
  local slots, names = {}, {}
  for _, name in ipairs(field_order(module)) do
    local field = module.record.fields[name] or NO_ANCHOR
    if field.is_point then table.insert(slots, { name = name .. " whole", size = 3 }) end
    table.insert(slots, { name = name, size = field.kind == "rotation" and 4 or field.size or 1, field = field })
  end
  for index, slot in ipairs(record.lay_out(slots)) do
    local field, read = slot.field, record.read("values", slot)
    if field and field.is_point then
      names[slot.name] = ("Point(ivec3(%s), %s)"):format(record.read("values", slots[index - 1]), read)
    elseif field then
      names[slot.name] = (READS[field.kind] or "uint(%s)"):format(read)
    end
  end
  table.insert(slots, record.KIND)
  return { number = number, slots = slots, names = names }
end

for _, registry in ipairs { shapes, forces, colliders } do
  for number, module in ipairs(registry.order) do
    modules.packings[module] = packing_of(module, number)
  end
end

local function sources_of(module, fields, prefix, resolve)
  local sources = { kind = records.number(modules.packings[module].number) }
  for _, name in ipairs(module.record.names) do
    local value = fields[name]
    if type(value) == "boolean" then
      sources[name] = records.number(value and 1 or 0)
    elseif type(value) == "table" and value.kind == "resource" then
      sources[name] = records.number(resolve(value))
    elseif type(value) == "table" and value.kind == "point" then
      local whole, rest = points.split(value.value)
      sources[name .. " whole"] = records.value(whole, prefix .. "." .. name)
      sources[name] = records.value(rest, prefix .. "." .. name)
    elseif type(value) == "table" then
      sources[name] = records.value(value, prefix .. "." .. name)
    end
  end
  return sources
end

--- The values of one of a world's own forces and colliders.
---@param module mote.Module
---@param fields table checked, and all constant
---@param asset_index? integer of its field or mesh
---@return string
function modules.pack(module, fields, asset_index)
  local sources = sources_of(module, fields, "", function()
    return asset_index
  end)
  return writer.pack(packer.floats_of(modules.packings[module].slots, sources), 4 * record.VECTORS)
end

--- Whether a force is one that the plain kernels have.
---@param module mote.Module
---@return boolean
function modules.is_plain(module)
  return not module.anchor and not module.libraries
end

--- The node whose frame a force or a collider sits in, as `writer.frame_key` takes it, or nil for the world's frame.
---@param fields table
---@return string|boolean|nil
function modules.node_of(fields)
  if not fields.node and fields.space == "world" then return nil end
  return fields.node or fields.space == nil
end

--- Calls `visit(module, fields, name, index)` for each. The random values that a particle picks from a module's ranges
--- depend on that name, and so only on how many modules of its kind come first.
---@param registry mote.Registry
---@param list { kind: string, fields: table }[]
---@param visit fun(module: mote.Module, fields: table, name: string, index: integer)
function modules.each(registry, list, visit)
  local seen = {}
  for index, each in ipairs(list) do
    seen[each.kind] = (seen[each.kind] or 0) + 1
    visit(registry.modules[each.kind], each.fields, each.kind .. seen[each.kind], index)
  end
end

local TEXELS = 1 + record.VECTORS

--- Adds an emitter's forces or its colliders, and gives the address of the first. Each head names two of the row's
--- frames: those of the module's node at the end of the step, and at its start.
---@param out mote.TablePacker
---@param registry mote.Registry
---@param list { kind: string, fields: table }[]
---@return integer
function modules.add_list(out, registry, list)
  local first = out:reserve(TEXELS * #list)
  modules.each(registry, list, function(module, fields, name, index)
    local node, now, before = modules.node_of(fields), WORLD_FRAME, WORLD_FRAME
    if module.record.fields.space and node ~= nil then
      now = writer.frame_index(out.row, node)
      before = module.anchor and writer.frame_index(out.row, node, true) or now
    end
    local sources = sources_of(module, fields, name, out.row.resolve)
    out:set_record(first + TEXELS * (index - 1), modules.packings[module].slots, sources, { now, before })
  end)
  return first
end

---@param out mote.TablePacker
---@param shape { kind: string, fields: table }
---@return integer address
function modules.add_shape(out, shape)
  local module, address = shapes.modules[shape.kind], out:reserve(TEXELS)
  out:set_record(address, modules.packings[module].slots, sources_of(module, shape.fields, "shape", out.row.resolve))
  return address
end

return modules
