--- The inspector's layout: a label, a widget, and a menu, on a row that may have others under it.
---
--- Each of the inspector's widgets takes a slot, and gives `true` and the new value if the user has changed it. Values
--- are the document's, and are never changed in place.
local Document = require("bindings.editor.document")
local collections = require("runtime.base.collections")
local test_hooks = require("bindings.editor.ui.test_hooks")
local theme = require("bindings.editor.ui.theme")
local ui = require("bindings.editor.ui.imgui")
local widgets = require("bindings.editor.ui.widgets")

local ROW, INDENT, MENU_WIDTH, LABEL_SHARE = theme.ROW, 12, 16, 0.37

--- A value on show.
---@class mote.Slot
---@field editor mote.Editor
---@field field mote.Type
---@field label string
---@field id string unique in the window, such as "emitters.2.size"
---@field depth integer
---@field value any nil if the file leaves it out
---@field node? mote.document.Node where that is written, or else the nearest around it
---@field is_needed? boolean whether it cannot be left out
---@field is_item? boolean of a list

local rows = {}

--- The last that was opened.
local open_menu = ""

--- A slot within another.
---@param slot mote.Slot
---@param key string|integer
---@param field mote.Type
---@param value any
---@param label? string
---@return mote.Slot
function rows.within(slot, key, field, value, label)
  return {
    editor = slot.editor,
    field = field,
    label = label or tostring(key),
    id = slot.id .. "." .. key,
    depth = slot.depth + 1,
    value = value,
    node = slot.node and slot.node.children[key] or slot.node,
    is_needed = field.required and not field.unless or math.type(key) ~= nil,
  }
end

--- A copy of a table with one key changed. An item that becomes nil leaves no gap.
---@param original? table
---@param key string|integer
---@param value any
---@return table
function rows.with(original, key, value)
  local copy = collections.copy(original or {})
  if value == nil and math.type(key) then
    table.remove(copy, key --[[@as integer]])
  else
    copy[key] = value
  end
  return copy
end

--- The name of the constructor that a value calls.
---@param value any
---@return string?
function rows.called(value)
  return Document.kind(value) == "call" and value.name or nil
end

local function menu_entries(slot, forms)
  local entries = forms and forms(slot) or {}
  if slot.is_item or slot.value ~= nil and not slot.is_needed then
    entries[#entries + 1] = { slot.field.default ~= nil and not slot.is_item and "Reset" or "Remove" }
  end
  return entries
end

local function menu(slot, forms, x, y)
  ui.move_to(x, y)
  local id = slot.id .. " menu"
  if ui.area(id, MENU_WIDTH, ROW) then
    open_menu = id
    ui.open_popup(id)
  end
  test_hooks.note(id)
  local color = ui.is_hovered() and theme.TEXT or theme.DIM
  for dot = -4, 4, 4 do
    ui.box(x + 8, y + ROW // 2 + dot, x + 10, y + ROW // 2 + dot + 2, color)
  end
  if open_menu ~= id or not ui.begin_popup(id) then return end
  local chosen
  for _, entry in ipairs(menu_entries(slot, forms)) do
    if widgets.choices { entry[1] } then chosen = entry end
  end
  ui.end_popup()
  return chosen
end

--- Lays out a row, unless it is out of sight. `widget` may be left out.
---@param slot mote.Slot
---@param widget? fun(slot: mote.Slot, width: number): boolean?, any
---@param forms? fun(slot: mote.Slot): [string, any][] other ways to write it, for its menu
---@return boolean? changed
---@return any value
function rows.row(slot, widget, forms)
  local x, y, width = ui.cursor()
  if not ui.is_visible(width, ROW) then return ui.space(width, ROW) end
  local split, left = math.floor(width * LABEL_SHARE), x + 4 + slot.depth * INDENT
  for level = 1, slot.depth do
    ui.box(x + level * INDENT - 5, y - theme.GAP, x + level * INDENT - 4, y + ROW, theme.RULE)
  end
  widgets.clipped(left, y, x + split - 4, slot.label, slot.value ~= nil and theme.TEXT or theme.DIM)
  ui.space(split - 4, ROW)
  if ui.is_hovered() then widgets.tip(slot.field.help and slot.label .. "\n" .. slot.field.help) end

  local chosen
  local can_go = slot.is_item or slot.value ~= nil and not slot.is_needed and Document.kind(slot.value) ~= "code"
  if forms or can_go then chosen = menu(slot, forms, x + width - MENU_WIDTH, y) end
  ui.move_to(x + split, y)
  local room = width - split - MENU_WIDTH - 2
  test_hooks.note(slot.id, x + split, y, x + split + room, y + ROW)
  local changed, value
  if widget then
    changed, value = widget(slot, room)
  else
    ui.space(room, ROW)
  end
  if chosen then return true, chosen[2] end
  return changed, value
end

--- The widget for what the file works out.
---@param slot mote.Slot
---@param width number
function rows.computed(slot, width)
  local x, y = ui.cursor()
  local number = slot.node and slot.node.line or 0
  local line = "line " .. number
  local right = x + width - ui.text_size(line) - 6
  ui.frame(x, y, x + width, y + ROW, theme.RULE, 3, 1)
  widgets.clipped(x + 6, y, right - 4, slot.value.text:match("^[^\r\n]*"):sub(1, 80), theme.CODE)
  widgets.clipped(math.max(right, x), y, x + width, line, theme.DIM)
  ui.space(width, ROW)
  test_hooks.note(slot.id .. " computed", number)
  if ui.is_hovered() then
    widgets.tip(("Computed at %s: change it in a text editor.\n\n%s"):format(line, slot.value.text:sub(1, 800)))
  end
end

--- Where something wide starts under a row, and its width.
---@param slot mote.Slot
---@return number x
---@return number y
---@return number width
function rows.below(slot)
  local x, y, width = ui.cursor()
  local indent = 4 + (slot.depth + 1) * INDENT
  ui.move_to(x + indent, y)
  return x + indent, y, width - indent - MENU_WIDTH - 2
end

return rows
