--- Writes the code that moves an emitter's particles.
local colliders = require("runtime.effect.colliders")
local emitter_links = require("runtime.effect.emitter_links")
local forces = require("runtime.effect.forces")
local forms = require("runtime.effect.glsl.renderers")
local layout = require("runtime.effect.layout")
local modules = require("runtime.effect.glsl.modules")
local world_physics = require("runtime.effect.glsl.world_physics")

local motion = {}

--- The first field that a stateless emitter's motion cannot have, and what to do about it.
---@param emitter mote.EmitterDefinition
---@return string? name
---@return string? advice
function motion.needs_state(emitter)
  if emitter.mass_over_life then return "mass_over_life", "give it a constant `mass`" end
  if emitter.colliders[1] then return "colliders", "hold `p.position` to the surface in `look`" end
  for _, force in ipairs(emitter.forces) do
    if forces.modules[force.kind].varies then
      return "forces", ("of those it takes gravity, constant, drag and wind, so do its %s in `look`"):format(force.kind)
    end
  end
end

--- Whether one long step gives the same as many short ones.
---@param emitter mote.EmitterDefinition
---@return boolean
function motion.has_closed_form(emitter)
  return motion.needs_state(emitter) == nil
end

--- What a force or a collider may name besides its fields. Each takes room in the row only if it is used.
---@param out mote.Writer
---@param fields table
local function frame_names(out, fields)
  local is_fixed = not fields.node and fields.space == "world"
  local function frame(before)
    return is_fixed and "world_frame()" or out:frame(fields.node or fields.space == nil, before)
  end
  return {
    frame = frame,
    before = function()
      return frame(true)
    end,
    axes = function()
      return is_fixed and "1.0" or ("basis_of(%s.axes)"):format(frame())
    end,
    clock = function()
      return "row.head"
    end,
  }
end

--- The random values that a particle picks from a module's ranges depend only on how many modules of that kind come
--- first.
---@param out mote.Writer
---@param registry mote.Registry
---@param list { kind: string, fields: table }[]
---@param glsl_of fun(module: mote.Module): string
local function write_each(out, registry, list, glsl_of)
  local seen = {}
  for _, each in ipairs(list) do
    local module = registry.modules[each.kind]
    seen[each.kind] = (seen[each.kind] or 0) + 1
    for _, name in ipairs(modules.libraries(module)) do
      out:include(name)
    end
    out.row.reads_depth = out.row.reads_depth or module.reads_depth
    out:snippet(glsl_of(module), each.fields, each.kind .. seen[each.kind], frame_names(out, each.fields))
  end
end

local function write_forces(out, emitter)
  local mass_factor = emitter.mass_over_life and out:curve(emitter.mass_over_life, "mass_over_life")
  out:line("void gather_forces(inout Forces f, Particle p, Row row) {")
  if mass_factor then out:line("    f.mass *= %s;", mass_factor) end
  write_each(out, forces, emitter.forces, modules.force)
  out:line("}")
end

local function add_face_contacts(module)
  local glsl = modules.collider(module) .. "\nadd_contact(s, probe, surface, material);"
  return module.faces and ("for (int face = 0; face < (%s); face++) {\n%s\n}"):format(module.faces, glsl) or glsl
end

local function write_radius(out, emitter)
  local radius = emitter.given.radius and out:value(emitter.radius, "radius") or "0.0"
  out:line("float radius_of(Particle p, Row row) { return %s; }", radius)
end

--- Writes what shaders/simulate/physics/collision.glsl asks for.
local function write_collisions(out, emitter)
  local collides = emitter.colliders[1] ~= nil
  out.row.collides = collides
  out:condition(collides and "STEPS" or "WITH_WORLD_PHYSICS", function()
    out:include("simulate/physics/collision")
    write_radius(out, emitter)
    out:line("vec3 carry_of(Particle p, Row row, ivec3 origin, vec3 position) {")
    if collides and emitter.space == "local" then
      out:line("    if (p.local) return drift_to(%s, %s, origin, position);", out:frame(false, true), out:frame(false))
    end
    out:line("    return vec3(0.0);")
    out:line("}")
    out:line("void query_colliders(inout Sweep s, Particle p, Row row) {")
    out:line("    Probe probe;\n    Surface surface;\n    Material material;")
    write_each(out, colliders, emitter.colliders, add_face_contacts)
    out:line("}")
    out:line("%s", world_physics.GLSL)
  end)
end

local function write_wrap(out, emitter)
  out.row.wraps = true
  out:include("simulate/wrap")
  out:line("void wrap(inout Particle p, Row row, PageFrame page_frame) {")
  out:line("    wrap_within(p, page_frame, %s, %s);", out:frame(false), out:value(emitter.wrap.size, "wrap"))
  out:line("}")
end

--- Whether it can leave the world's forces and colliders to shaders/simulate/world_physics.comp. Otherwise it has a step of its own
--- for them.
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
---@return boolean
function motion.splits_step(emitter, stored)
  local needs_hits = emitter_links.has_triggers(emitter) or layout.find(stored, "state", "collided", "boolean", 1)
  return not (emitter.stateless or emitter.colliders[1] or emitter.wrap or needs_hits) and stored.space == "world"
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
function motion.write(out, emitter, stored)
  write_forces(out, emitter)
  if emitter.wrap then write_wrap(out, emitter) end
  forms.motion(out, emitter)
  if motion.splits_step(emitter, stored) then
    write_radius(out, emitter)
  elseif not emitter.stateless then
    write_collisions(out, emitter)
  end
end

--- Writes the <motion> of shaders/simulate/world_physics.comp. It is the same for all 3D emitters that split their
--- step, and the same for all 2D ones.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
function motion.write_shared(out, emitter, stored)
  if not motion.splits_step(emitter, stored) then return end
  out:include("simulate/physics/collision")
  out:include("simulate/split_motion")
  out:switch("PLANE_XY", emitter.plane)
  out:line("%s", world_physics.GLSL)
end

return motion
