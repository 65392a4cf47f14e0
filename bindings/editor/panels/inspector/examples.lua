--- The value that a field starts with when it is added, and the files that could fill it.
local Document = require("bindings.editor.document")
local vfs = require("runtime.script.loading.vfs")
local paths = require("runtime.script.loading.paths")

local examples = {}

---@type table<string, mote.Registry>
examples.REGISTRIES = {
  shape = require("runtime.effect.shapes"),
  force = require("runtime.effect.forces"),
  collider = require("runtime.effect.colliders"),
}

local IMAGES = { png = true, jpg = true, jpeg = true, tga = true, bmp = true }
local MOST_FILES = 200

--- A field's help says what it reads.
---@param field mote.Type
---@return table<string, true>
local function endings(field)
  if field.kind == "effect or path" then return { lua = true } end
  local help = (field.help or ""):lower()
  return help:find("%.fga") and { fga = true } or help:find("%f[%a]obj%f[%A]") and { obj = true } or IMAGES
end

--- Those beside the effect, or one folder down, that suit a field.
---@param editor mote.Editor
---@param field mote.Type
---@return string[]
function examples.files(editor, field)
  local found, wanted = {}, endings(field)
  local function search(folder)
    for _, name in ipairs(vfs.list(paths.whole(paths.beside(editor.path, folder .. "."))) or {}) do
      local is_wanted = wanted[name:lower():match("%.(%w+)$")] and folder .. name ~= editor.name
      if is_wanted and #found < MOST_FILES then found[#found + 1] = folder .. name end
      if folder == "" and not name:find("%.") then search(name .. "/") end
    end
  end
  search("")
  table.sort(found)
  return found
end

local function of_record(editor, record)
  local made = {}
  for name, field in pairs(record.fields) do
    if field.required then made[name] = examples.of(editor, field) end
  end
  if record.fields.emit then
    made.emit, made.rate = editor:other_emitter_names()[1], record.fields.rate and 10
    if not made.emit and record.fields.event then made.event = "event" end
  end
  return made
end

--- A shape, a force or a collider.
---@param editor mote.Editor
---@param registry string
---@param name string
---@return mote.document.Call
function examples.module(editor, registry, name)
  return Document.call(registry .. "." .. name, of_record(editor, examples.REGISTRIES[registry].modules[name].record))
end

---@param editor mote.Editor
---@param field mote.Type
---@return any
function examples.of(editor, field)
  if field.record then return of_record(editor, field.record) end
  if field.kind == "rotation" then return Document.call("rotation", { 0, 1, 0 }, Document.degrees(0)) end
  if field.kind:find("path") then
    if endings(field).fga then return editor.open_fields:create() end
    return examples.files(editor, field)[1] or (endings(field).obj and "mesh.obj" or "image.png")
  end
  if field.kind == "string" then return "name" end
  return field.size == 3 and not field.spreads and { 1, 0, 0 } or 1
end

return examples
