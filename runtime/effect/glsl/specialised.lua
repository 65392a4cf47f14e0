--- Writes what a very large emitter's kernels have in place of reads from its table. shaders/generated has the same
--- functions for the shared kernels, from the same records and the same GLSL of each shape, force and collider.
local colliders = require("runtime.effect.colliders")
local contact = require("runtime.effect.schema.contact")
local forces = require("runtime.effect.forces")
local header = require("runtime.effect.table.header")
local modules = require("runtime.effect.table.modules")
local records = require("runtime.effect.table.records")
local shapes = require("runtime.effect.shapes")

local specialised = {}

local TYPES = { [1] = "float", [3] = "vec3", [4] = "vec4" }

---@param out mote.Writer
---@param words table<string, integer?>
function specialised.header(out, words)
  out:line("#define SPECIALISED")
  out:line("void specialise_emitter() {")
  for _, name in ipairs(header.STRUCTURE) do
    out:line("    emitter.%s = %du;", name, words[name] or 0)
  end
  out:line("}")
end

---@param out mote.Writer
---@param type mote.RecordType
local function write_record(out, type, ...)
  local sources, members = type.sources(...), {}
  for index, slot in ipairs(type.slots) do
    local source = sources[slot.name]
    if not source then
      members[index] = ("%s(%.1f)"):format(TYPES[slot.size], slot.absent)
    elseif source.curve then
      members[index] = out:curve(source.curve, source.name)
    else
      members[index] = out:value(source.value, source.name, source.stream and source.stream .. "u")
    end
  end
  out:line("%s %s_of(Particle p, Row row) {", type.name, type.name:lower())
  out:line("    return %s(%s);", type.name, table.concat(members, ",\n        "))
  out:line("}")
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
function specialised.birth(out, emitter)
  local shape = shapes.modules[emitter.shape.kind]
  if shape.library then out:include(shape.library) end
  write_record(out, records.LAUNCH, emitter)
  out:line("void pick_point(inout Particle p, Row row, vec3 u, out vec3 position, out vec3 outward) {")
  out:snippet(emitter.plane and shape.glsl_xy or shape.glsl, emitter.shape.fields, "shape")
  if not shape.has_normals then out:line("    outward = position;") end
  out:line("}")
end

--- What a force or a collider may name besides its fields.
---@param out mote.Writer
---@param fields table
local function frame_names(out, fields)
  local node = modules.node_of(fields)
  local function frame(before)
    if node == nil then return "world_frame()" end
    return out:frame(node, before)
  end
  return {
    frame = frame,
    before = function()
      return frame(true)
    end,
    axes = function()
      return node == nil and "1.0" or ("basis_of(%s.axes)"):format(frame())
    end,
    clock = function()
      return "row.head"
    end,
  }
end

---@param out mote.Writer
---@param glsl_of fun(module: mote.Module, is_fixed: boolean): string
local function write_each(out, registry, list, glsl_of)
  modules.each(registry, list, function(module, fields, name)
    for _, library in ipairs(module.libraries or {}) do
      out:include(library)
    end
    local is_fixed = out.stored.space == "world" and not (module.anchor and modules.node_of(fields) ~= nil)
    out:snippet(glsl_of(module, is_fixed), fields, name, frame_names(out, fields))
  end)
end

local function force_glsl(module)
  if not module.anchor then return module.glsl end
  return ("LocalFrame local_frame;\nvec3 point = place_force(f, $before, $frame, $%s, local_frame);\n%s"):format(
    module.anchor,
    module.glsl
  )
end

local function collider_glsl(module, is_fixed)
  local anchor = module.anchor and "$" .. module.anchor or "Point(s.origin, vec3(0.0))"
  local frames = module.anchor and "$before, $frame" or "world_frame(), world_frame()"
  local probe = is_fixed and ("fixed_probe_of(s, %s)"):format(anchor) or ("probe_of(s, %s, %s)"):format(frames, anchor)
  local glsl = ("Probe probe = %s;\nSurface surface;\n%s\nadd_contact(s, probe, surface, %s);"):format(
    probe,
    module.glsl,
    contact.MATERIAL
  )
  return module.faces and ("for (int face = 0; face < (%s); face++) {\n%s\n}"):format(module.faces, glsl) or glsl
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
function specialised.motion(out, emitter)
  write_record(out, records.BODY, emitter)
  out:line("void gather_forces(inout Forces f, Particle p, Row row) {")
  write_each(out, forces, emitter.forces, force_glsl)
  out:line("}")
  if not emitter.colliders[1] then return end
  out:condition("STEPS", function()
    out:include("simulate/physics/collision")
    out:line("void query_colliders(inout Sweep s, Particle p, Row row) {")
    write_each(out, colliders, emitter.colliders, collider_glsl)
    out:line("}")
  end)
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param max_distance? mote.Value
function specialised.appearance(out, emitter, max_distance)
  write_record(out, records.APPEARANCE, emitter, max_distance)
  write_record(out, records.ORIENTATION, emitter)
end

return specialised
