--- The list of emitters and nested effects, with what each costs.
local Document = require("bindings.editor.document")
local test_hooks = require("bindings.editor.ui.test_hooks")
local theme = require("bindings.editor.ui.theme")
local ui = require("bindings.editor.ui.imgui")
local widgets = require("bindings.editor.ui.widgets")

local ROW, SWITCH, COUNT_WIDTH, MS_WIDTH = theme.ROW, 20, 54, 52
local SWITCHES = {
  { "M", "muted", theme.AXES[1], "Mute: hide it. The file is not changed." },
  { "S", "soloed", theme.WARM, "Solo: show it alone. The file is not changed." },
}

local emitters = {}

--- A stock effect, so that a new entry shows something at once.
local FIRST_NESTED = "mote:sparks"

---@param editor mote.Editor
---@param list "emitters"|"effects"
local function choose(editor, list, index)
  if list == "emitters" then editor.chosen = index end
  editor.chosen_entry = list == "effects" and index or nil
end

---@param editor mote.Editor
---@param list "emitters"|"effects"
---@return string?
local function name_of(editor, list, index)
  if list == "emitters" then return editor:emitter_name(index) end
  local node, entry = editor.document:get { list, index, "name" }, editor:playing_entry(index)
  return node.kind == "literal" and tostring(node.value) or node.kind == "computed" and entry and entry.name or nil
end

local function free_name(editor, list, stem)
  local taken, number = {}, 1
  for index = 1, list == "emitters" and editor:emitter_count() or editor:entry_count() do
    taken[name_of(editor, list, index) or ""] = true
  end
  stem = stem:gsub(" %d+$", "")
  while taken[number == 1 and stem or stem .. " " .. number] do
    number = number + 1
  end
  return number == 1 and stem or stem .. " " .. number
end

local function new_emitter(editor)
  return {
    name = free_name(editor, "emitters", "emitter"),
    rate = 40,
    lifetime = Document.call("range", 1, 1.5),
    speed = 1,
    spread = 0.4,
    size = 0.1,
    color_over_life = Document.call("gradient", { "#ffffff", "#ffffff00" }),
  }
end

--- Adds an entry to `effects`, and chooses it.
---@param editor mote.Editor
function emitters.add_entry(editor)
  local index, entry =
    editor:entry_count() + 1, { name = free_name(editor, "effects", "effect"), effect = FIRST_NESTED }
  editor:later(function()
    if editor:check(editor.document:insert({ "effects", index }, entry)) then choose(editor, "effects", index) end
  end)
end

---@param editor mote.Editor
---@param has_scroll_bar boolean whether the list under them has
function emitters.show_buttons(editor, has_scroll_bar)
  local is_entry = editor.chosen_entry ~= nil
  local list, chosen = is_entry and "effects" or "emitters", editor.chosen_entry or editor.chosen
  local address, count = { list, chosen }, is_entry and editor:entry_count() or editor:emitter_count()
  local function change(choice, method, at, ...)
    editor:later(function(...)
      if editor:check(editor.document[method](editor.document, at, ...)) then choose(editor, at[1], choice) end
    end, ...)
  end
  if widgets.button("Add", "Add an emitter") then
    local index = editor:emitter_count() + 1
    change(index, "insert", { "emitters", index }, new_emitter(editor))
  end
  ui.same_line()
  if widgets.button("Copy", "Duplicate it", count == 0) then
    local stem = name_of(editor, list, chosen) or list:sub(1, -2)
    change(chosen + 1, "copy", address, { name = free_name(editor, list, stem) })
  end
  ui.same_line()
  if widgets.button("Remove", "Remove it", count == 0) then change(chosen, "remove", address) end
  ui.same_line()
  if widgets.icon("up", "Draw it earlier", chosen <= 1) then change(chosen - 1, "move", address, chosen - 1) end
  ui.same_line()
  if widgets.icon("down", "Draw it later", chosen >= count) then change(chosen + 1, "move", address, chosen + 1) end

  local x, y, width = ui.cursor()
  local right = x + width - 2 * SWITCH - 6 - (has_scroll_bar and 12 or 0)
  ui.label(x + 6, y + 6, "Emitter", theme.DIM)
  ui.label(right - MS_WIDTH - ui.text_size("alive"), y + 6, "alive", theme.DIM)
  ui.label(right - ui.text_size("ms"), y + 6, "ms", theme.DIM)
end

local function short(count)
  return count >= 1e6 and ("%.1fM"):format(count / 1e6) or count >= 1e4 and count // 1000 .. "k" or tostring(count)
end

local function show_switches(player, key, row, x, y)
  for place, switch in ipairs(SWITCHES) do
    local set, left = player[switch[2]], x + (place - 1) * SWITCH
    ui.move_to(left, y)
    local id = switch[2] .. " " .. row
    if ui.area(id, SWITCH, ROW) then set[key] = not set[key] or nil end
    test_hooks.note(id)
    if set[key] or ui.is_hovered() then
      ui.box(left + 1, y + 2, left + SWITCH - 1, y + ROW - 2, set[key] and switch[3] or theme.HOVERED, 3)
    end
    ui.label(
      left + (SWITCH - ui.text_size(switch[1])) // 2,
      y + widgets.TEXT_TOP,
      switch[1],
      set[key] and theme.WELL or theme.DIM
    )
    widgets.tip(switch[4])
  end
end

--- The live half of a row.
---@param key string that the player knows it by
---@param id string|integer
local function show_tally(player, key, id, right, y, color)
  local emitter_stats = player.emitter_stats_list[key]
  if emitter_stats then
    local count, ms = short(emitter_stats.count), ("%.2f"):format(emitter_stats.ms)
    ui.label(right - 6 - MS_WIDTH - ui.text_size(count), y + widgets.TEXT_TOP, count, color)
    ui.label(right - 6 - ui.text_size(ms), y + widgets.TEXT_TOP, ms, theme.DIM)
    test_hooks.note("tally " .. id, emitter_stats.count, emitter_stats.ms)
  end
  show_switches(player, key, id, right, y)
end

---@param editor mote.Editor
---@param list "emitters"|"effects"
---@param index integer
local function show_row(editor, list, index)
  if not ui.is_visible(1, ROW) then return ui.space(1, ROW) end
  local x, y, width = ui.cursor()
  local player, right, is_entry = editor.player, x + width - 2 * SWITCH, list == "effects"
  local id, name = ("%s %d"):format(list:sub(1, -2), index), name_of(editor, list, index)
  local playing = (is_entry and editor.playing_entry or editor.playing_emitter)(editor, index)
  local key = playing and (is_entry and player.key_of_entry(playing.key) or playing.key)
  if ui.area(id, right - x, ROW) then choose(editor, list, index) end
  test_hooks.note(id)
  local is_chosen = index
    == (is_entry and editor.chosen_entry or not (is_entry or editor.chosen_entry) and editor.chosen)
  if is_chosen or ui.is_hovered() then
    ui.box(x, y, x + width, y + ROW, is_chosen and theme.CHOSEN or theme.RAISED, 3)
  end
  local color = key and not player:is_silent(key) and theme.TEXT or theme.DIM
  if is_entry then widgets.pointer(x + 10, y + ROW / 2, 3, 0, theme.WARM) end
  name = name or playing and type(playing.effect) == "string" and playing.effect:match("[^/]*$") or id
  widgets.clipped(x + (is_entry and 20 or 6), y, right - MS_WIDTH - COUNT_WIDTH + 8, name, color)
  if key then show_tally(player, key, is_entry and id or index, right, y, color) end
end

---@param editor mote.Editor
function emitters.show_list(editor)
  for index = 1, editor:emitter_count() do
    show_row(editor, "emitters", index)
  end
  for index = 1, editor:entry_count() do
    show_row(editor, "effects", index)
  end
end

return emitters
