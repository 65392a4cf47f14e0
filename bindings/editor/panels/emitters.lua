--- The list of emitters, with what each costs.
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

local function free_name(editor, stem)
  local taken, number = {}, 1
  for index = 1, editor:emitter_count() do
    taken[editor:emitter_name(index) or ""] = true
  end
  stem = stem:gsub(" %d+$", "")
  while taken[number == 1 and stem or stem .. " " .. number] do
    number = number + 1
  end
  return number == 1 and stem or stem .. " " .. number
end

local function new_emitter(editor)
  return {
    name = free_name(editor, "emitter"),
    rate = 40,
    lifetime = Document.call("range", 1, 1.5),
    speed = 1,
    spread = 0.4,
    size = 0.1,
    color_over_life = Document.call("gradient", { "#ffffff", "#ffffff00" }),
  }
end

---@param editor mote.Editor
---@param has_scroll_bar boolean whether the list under them has
function emitters.show_buttons(editor, has_scroll_bar)
  local chosen, count = editor.chosen, editor:emitter_count()
  local address, is_none = { "emitters", chosen }, count == 0
  local function change(choice, method, ...)
    editor:later(function(...)
      if editor:check(editor.document[method](editor.document, ...)) then editor.chosen = choice end
    end, ...)
  end
  if widgets.button("Add", "Add an emitter") then
    change(count + 1, "insert", { "emitters", count + 1 }, new_emitter(editor))
  end
  ui.same_line()
  if widgets.button("Copy", "Duplicate this emitter", is_none) then
    change(chosen + 1, "copy", address, { name = free_name(editor, editor:emitter_name(chosen) or "emitter") })
  end
  ui.same_line()
  if widgets.button("Remove", "Remove this emitter", is_none) then change(chosen, "remove", address) end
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

local function show_switches(player, key, index, x, y)
  for place, switch in ipairs(SWITCHES) do
    local set, left = player[switch[2]], x + (place - 1) * SWITCH
    ui.move_to(left, y)
    local id = switch[2] .. " " .. index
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

local function show_row(editor, index)
  local x, y, width = ui.cursor()
  local playing, _, name = editor:playing_emitter(index)
  local player, right = editor.player, x + width - 2 * SWITCH
  if ui.area("emitter " .. index, right - x, ROW) then editor.chosen = index end
  test_hooks.note("emitter " .. index)
  if index == editor.chosen or ui.is_hovered() then
    ui.box(x, y, x + width, y + ROW, index == editor.chosen and theme.CHOSEN or theme.RAISED, 3)
  end
  local color = playing and not player:is_silent(playing.key) and theme.TEXT or theme.DIM
  widgets.clipped(x + 6, y, right - MS_WIDTH - COUNT_WIDTH + 8, name or ("emitter " .. index), color)
  if not playing then return end
  local emitter_stats = player.emitter_stats_list[playing.key]
  if emitter_stats then
    local count, ms = short(emitter_stats.count), ("%.2f"):format(emitter_stats.ms)
    ui.label(right - 6 - MS_WIDTH - ui.text_size(count), y + widgets.TEXT_TOP, count, color)
    ui.label(right - 6 - ui.text_size(ms), y + widgets.TEXT_TOP, ms, theme.DIM)
    test_hooks.note("tally " .. index, emitter_stats.count, emitter_stats.ms)
  end
  show_switches(player, playing.key, index, right, y)
end

---@param editor mote.Editor
function emitters.show_list(editor)
  for index = 1, editor:emitter_count() do
    if ui.is_visible(1, ROW) then
      show_row(editor, index)
    else
      ui.space(1, ROW)
    end
  end
end

return emitters
