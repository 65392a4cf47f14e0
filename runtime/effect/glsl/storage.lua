--- Writes the code that knows how an emitter's particles and instances are stored.
local layout = require("runtime.effect.layout")

local storage = {}

local AXES = { "x", "y", "z", "w" }

--- What a layout's columns hold.
---@return { target: string, kept: string?, param: string?, axis: string? }[]
local function column_contents(stored, params)
  local contents = {}
  for _, name in ipairs(layout.KEPT) do
    local constant = "KEPT_" .. name:upper()
    if stored.kept[name] == "column" then
      contents[#contents + 1] = { target = ("p.kept[%s]"):format(constant), kept = constant }
    end
  end
  for index, name in ipairs(stored.born) do
    for component = 1, layout.param_size(params[name]) do
      contents[#contents + 1] =
        { target = ("p.born[%d].%s"):format(index - 1, AXES[component]), param = name, axis = AXES[component] }
    end
  end
  return contents
end

---@param out mote.Writer
---@param stored mote.Layout
---@param params table<string, mote.ParamDefinition>
function storage.storage(out, stored, params)
  local contents = column_contents(stored, params)
  out:line("#define COLUMN_COUNT %du", #contents)
  out:line("void load_kept(inout Particle p, uint index, uint slot, Page page) {")
  for _, name in ipairs(layout.KEPT) do
    local form = ({ fixed = "page.kept[KEPT_%s].x", range = "KEPT_RANGE(KEPT_%s)" })[stored.kept[name]]
    if form then out:line("    p.kept[KEPT_%s] = " .. form .. ";", name:upper(), name:upper()) end
  end
  for column, content in ipairs(contents) do
    out:line("    %s = uintBitsToFloat(COLUMN(%du));", content.target, column - 1)
  end
  out:line("}")

  out:line("#ifdef STORES_KEPT")
  out:line("void store_kept(Particle p, uint index, uint slot) {")
  for column, content in ipairs(contents) do
    out:line("    COLUMN(%du) = floatBitsToUint(%s);", column - 1, content.target)
  end
  out:line("}")
  out:line("#endif")
end

--- Writes nothing where the living particles' columns can stay as they are.
---@param out mote.Writer
---@param stored mote.Layout
---@param params table<string, mote.ParamDefinition>
---@param previous? mote.Layout
function storage.migration(out, stored, params, previous)
  if
    not previous
    or #stored.columns == 0
    or table.concat(stored.columns, "\0") == table.concat(previous.columns, "\0")
  then
    return
  end
  local old_columns = {}
  for index, name in ipairs(previous.columns) do
    old_columns[name] = index - 1
  end

  out:line("void migrate(Particle p, uint index, uint slot, Page page, Row row) {")
  for column, content in ipairs(column_contents(stored, params)) do
    local old = old_columns[stored.columns[column]]
    local fresh = content.kept and ("KEPT_RANGE(%s)"):format(content.kept)
      or out:row_param(content.param) .. "." .. content.axis
    out:line(
      "    COLUMN(%du) = %s;",
      column - 1,
      old and ("OLD_COLUMN(%du)"):format(old) or ("floatBitsToUint(%s)"):format(fresh)
    )
  end
  out:line("}")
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
  out:line("struct Row {")
  out:line("    RowHead head;")
  if #out.row.frames > 0 then out:line("    Frame frames[%d];", #out.row.frames) end
  if #out.row.params > 0 then out:line("    vec4 params[%d];", #out.row.params) end
  out:line("};")
end

return storage
