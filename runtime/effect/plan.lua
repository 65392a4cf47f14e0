--- Turns a definition into what the C runtime reads: a table, GLSL, and the fields that the CPU needs.
local attributes = require("runtime.effect.glsl.attributes")
local birth_changes = require("runtime.effect.birth_changes")
local blend_fields = require("runtime.effect.schema.blend")
local closed_form = require("runtime.effect.closed_form")
local code = require("runtime.effect.code")
local colliders = require("runtime.effect.colliders")
local collections = require("runtime.base.collections")
local cost = require("runtime.effect.cost")
local emission_plan = require("runtime.effect.emission_plan")
local emitter_links = require("runtime.effect.emitter_links")
local emitter_table = require("runtime.effect.table.emitter_table")
local estimates = require("runtime.effect.estimates")
local functions = require("runtime.effect.glsl.functions")
local header = require("runtime.effect.table.header")
local layout = require("runtime.effect.layout")
local light_fields = require("runtime.effect.schema.light")
local look_fields = require("runtime.effect.schema.look")
local moving_meshes = require("runtime.effect.moving_meshes")
local material = require("runtime.effect.table.material")
local pixel = require("runtime.effect.glsl.pixel")
local renderer_fields = require("runtime.effect.schema.renderers")
local schema = require("runtime.effect.schema.emitter")
local slices = require("runtime.base.slices")
local specialised = require("runtime.effect.glsl.specialised")
local textures = require("runtime.effect.textures")
local values = require("runtime.effect.schema.values")
local writer = require("runtime.effect.glsl.writer")

local plan = {}

--- MOTE_NONE and MOTE_INSTANCE in runtime/scene/definition.h, which also says what each field of a plan means.
local NONE, INSTANCE = -1, -2

--- MOTE_PART_SHIFT, in the same file.
local PART_SHIFT = 16

--- An emitter that asks for this many particles in one instance gets specialised kernels, and a pool of its own.
plan.specialise_from = 1 << 16

---@class mote.Plan
---@field definition mote.Effect
---@field emitters table[]
---@field params table[]
---@field bindings string[] the names that nodes and meshes can be bound to
---@field binding_count integer
---@field asset_indices integer[] of its fields and meshes
---@field max_distance table
---@field sleeps boolean
---@field events table<integer, string> the names that it sends, by their numbers
---@field is_saved? boolean see `plan.saved_layout`
---@field indices table<string, integer> of the emitters, by key, from 0

local affine = emission_plan.affine

---@param channel mote.Channel
local function plan_channel(made, channel)
  local child_limits = {}
  for index, child_limit in ipairs(channel.child_limits) do
    child_limits[index] = { when = child_limit.when, count = affine(child_limit.count, made.definition.params) }
  end
  local target = channel.name and made.indices["named " .. channel.name] or NONE
  return {
    target = target,
    records = channel.records,
    is_loose = channel.is_loose,
    varies = channel.varies,
    child_limits = child_limits,
  }
end

--- The Lua goes first, so that its code stays the same when an edit to another field adds to the row.
local function write_parts(made, emitter, stored, previous, row, is_specialised)
  local params, max_distance, parts = made.definition.params, made.definition.max_distance, {}
  local function write(name, generate, ...)
    local out = writer.new(name, row, stored)
    generate(out, ...)
    parts[name] = out:finish()
  end
  if emitter.init or emitter.attributes[1] then write("init", functions.init, emitter, params) end
  if emitter.update then write("update", functions.update, emitter, params) end
  if emitter.look then write("look_function", functions.look, emitter, params) end
  if emitter.pixel then
    write("pixel_inputs", pixel.inputs, emitter, params)
    write("pixel_function", pixel.body, emitter)
  end
  if next(parts) then write("attributes", attributes.declare, emitter, stored) end
  local bytes, words = emitter_table.pack(emitter, stored, previous, row, max_distance)
  if is_specialised then
    write("header", specialised.header, words)
    write("birth", specialised.birth, emitter)
    write("motion", specialised.motion, emitter)
    write("appearance", specialised.appearance, emitter, max_distance)
  end
  return parts, bytes, words
end

local function birth_value_ranges(emitter, stored)
  local ends = {}
  for index, name in ipairs(layout.BIRTH_VALUES) do
    local value = stored.birth_values[name] ~= "column" and emitter[name] or { numbers = { 0 } }
    ends[2 * index - 1], ends[2 * index] = (value.from or value).numbers[1], (value.to or value).numbers[1]
  end
  return ends
end

--- It has none if code or a trigger runs in each step, or a force can change over a particle's life.
local function has_closed_form(emitter)
  return not (emitter.update or emitter_links.births_first(emitter) or closed_form.obstacle(emitter))
end

--- A trail takes samples on the way, and under a capacity a birth depends on the deaths before it.
local function needs_short_steps(emitter)
  return not has_closed_form(emitter)
    or emitter.trail ~= nil
    or values.largest(emitter.capacity) < math.huge
    or emitter.capacity.kind == "param"
end

local function is_open_ended(emitter)
  return code.changes(emitter, "lifetime") or code.changes(emitter, "age")
end

local function dies_early(emitter)
  for _, collider in ipairs(emitter.colliders) do
    if collider.fields.kill then return true end
  end
  return is_open_ended(emitter) or emitter.update ~= nil and emitter.update.kills
end

local function has_loops(emitter)
  for _, stage in ipairs(code.STAGES) do
    if emitter[stage] and emitter[stage].has_loops then return true end
  end
  return false
end

local function reads_depth(emitter)
  for _, collider in ipairs(emitter.colliders) do
    if colliders.modules[collider.kind].reads_depth then return true end
  end
  return false
end

--- Whether its sprites are splats where they are small enough.
local function splats(emitter)
  local is_plain = emitter.renderer == "sprite" and not look_fields.is_oriented(emitter) and not emitter.normal_map
  return is_plain and emitter.blend == "add" and not emitter.has_material
end

local function plan_emitter(made, emitter, previous, resolve)
  local params = made.definition.params
  if previous and (previous.stateless or emitter.stateless) then previous = nil end
  local emission = emission_plan.of(emitter, params)
  local count = estimates.count_with_children(made.definition.emitters, emitter, function(each)
    return (estimates.peak_count(each == emitter and emission or emission_plan.of(each, params)))
  end)
  local is_specialised = emitter.stateless or count >= plan.specialise_from
  local stored = layout.of(emitter, params, previous, is_specialised)
  local row = { frames = {}, faults = {}, resolve = resolve, events = made.events }
  row.params = moving_meshes.row_params(emitter, made.bindings)
  local parts, bytes, words = write_parts(made, emitter, stored, previous, row, is_specialised)
  local factors = blend_fields.factors(emitter)
  local planned = {
    layout = stored,
    parts = parts,
    table = bytes,
    migrates = words.migration_count > 0,
    style = words.style,
    name_hash = writer.hash(emitter.key),
    active = emitter.active,
    layer = emitter.layer,
    is_local = emitter.space == "local",
    flat = emitter.plane ~= nil,
    needs_short_steps = needs_short_steps(emitter),
    has_closed_form = has_closed_form(emitter),
    feeds_itself = emitter.links.feeds_itself,
    trail_seconds = emitter.trail and values.largest(emitter.trail.length) or 0,
    blend = writer.index_in(schema.BLENDS, emitter.blend),
    has_factors = factors ~= nil,
    source_factor = factors and writer.index_in(blend_fields.FACTOR_NAMES, factors.source) or 0,
    destination_factor = factors and writer.index_in(blend_fields.FACTOR_NAMES, factors.destination) or 0,
    sorts = look_fields.sorts(emitter),
    sorts_by_depth = look_fields.sorts(emitter) and emitter.sort == "depth",
    renderer = writer.index_in(renderer_fields.RENDERERS, emitter.renderer),
    mesh = emitter.mesh and resolve(emitter.mesh),
    is_default_mesh = header.is_default_mesh(emitter, words.style),
    trail_points = emitter.trail and emitter.trail.points,
    trails_follow_look = layout.trails_follow_look(emitter),
    most_lights = emitter.light and emitter.light.most,
    hides_heads = emitter.trail and not emitter.trail.head,
    is_attached = emitter.ribbon and emitter.ribbon.attached,
    launch_speed = renderer_fields.launch_speed(emitter),
    splats = splats(emitter),
    splats_trails = emitter.trail and emitter.blend == "add" and not (emitter.lit or emitter.has_material),
    is_soft = emitter.given.depth_fade or emitter.flare ~= nil or material.reads_depth(emitter),
    material_vectors = material.vectors(emitter),
    draws_backs_first = material.draws_backs_first(emitter),
    ignores_depth = not emitter.depth_test,
    is_lit = emitter.lit,
    casts = emitter.cast_shadows,
    ghosts = emitter.flare and #emitter.flare.ghosts,
    columns = #stored.columns,
    stride = stored.stride,
    lifetime_column = layout.find(stored, "kept", "lifetime", "float", 1) or NONE,
    stateless = emitter.stateless,
    open_ended = is_open_ended(emitter),
    births_first = emitter_links.births_first(emitter),
    has_parents = emitter.links.has_parents,
    leads_to_events = emitter.links.leads_to_events,
    ignores_quality = emitter.links.ignores_quality,
    has_loops = has_loops(emitter),
    cost = cost.of(emitter),
    is_specialised = is_specialised,
    lights_particles = light_fields.is_lit_per_particle(emitter),
    has_update = emitter.update ~= nil,
    collides = emitter.colliders[1] ~= nil,
    faults = row.faults,
    reads_depth = reads_depth(emitter),
    wraps = emitter.wrap ~= nil,
    init_kills = moving_meshes.bound_name(emitter) ~= nil or emitter.init and emitter.init.kills,
    dies_early = dies_early(emitter),
    can_fault = #row.faults > 0,
    birth_values = birth_value_ranges(emitter, stored),
    widest = estimates.widest_sprite(emitter),
    birthplace = estimates.birthplace(emitter),
    textures = {},
    frames = {},
    params = {},
    channels = {},
  }
  if not next(parts) then
    planned.steps_plainly, planned.draws_plainly = header.is_plain(emitter, words)
  end
  for name, value in pairs(emission) do
    planned[name] = value
  end
  for index, channel in ipairs(row.channels) do
    planned.channels[index] = plan_channel(made, channel)
  end
  for index, key in ipairs(row.frames) do
    local node, before = writer.frame_of(key)
    local binding = type(node) == "string" and writer.index_in(made.bindings, node) or node and INSTANCE or NONE
    planned.frames[index] = { binding = binding, before = before }
  end
  for index, name in ipairs(row.params) do
    local is_part = type(name) == "table"
    planned.params[index] = is_part and (name.code or params[name.name].index | name.part << PART_SHIFT)
      or name and params[name].index
      or NONE
  end
  return planned
end

---@param made mote.Plan
---@return table<string, mote.EmitterVersion>
local function versions_of(made)
  local versions, params = {}, made.definition.params
  for index, emitter in ipairs(made.definition.emitters) do
    versions[emitter.key] = { emitter = emitter, params = params, init = made.emitters[index].parts.init }
  end
  return versions
end

--- Notes the emitters that must start again.
---@param made mote.Plan
---@param previous? mote.Plan
local function note_restarts(made, previous)
  local groups = {}
  if previous and not previous.is_saved then
    groups = birth_changes.restart_groups(versions_of(previous), versions_of(made))
  end
  for index, emitter in ipairs(made.definition.emitters) do
    made.emitters[index].restart_group = groups[emitter.key] or 0
  end
end

---@param definition mote.Effect
---@param previous? mote.Plan the one that it replaces
---@param resolve fun(resource: table, emitter: integer): integer where a field's or a mesh's numbers are on the GPU
---@return mote.Plan
function plan.of(definition, previous, resolve)
  local made = {
    definition = definition,
    emitters = {},
    params = {},
    bindings = {},
    indices = {},
    events = {},
    asset_indices = {},
  }
  for index, emitter in ipairs(definition.emitters) do
    made.indices[emitter.key] = index - 1
  end
  for name, param in pairs(definition.params) do
    local old = previous and previous.definition.params[name]
    local previous_index = old and (old.kind == "number") == (param.kind == "number") and old.index
    made.params[param.index + 1] = {
      previous_index = previous_index or NONE,
      name_hash = writer.hash(param.kind .. " " .. name),
      initial = param.numbers,
      is_number = param.kind == "number",
    }
  end
  for index, emitter in ipairs(definition.emitters) do
    slices.pause()
    local previous_index = previous and previous.indices[emitter.key]
    made.emitters[index] = plan_emitter(
      made,
      emitter,
      previous and previous_index and previous.emitters[previous_index + 1].layout,
      function(resource)
        made.asset_indices[#made.asset_indices + 1] = resolve(resource, index)
        return made.asset_indices[#made.asset_indices]
      end
    )
    made.emitters[index].previous_index = previous and not previous.is_saved and previous_index or NONE
  end
  note_restarts(made, previous)
  made.max_distance = affine(definition.max_distance or { numbers = { math.huge } }, definition.params)
  made.binding_count, made.sleeps = #made.bindings, definition.when_unseen == "sleep"
  return made
end

--- The plan for what `definition.tuned` gave. Only that emitter is planned again, and the others keep their pipelines.
---@param previous mote.Plan
---@param definition mote.Effect
---@param tuned integer the emitter's number
---@param resolve fun(resource: table): integer
---@return mote.Plan
function plan.tuned(previous, definition, tuned, resolve)
  local made = collections.copy(previous)
  made.definition, made.emitters, made.params = definition, {}, {}
  for index, param in ipairs(previous.params) do
    made.params[index] = collections.copy(param)
    made.params[index].previous_index = index - 1
  end
  for index, old in ipairs(previous.emitters) do
    -- A pipeline that has a migration cannot be kept, since it would migrate the particles again.
    local keeps_pipeline = index ~= tuned and not old.migrates
    local new = keeps_pipeline and (old.keeps_pipeline and old or collections.copy(old))
      or plan_emitter(made, definition.emitters[index], old.layout, resolve)
    new.keeps_pipeline = keeps_pipeline
    new.textures = index == tuned and textures.tuned(definition.emitters[index], old.textures) or old.textures
    new.previous_index = index - 1
    made.emitters[index] = new
  end
  note_restarts(made, previous)
  return made
end

--- Stands for the plan of saved particles, as the `previous` of one that is to take them over.
---@param emitters table[] each what `layout.describe` gave, and a `key`
---@return mote.Plan
function plan.saved_layout(emitters)
  local made = { is_saved = true, definition = { params = {} }, emitters = {}, indices = {} }
  for index = #emitters, 1, -1 do
    made.emitters[index], made.indices[emitters[index].key] = { layout = layout.revive(emitters[index]) }, index - 1
  end
  return made
end

return plan
