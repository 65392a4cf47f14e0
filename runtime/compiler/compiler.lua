--- Compiles a per-particle Lua function to GLSL, by abstract interpretation.
---
--- The compiler walks the function as the VM would, and inlines every call. Its values are IR nodes, each of which
--- stands for a GLSL expression. Every number goes to a uniform block, so editing a number leaves the GLSL as it was.
local Unit = require("runtime.compiler.unit")
local builtins = require("runtime.compiler.builtins")
local calls = require("runtime.compiler.calls")
local constants = require("runtime.compiler.types.constants")
local environment = require("runtime.compiler.environment")
local glsl_output = require("runtime.compiler.glsl_output")
local inputs = require("runtime.compiler.inputs")
local loops = require("runtime.compiler.loops")
local particle = require("runtime.compiler.particle")
local pixel = require("runtime.compiler.pixel")
local source = require("runtime.syntax.source")
local statements = require("runtime.compiler.statements")
local triggers = require("runtime.compiler.triggers")

local compiler = {}

---@class mote.FieldDescription
---@field type "float"|"integer"|"boolean"|"vec2"|"vec3"|"vec4"|"color"|"rotation" an integer is never negative, and is read-only
---@field read_only? string why, and what to do instead
---@field far? boolean
---@field is_scale? boolean whether a z that is left out follows the larger of x and y
---@field for_number? string what to write in place of setting this vector to a number
---@field tails? table<integer, string> for each component that is a double-float, the field that the host has its tail in
---@field keeps_tails? boolean whether those can be written

---@class mote.CodeContext
---@field label string such as `emitter "sparks": update`
---@field stage "init"|"update"|"look"|"pixel"
---@field fields table<string, mote.FieldDescription>
---@field params table<string, "float"|"vec2"|"vec3"|"color">
---@field textures? { name: string }[] those that px:sample can read
---@field parent_attributes? fun(): table<string, mote.CodeType> gives a new table of those that env.parent has
---@field cannot_trigger? string why it may not call p:emit and p:send
---@field settings? table<string, any> the names of the emitter's fields, which people expect p to have
---@field library table the VM's `vec2`, `vec3`, `vec4`, `color`, `hsv` and `math`, and `resources` and `fixed_curves`
---@field fail fun(message: string): any raises, for a failure that has no line of its own

--- Plain data.
---@class mote.Code: mote.code.GlslOutput
---@field reads table<string, true> fields of p
---@field px table<string, true> fields of px that it reads
---@field writes table<string, table<integer, true>> their components
---@field pairs table<string, table<integer, true>> those of them that are given double-floats
---@field emits { name: string, place: mote.code.Place, most: number }[] whom one call asks for children, and for how many
---@field sends number the most events that one call can send
---@field parent_place? mote.code.Place where it first reads env.parent
---@field env { time: boolean?, frame: boolean?, camera: boolean?, uv: boolean? }

--- A mod's `pixel` may run for millions of pixels in one draw, which must end before a driver's watchdog resets the GPU.
local MOST_FOR_A_MODS_PIXEL = 65536

local ENV_USES = { time = "time", camera = "camera", uv = "uv", origin = "frame", basis = "frame", inverse = "frame" }

--- Raises "file:line: label: ..." for a function that cannot run on the GPU.
---@param f function
---@param context mote.CodeContext
---@return mote.Code
function compiler.check(f, context)
  local is_mods_pixel = context.stage == "pixel" and source.function_copiers[f] ~= nil
  f = source.original(f)
  local refusal = calls.refusal_of_own(f, "this function")
  if refusal then return context.fail(refusal) end
  local found, reason, place = source.find(f)
  if place then Unit.new(context, place):refuse("%s", reason) end
  if not found then
    return context.fail(reason --[[@as string]])
  end
  local unit = Unit.new(context, { file = found.file, line = found.node.line })
  unit.builtins, unit.run = builtins.of(context.library), statements.run

  local p, env = particle.new(unit), environment.new(unit)
  local arguments = { p, env }
  if context.stage == "update" then arguments = { p, inputs.new(unit, "dt", nil, "float"), env } end
  if context.stage == "pixel" then
    arguments, unit.deliver = { p, pixel.new(unit), env }, pixel.deliver
  end
  loops.start_budget(unit)
  calls.call(unit, nil, constants.wrap(unit, f), arguments, "this function")
  loops.enforce_budget(unit)
  local writes, written_pairs = particle.store(unit, p)

  local code = glsl_output.of(unit)
  if is_mods_pixel and code.most_instructions > MOST_FOR_A_MODS_PIXEL then
    unit.place = { file = found.file, line = found.node.line }
    loops.lower_cap(unit, code, MOST_FOR_A_MODS_PIXEL)
    code = glsl_output.of(unit)
  end
  ---@cast code mote.Code
  code.reads, code.px, code.writes, code.pairs, code.env = {}, {}, writes, written_pairs, {}
  for _, variable in ipairs(code.inputs) do
    local input = variable.input
    if input.root == "p" then code.reads[input.name] = true end
    if input.root == "px" then code.px[input.name] = true end
    if input.root == "env" then code.env[ENV_USES[input.name]] = true end
  end
  triggers.gather(code)
  code.parent_place = unit.parent_place
  return code
end

--- The function that the code goes into. It has `uint fault`, `bool killed` and `uint rng_state` in scope. For
--- `pixel`, it has `vec4 sample_texture(uint index, vec2 uv)` too, and its outputs are "color" and "intensity".
---@class mote.EnclosingShader
---@field values string the name of an array of uvec4 that holds the words
---@field first_fault integer the number for the first of the code's faults; the others follow
---@field input fun(root: string, name: string?): string, string? an expression; for a far one, its base and its rest
---@field resource fun(resource: mote.Resource): string a uint, its place in the asset_buffer
---@field output fun(field: string): string an lvalue; a far one takes what is beyond the base of its input

---@class mote.WrittenCode
---@field body string
---@field values string 32-bit words
---@field lines mote.code.Place[] for each line of the body
---@field libraries string[] the files of shaders/library that it needs besides code.glsl

---@param code mote.Code
---@param shader mote.EnclosingShader
---@return mote.WrittenCode
function compiler.write(code, shader)
  local text = {}
  for index, variable in ipairs(code.inputs) do
    local input, name = variable.input, variable.name
    local first, second
    if input.resource then
      first = shader.resource(input.resource)
    else
      first, second = shader.input(input.root, input.name)
    end
    text[index] = input.far and ("    vec3 %s_base = %s, %s = %s;"):format(name, first, name, second)
      or ("    %s %s = %s;"):format(input.type, name, first)
  end
  local lines = table.move(code.places, 1, #code.places, #text + 1, {})
  for index = 1, #text do
    lines[index] = code.places[1]
  end

  text[#text + 1] = table.concat(code.text, "\n"):gsub("%$(%l+)(%d*)", function(gap, number)
    if gap == "fault" then return shader.first_fault + tonumber(number) .. "u" end
    return gap == "output" and shader.output(code.outputs[tonumber(number)]) or shader.values
  end)
  local body, libraries = table.concat(text, "\n"), {}
  for _, prefix in ipairs { "wide", "pair", "fixed" } do
    if body:find(prefix .. "_", 1, true) then libraries[#libraries + 1] = "lua_" .. prefix end
  end
  return { body = body, values = code.words, lines = lines, libraries = libraries }
end

return compiler
