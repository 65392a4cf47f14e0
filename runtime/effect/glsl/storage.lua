--- Writes the code that knows how an emitter's particles and instances are stored.
local fields = require("runtime.effect.glsl.fields")
local forms = require("runtime.effect.glsl.renderers")
local layout = require("runtime.effect.layout")
local trigger_state = require("runtime.effect.trigger_state")
local triggers = require("runtime.effect.glsl.triggers")

local storage = {}

---@param column mote.Column
---@return string
local function target_of(column)
  if column.kind == "param" then
    return fields.component(("p.born[%d]"):format(column.index), "vec4", column.component)
  end
  if column.kind == "note" then return "p.note" .. column.index end
  local whole = column.kind == "attribute" and fields.attribute(column.index) or fields.built_in(column.name)
  return fields.component(whole, column.type, column.component)
end

--- Whether the GLSL struct Particle has a member for this column.
---@param column mote.Column
local function is_member(column)
  return column.kind ~= "tally" and column.kind ~= "strip"
end

local function load(out, column, word)
  if not is_member(column) then return end
  out:line(
    column.type == "boolean" and "    %s = %s != 0u;" or "    %s = uintBitsToFloat(%s);",
    target_of(column),
    word
  )
end

local function write_stores(out, name, stored, wanted)
  out:line("void %s(Particle p, uint index, uint slot) {", name)
  for number, column in ipairs(stored.columns) do
    if wanted(column) then out:line("    COLUMN(%du) = floatBitsToUint(float(%s));", number - 1, target_of(column)) end
  end
  out:line("}")
end

---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
function storage.storage(out, emitter, stored)
  out:line("#define COLUMN_COUNT %du", #stored.columns)
  out:line("void load_birth_values(inout Particle p, uint index, uint slot, Page page) {")
  for _, name in ipairs(layout.BIRTH_VALUES) do
    local form = ({ fixed = "page.birth_values[BIRTH_VALUE_%s].x", range = "BIRTH_VALUE_RANGE(BIRTH_VALUE_%s)" })[stored.birth_values[name]]
    if form then out:line("    %s = %s;", fields.built_in(name), form:format(name:upper())) end
  end
  for number, column in ipairs(stored.columns) do
    load(out, column, ("COLUMN(%du)"):format(number - 1))
  end
  out:line("}")

  out:line("#ifdef STORES_BIRTH_VALUES")
  write_stores(out, "store_birth_values", stored, is_member)
  write_stores(out, "store_updated", stored, function(column)
    if column.kind == "state" or column.kind == "note" then
      return column.kind == "state" or trigger_state.is_accumulator(column.name)
    end
    local written = column.kind ~= "param"
      and is_member(column)
      and emitter.update
      and emitter.update.writes[column.name]
    return written and written[column.component]
  end)
  out:line("#endif")
end

--- What a column that a reload adds starts with.
---@param column mote.Column
local function first_value(out, emitter, column)
  if column.kind == "note" or column.kind == "state" then return column.kind == "note" and "0.0" or "false" end
  if column.kind == "kept" then return ("BIRTH_VALUE_RANGE(BIRTH_VALUE_%s)"):format(column.name:upper()) end
  if column.kind == "param" then return fields.component(out:row_param(column.name), "vec4", column.component) end
  local whole = column.kind == "trait" and out:value(emitter[column.name], column.name)
    or fields.default(out, emitter.attributes[column.index + 1])
  return fields.component(whole, column.type, column.component)
end

local function same_columns(stored, previous)
  for number, column in ipairs(stored.columns) do
    if previous.numbers[column.key] ~= number - 1 then return false end
  end
  return #stored.columns == #previous.columns
end

--- Writes nothing where the living particles' columns can stay as they are.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
---@param previous? mote.Layout
function storage.migration(out, emitter, stored, previous)
  if not previous or #stored.columns == 0 or same_columns(stored, previous) then return end
  out:line("void migrate(inout Particle p, uint index, uint slot, Page page, Row row) {")
  for number, column in ipairs(stored.columns) do
    local old = previous.numbers[column.key]
    out.at_birth = column.kind == "attribute"
    if column.kind == "strip" then
      out:line("    COLUMN(%du) = %s;", number - 1, old and ("OLD_COLUMN(%du)"):format(old) or "0u")
    elseif old then
      load(out, column, ("OLD_COLUMN(%du)"):format(old))
    elseif column.kind ~= "tally" then
      out:line("    %s = %s;", target_of(column), first_value(out, emitter, column))
    end
  end
  out:line("}")
end

--- Where a draw gets its particles.
---@param out mote.Writer
---@param stored mote.Layout
function storage.source(out, stored)
  out:line('#include "storage/%s.glsl"', stored.stateless and "stateless" or "stored")
end

--- This goes last, once the other parts have said what they need of the row.
---@param out mote.Writer
---@param emitter mote.EmitterDefinition
---@param stored mote.Layout
function storage.row(out, emitter, stored)
  out:switch("PLANE_XY", emitter.plane)
  out:switch("HAS_LOCAL", stored.space ~= "world")
  out:line("#define IS_LOCAL(page) %s", stored.space == "mixed" and "(page.local != 0u)" or stored.space == "local")
  out:line("#define BORN_LOCAL %s", emitter.space == "local")
  out:line("#define BORN_PARAMS %d", math.max(#stored.born, 1))
  local modules = {}
  for index, attribute in ipairs(emitter.attributes) do
    modules[index] = (" %s attribute%d;"):format(fields.TYPES[attribute.type], index - 1)
  end
  for _, column in ipairs(stored.columns) do
    if column.kind == "note" then modules[#modules + 1] = (" float note%d;"):format(column.index) end
  end
  triggers.declare(out, emitter, stored)
  forms.row(out, emitter, stored)
  out:line("#define ATTRIBUTES%s", table.concat(modules))
  out:line("struct Row {")
  out:line("    RowHead head;")
  if #out.row.frames > 0 then out:line("    CoordinateFrame frames[%d];", #out.row.frames) end
  if #out.row.params > 0 then out:line("    vec4 params[%d];", #out.row.params) end
  out:line("};")
end

return storage
