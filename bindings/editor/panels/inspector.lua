--- The chosen emitter's fields, in the schema's groups, the chosen nested effect's, and the effect's own.
local EFFECT = require("runtime.effect.definition").EFFECT
local emitters = require("bindings.editor.panels.emitters")
local fields = require("bindings.editor.panels.inspector.fields")
local preview = require("bindings.editor.panels.inspector.preview")
local rows = require("bindings.editor.panels.inspector.rows")
local schema = require("runtime.effect.schema.emitter")
local show_entry = require("bindings.editor.panels.inspector.entry")
local test_hooks = require("bindings.editor.ui.test_hooks")
local theme = require("bindings.editor.ui.theme")
local ui = require("bindings.editor.ui.imgui")
local widgets = require("bindings.editor.ui.widgets")

---@class mote.Inspector
---@field private filter string
---@field private shows_all boolean even the fields that the file leaves out
---@field private opened table<string, boolean> the groups that the user has opened or closed
---@field private emitter? mote.document.Node which lasts while only its literals change
---@field private prefix string of its slots' ids
---@field private heights table<string, number> of its fields
local Inspector = {}
Inspector.__index = Inspector

---@return mote.Inspector
function Inspector.new()
  return setmetatable({ filter = "", shows_all = true, opened = {} }, Inspector)
end

local function slot_of(editor, prefix, owner, name, field)
  local node = owner.children[name]
  local slot = { editor = editor, field = field, label = name, id = prefix .. name, depth = 0, node = node }
  slot.value = node and node.value
  return slot
end

local function show_computed(editor, node, label)
  local slot = { editor = editor, field = {}, label = label, id = label, depth = 0, node = node, value = node.value }
  rows.row(slot, rows.computed)
end

---@param editor mote.Editor
function Inspector.show_effect(editor)
  local root = editor.document:get {}
  if root.kind == "computed" then return show_computed(editor, root, "effect") end
  for _, name in ipairs(EFFECT.names) do
    local field = EFFECT.fields[name]
    if name == "effects" then
      local slot = { editor = editor, field = field, label = name, id = name, depth = 0 }
      if rows.row(slot, fields.add_button) then emitters.add_entry(editor) end
    elseif name ~= "emitters" and (field.kind ~= "function" or root.children[name]) then
      local changed, value = fields.show(slot_of(editor, "", root, name, field))
      if changed then editor:set({ name }, value) end
    end
  end
end

---@param editor mote.Editor
function Inspector.show_entry(editor)
  local index = assert(editor.chosen_entry)
  local node = editor.document:get { "effects", index }
  if node.kind == "table" then return show_entry(editor, index, node) end
  show_computed(editor, node, "nested effect")
end

function Inspector:show_search()
  local _, _, width = ui.cursor()
  ui.item_width(width - ui.text_size("Defaults") - 18)
  self.filter = select(2, ui.input("##filter", self.filter, "Filter fields"))
  test_hooks.note("filter")
  ui.same_line()
  if widgets.toggle("Defaults", self.shows_all, "Show the fields that the file leaves out") then
    self.shows_all = not self.shows_all
  end
end

--- One that is out of sight only takes the room that it last did.
---@private
function Inspector:show_field(editor, emitter, name, field)
  local height = self.heights[name]
  if height and not ui.is_visible(1, height) then return ui.space(1, height) end
  local _, top = ui.cursor()
  local slot = slot_of(editor, self.prefix, emitter, name, field)
  local changed, value = fields.show(slot)
  if name == "texture" then preview(slot) end
  if changed and name == "name" then
    editor:rename(editor.chosen, value)
  elseif changed then
    editor:set({ "emitters", editor.chosen, name }, value)
  end
  self.heights[name] = select(2, ui.cursor()) - top - theme.GAP
end

---@private
function Inspector:show_group(editor, emitter, group)
  local shown, written, wanted = {}, 0, self.filter:lower():gsub(" ", "_")
  for _, entry in ipairs(group.fields) do
    local is_written = emitter.children[entry[1]] ~= nil
    written = written + (is_written and 1 or 0)
    local is_wanted = wanted == "" and (self.shows_all or is_written) or wanted ~= "" and entry[1]:find(wanted, 1, true)
    if is_wanted then shown[#shown + 1] = entry end
  end
  if not shown[1] then return end
  local is_open = wanted ~= "" or self.opened[group.title]
  if is_open == nil then is_open = written > 0 end
  if widgets.header(group.title, is_open, written > 0 and written .. " set" or nil) then
    self.opened[group.title] = not is_open
  end
  widgets.tip(group.help)
  for _, entry in ipairs(is_open and shown or {}) do
    self:show_field(editor, emitter, entry[1], entry[2])
  end
end

---@param editor mote.Editor
function Inspector:show_emitter(editor)
  local emitter, _, _, width = editor.document:get { "emitters", editor.chosen }, ui.cursor()
  if emitter ~= self.emitter then
    self.emitter, self.prefix, self.heights = emitter, ("emitters.%d."):format(editor.chosen), {}
  end
  ui.push_color("Text", theme.DIM)
  if editor.document.problem then
    ui.text("The file is not valid Lua. Mend it in a text editor, and its fields will be back.", width)
  elseif emitter.kind == "absent" then
    ui.text("Add an emitter to begin.", width)
  elseif emitter.kind == "computed" then
    show_computed(editor, emitter, "emitter")
    ui.text("Code makes this emitter, so its fields are changed in a text editor.", width)
  end
  ui.pop_color()
  for _, group in ipairs(emitter.kind == "table" and schema.GROUPS or {}) do
    self:show_group(editor, emitter, group)
  end
end

return Inspector
