--- Writes `init`, `update` and `look` as the functions that the kernels call. The compiler writes their bodies.
local attributes = require("runtime.effect.schema.attributes")
local code = require("runtime.effect.code")
local compiler = require("runtime.compiler.compiler")
local emitter_links = require("runtime.effect.emitter_links")
local fields = require("runtime.effect.glsl.fields")
local layout = require("runtime.effect.layout")
local triggers = require("runtime.effect.glsl.triggers")

local functions = {}

--- A body's lines are numbered from a multiple of this, so that a driver's message says whose they are.
local LINES_APART = 1000000

local STAGES = {
  init = {
    number = 1,
    head = "void run_init(inout Particle p, Row row, CoordinateFrame born_in, float dt) {\n    vec3 base = vec3(born_in.origin);",
    rng_state = "hash(p.key ^ 0x696e6974u)",
  },
  update = {
    number = 2,
    head = "void run_update(inout Particle p, Row row, vec3 base, float dt) {",
    rng_state = "hash(p.key ^ hash(row.head.seconds ^ hash(floatBitsToUint(row.head.fraction))))",
  },
  look = {
    number = 3,
    head = "void run_look(inout Particle p, Row row, vec3 base) {",
    rng_state = "hash(p.key ^ 0x6c6f6f6bu)",
  },
}

local SWIZZLES = { float = ".x", vec2 = ".xy", vec3 = ".xyz", color = "" }

--- These are not stored as the script sees them, so they go through a local of the same name.
local THROUGH_LOCALS = { angle = true, lifetime = true, age = true }

local function place_of(frame)
  return ("vec3(%s.origin)"):format(frame), ("shift_of(%s.axes)"):format(frame)
end

---@param out mote.Writer
local function shader_for(out, emitter, stage, params)
  local places = {}
  for index, attribute in ipairs(emitter.attributes) do
    places[attribute.name] = fields.attribute(index - 1)
  end
  local function field(name)
    return places[name] or THROUGH_LOCALS[name] and name or fields.built_in(name)
  end
  local function environment(name)
    if name == "time" then return out:row_param(false) .. (stage == "look" and ".x" or ".x - dt") end
    if name == "camera" then return "vec3(view.eye_origin)", "view.eye_fraction" end
    local frame = stage == "init" and emitter.space == "world" and "born_in" or out:frame(false)
    if name == "origin" then return place_of(frame) end
    return (name == "basis" and "basis_of(%s.axes)" or "inverse_of(basis_of(%s.axes))"):format(frame)
  end

  local shader = { values = out.part .. "_words", first_fault = #out.row.faults + 1, output = field }
  function shader.resource(resource)
    return out:resource(resource)
  end
  function shader.input(root, name)
    if root == "dt" then return "dt" end
    if root == "params" then return out:row_param(name) .. SWIZZLES[attributes.param_type(params[name])] end
    if root == "nodes" then return place_of(out:frame(name)) end
    if root == "env" then return environment(name) end
    if root == "channel" then return triggers.channel(emitter, name) .. "u" end
    if root == "event" then return out:event(name) end
    if name == "position" then return "base", root .. ".position" end
    if root == "parent" then return "parent." .. name end
    return field(name)
  end
  return shader
end

local function write_body(out, emitter, stage, params)
  local tree = emitter[stage]
  local written = compiler.write(tree, shader_for(out, emitter, stage, params))
  table.move(tree.faults, 1, #tree.faults, #out.row.faults + 1, out.row.faults)
  out.words, out.places = written.values, written.lines

  out:line("    uint fault = p.fault, rng_state = %s;", STAGES[stage].rng_state)
  out:line("    bool killed = p.killed;")
  if stage ~= "look" and emitter_links.has_triggers(emitter) then out:line("    forget_requests();") end
  out:line("    float age = %s;", stage == "look" and "p.age" or "max(p.age - dt, 0.0), age_before = age")
  out:line("    float lifetime = unending(p.birth_values[BIRTH_VALUE_LIFETIME]);")
  out:line("    float angle = p.birth_values[BIRTH_VALUE_ANGLE] + p.birth_values[BIRTH_VALUE_SPIN] * age;")
  out:line("#line %d\n%s", STAGES[stage].number * LINES_APART + 1, written.body)
  out:line("#line 1")
  if tree.writes.age then
    out:line("    age_by(p, max(age, 0.0) - %s);", stage == "look" and "p.age" or "age_before")
  end
  if tree.writes.lifetime then
    out:line("    p.birth_values[BIRTH_VALUE_LIFETIME] = lifetime > ENDLESS ? ENDLESS : lifetime;")
  end
  if tree.writes.angle then
    out:line("    p.birth_values[BIRTH_VALUE_ANGLE] = angle - p.birth_values[BIRTH_VALUE_SPIN] * age;")
  end
  out:line("    p.fault = fault;")
  out:line("    p.killed = killed || fault != 0u;")
end

local function open(out, emitter, stage)
  local tree = emitter[stage]
  out:switch("HAS_UPDATE", stage == "update" and tree)
  if tree then out:include("library/code") end
  if tree and #tree.faults > 0 then out:include("storage/counts") end
  out:line(STAGES[stage].head)
end

--- Even with no `init`, this gives first values to the columns of attributes, and of a stored size, colour or frame.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param params table<string, mote.ParamDefinition>
---@param stored mote.Layout
function functions.init(out, emitter, params, stored)
  open(out, emitter, "init")
  for _, name in ipairs(layout.STORED_LOOKS) do
    if code.changes(emitter, name) or emitter.init and emitter.init.reads[name] then
      out:line("    p.%s = %s%s;", name, out:value(emitter[name], name), name == "color" and " * p.tint" or "")
    end
  end
  if emitter.links.inherits.size then out:line("    if (parent.given_size >= 0.0) p.size = parent.given_size;") end
  for index, attribute in ipairs(emitter.attributes) do
    out:line("    %s = %s;", fields.attribute(index - 1), fields.default(out, attribute))
  end
  for _, column in ipairs(stored.columns) do
    if column.kind == "note" then out:line("    %s = 0.0;", fields.note(stored, column.name)) end
  end
  if emitter.init then
    write_body(out, emitter, "init", params)
    triggers.keep_requests(out, emitter, stored)
  end
  out:line("}")
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param params table<string, mote.ParamDefinition>
---@param stored mote.Layout
function functions.update(out, emitter, params, stored)
  open(out, emitter, "update")
  if emitter.update then
    for _, name in ipairs(layout.STORED_LOOKS) do
      if emitter.update.reads[name] then fields.pick_stored_look(out, emitter, stored, name) end
    end
    write_body(out, emitter, "update", params)
  end
  out:line("}")
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param params table<string, mote.ParamDefinition>
function functions.look(out, emitter, params)
  open(out, emitter, "look")
  if emitter.look then write_body(out, emitter, "look", params) end
  out:line("}")
end

--- The line of Lua that a driver's message is about, if it is about one.
---@param parts table<string, mote.Part> of an emitter's plan
---@param message string
---@return mote.Place?
function functions.blame(parts, message)
  local by_number = { parts.init, parts.update, parts.style }
  for digits in message:gmatch("[:(](%d%d%d%d%d%d%d)[:()]") do
    local part = by_number[tonumber(digits) // LINES_APART]
    local place = part and part.places and part.places[tonumber(digits) % LINES_APART]
    if place then return place end
  end
end

return functions
