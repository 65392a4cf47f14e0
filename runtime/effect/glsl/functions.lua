--- Writes `init`, `update` and `look` as the functions that the kernels call. The compiler writes their bodies.
local actions = require("runtime.effect.table.actions")
local attributes = require("runtime.effect.glsl.attributes")
local code = require("runtime.effect.code")
local compiler = require("runtime.compiler.compiler")
local emitter_links = require("runtime.effect.emitter_links")
local layout = require("runtime.effect.layout")
local orientation = require("runtime.effect.glsl.orientation")
local param_type = require("runtime.effect.schema.attributes").param_type
local writer = require("runtime.effect.glsl.writer")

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
  pixel = { number = 4 },
}

local SWIZZLES = { float = ".x", vec2 = ".xy", vec3 = ".xyz", color = "" }

--- These are not stored as the script sees them, so a function that can write them goes through a local of the same name.
local THROUGH_LOCALS = {
  age = "p.age",
  lifetime = "unending(p.birth_values[BIRTH_VALUE_LIFETIME])",
  angle = "(p.birth_values[BIRTH_VALUE_ANGLE] + p.birth_values[BIRTH_VALUE_SPIN] * p.age)",
}

local WHILE_DRAWING = { look = true, pixel = true }

local BIRTH_VALUES = {}
for _, name in ipairs(layout.BIRTH_VALUES) do
  BIRTH_VALUES[name] = ("p.birth_values[BIRTH_VALUE_%s]"):format(name:upper())
end

local function place_of(frame)
  return ("vec3(%s.origin)"):format(frame), ("shift_of(%s.axes)"):format(frame)
end

--- `env.time`, as a double-float. The row has the instance's time at the end of the step, and then at its start.
---@param out mote.Writer
local function time_of(out, emitter, stage)
  local times = out:row_param(false)
  if WHILE_DRAWING[stage] then return times .. ".xy" end
  if emitter.stateless then return ("pair_birth_time(%s.xy, p.age_seconds, p.age_rest)"):format(times) end
  return ("pair_time_before(%s, dt, row.head.dt)"):format(times)
end

--- What the compiler asks of the function that a stage goes into. The inputs of `pixel`, other than those of `px`, are
--- expressions in `p`, `row` and `base`, for a kernel that has just run `look`.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stage string
---@param params table<string, mote.ParamDefinition>
---@return mote.EnclosingShader
function functions.shader(out, emitter, stage, params)
  local places = {}
  for index, attribute in ipairs(emitter.attributes) do
    places[attribute.name] = attributes.member(index - 1)
  end
  local function field(name)
    if THROUGH_LOCALS[name] then return stage == "pixel" and THROUGH_LOCALS[name] or name end
    return places[name] or BIRTH_VALUES[name] or "p." .. name
  end
  local function environment(name)
    if name == "time" then return time_of(out, emitter, stage) end
    if name == "uv" then return "birth_uv" end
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
    if root == "params" then return out:row_param(name) .. SWIZZLES[param_type(params[name])] end
    if root == "param_tails" then return out:row_param(name) .. ".yz" end
    if root == "nodes" then return place_of(out:frame(name)) end
    if root == "rotations" then
      out:include("library/lua_rotation")
      return ("rotation_of(%s)"):format(out:frame(name))
    end
    if root == "env" then return environment(name) end
    if root == "parent_attribute" then return attributes.of_parent(emitter, name) end
    if root == "channel" then return actions.channel(emitter, name) .. "u" end
    if root == "event" then return out:number(writer.event_number(out.row.events, name)) end
    if name == "position" then return "base", root .. ".position" end
    if root == "parent" then return "parent." .. name end
    if name == code.AGE_TAIL then
      out:include("library/code")
      out:include("library/lua_pair")
      local form = "pair_age_tail(%s, p.age_seconds, p.age_rest%s)"
      return form:format(field("age"), WHILE_DRAWING[stage] and "" or " - dt")
    end
    return field(name)
  end
  return shader
end

--- Gives a function's statements, numbered for `functions.blame`. `out` gets its constants, faults and libraries.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stage string
---@param shader mote.EnclosingShader
---@return string
function functions.body(out, emitter, stage, shader)
  local tree = emitter[stage]
  out:include("library/code")
  local written = compiler.write(tree, shader)
  table.move(tree.faults, 1, #tree.faults, #out.row.faults + 1, out.row.faults)
  out.words, out.places = written.values, written.lines
  for _, library in ipairs(written.libraries) do
    out:include("library/" .. library)
  end
  return ("#line %d\n%s\n#line 1"):format(STAGES[stage].number * LINES_APART + 1, written.body)
end

local function write_body(out, emitter, stage, params)
  local tree = emitter[stage]
  local body = functions.body(out, emitter, stage, functions.shader(out, emitter, stage, params))
  out:line("    uint fault = p.fault, rng_state = %s;", STAGES[stage].rng_state)
  out:line("    bool killed = p.killed;")
  if stage ~= "look" and emitter_links.has_triggers(emitter) then out:line("    forget_requests();") end
  out:line("    float age = %s;", stage == "look" and "p.age" or "max(p.age - dt, 0.0), age_before = age")
  out:line("    float lifetime = %s;", THROUGH_LOCALS.lifetime)
  out:line("    float angle = p.birth_values[BIRTH_VALUE_ANGLE] + %s * age;", orientation.spin(emitter, stage))
  orientation.before(out, emitter, stage)
  out:line("%s", body)
  if tree.writes.age then
    out:line("    age_by(p, max(age, 0.0) - %s);", stage == "look" and "p.age" or "age_before")
  end
  if tree.writes.lifetime then
    out:line("    p.birth_values[BIRTH_VALUE_LIFETIME] = lifetime > ENDLESS ? ENDLESS : lifetime;")
  end
  if tree.writes.angle then
    out:line("    p.birth_values[BIRTH_VALUE_ANGLE] = angle - %s * age;", orientation.spin(emitter, stage))
  end
  orientation.after(out, emitter, stage)
  out:line("    p.fault = fault;")
  out:line("    p.killed = killed || fault != 0u;")
end

local function open(out, emitter, stage)
  local tree = emitter[stage]
  if tree then out:include("library/code") end
  if tree and #tree.faults > 0 then out:include("storage/counts") end
  out:line(STAGES[stage].head)
end

--- Even with no `init`, this gives attributes their first values.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param params table<string, mote.ParamDefinition>
function functions.init(out, emitter, params)
  open(out, emitter, "init")
  for index, attribute in ipairs(emitter.attributes) do
    out:line("    %s = %s;", attributes.member(index - 1), attributes.default(out, attribute))
  end
  if emitter.init then
    write_body(out, emitter, "init", params)
    attributes.keep_requests(out, emitter, out.stored, "init")
  end
  out:line("}")
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param params table<string, mote.ParamDefinition>
function functions.update(out, emitter, params)
  open(out, emitter, "update")
  for _, name in ipairs(layout.STORED_LOOKS) do
    if emitter.update.reads[name] then
      out:line("    pick_looks(p, appearance_of(p, row));")
      break
    end
  end
  -- Far from its page's origin, the Lua counts from nearer whole metres, or it would lose a slow particle's travel.
  local moves = emitter.update.writes.position
  if moves then
    out:include("simulate/rounding")
    out:line("    vec3 whole = trunc(p.position) * step(64.0, abs(p.position));")
    out:line("    base += whole;\n    p.position -= whole;")
  end
  write_body(out, emitter, "update", params)
  if moves then out:line("    p.position = shifted(whole, p.position, dither_of(row));") end
  attributes.keep_requests(out, emitter, out.stored, "update")
  out:line("}")
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param params table<string, mote.ParamDefinition>
function functions.look(out, emitter, params)
  out:line("#define HAS_LOOK")
  open(out, emitter, "look")
  write_body(out, emitter, "look", params)
  out:line("}")
end

--- The line of Lua that a driver's message is about, if it is about one.
---@param parts table<string, mote.Part> of an emitter's plan
---@param message string
---@return mote.Place?
function functions.blame(parts, message)
  local by_number = { parts.init, parts.update, parts.look_function, parts.pixel_function }
  for digits in message:gmatch("[:(](%d%d%d%d%d%d%d)[:()]") do
    local part = by_number[tonumber(digits) // LINES_APART]
    local place = part and part.places and part.places[tonumber(digits) % LINES_APART]
    if place then return place end
  end
end

return functions
