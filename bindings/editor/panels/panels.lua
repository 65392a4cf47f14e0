--- Where the editor's parts go in the window, and the bar along its top.
local emitters = require("bindings.editor.panels.emitters")
local prompts = require("bindings.editor.panels.prompts")
local theme = require("bindings.editor.ui.theme")
local timeline = require("bindings.editor.panels.timeline")
local ui = require("bindings.editor.ui.imgui")
local widgets = require("bindings.editor.ui.widgets")

local BAR = theme.ROW + 2 * theme.PADDING
local LEFT, RIGHT, TIMELINE, LIST_HEAD = 300, 400, BAR + 44, BAR + 18

local panels = {}

--- The view's left, top, width and height.
---@return integer, integer, integer, integer
function panels.view_box(width, height)
  local left, right = math.min(LEFT, width * 3 // 10), math.min(math.max(RIGHT, width // 4), width * 4 // 10)
  return left, BAR, width - left - right, height - BAR - TIMELINE
end

local function toolbar(editor)
  if widgets.button("Save", "Ctrl+S", not editor:is_dirty()) then editor:later(editor.save, editor) end
  for _, label in ipairs { "Undo", "Redo" } do
    ui.same_line()
    local undoing = label == "Undo"
    if widgets.button(label, undoing and "Ctrl+Z" or "Ctrl+Shift+Z", not editor:can_travel(undoing)) then
      editor:later(editor.travel, editor, undoing)
    end
  end
  ui.same_line()
  local x, y, width = ui.cursor()
  y = y + widgets.TEXT_TOP
  ui.label(x + 12, y, editor.name, theme.TEXT)
  if editor:is_dirty() then ui.label(x + 22 + ui.text_size(editor.name), y, "• unsaved", theme.WARM) end
  local count, ms = 0, 0
  for _, emitter_stats in pairs(editor.player.emitter_stats_list) do
    count, ms = count + emitter_stats.count, ms + emitter_stats.ms
  end
  local totals = ("%d particles    %.2f ms on the GPU    %.0f fps"):format(count, ms, 1 / editor.frame_seconds)
  ui.label(x + width - ui.text_size(totals), y, totals, theme.DIM)
  ui.space(1, 1)
end

---@param editor mote.Editor
---@param width integer
---@param height integer
function panels.show(editor, width, height)
  local left, top, across, tall = panels.view_box(width, height)
  local right, inspector = left + across, editor.inspector
  local listed = math.max(editor:emitter_count() + editor:entry_count(), 3) * (theme.ROW + theme.GAP)
    + 2 * theme.PADDING
  local split = top + LIST_HEAD + math.min(listed, (height - top) * 2 // 3 - LIST_HEAD)

  ui.push_color("WindowBg", theme.BAR)
  ui.begin_panel("toolbar", 0, 0, width, BAR)
  toolbar(editor)
  ui.end_panel()
  ui.begin_panel("timeline", left, top + tall, across, TIMELINE)
  timeline(editor)
  ui.end_panel()
  ui.pop_color()

  ui.begin_panel("emitter buttons", 0, top, left, LIST_HEAD)
  emitters.show_buttons(editor, split < top + LIST_HEAD + listed)
  ui.end_panel()
  ui.begin_panel("emitters", 0, top + LIST_HEAD, left, split - top - LIST_HEAD, true)
  emitters.show_list(editor)
  ui.end_panel()
  ui.begin_panel("effect", 0, split, left, height - split, true)
  if widgets.header("Effect", not editor.hides_effect) then editor.hides_effect = not editor.hides_effect end
  if not editor.hides_effect then inspector.show_effect(editor) end
  ui.end_panel()

  ui.begin_panel("search", right, top, width - right, BAR)
  inspector:show_search()
  ui.end_panel()
  ui.begin_panel("inspector", right, top + BAR - theme.GAP, width - right, height - top - BAR + theme.GAP, true)
  if editor.chosen_entry then
    inspector.show_entry(editor)
  else
    inspector:show_emitter(editor)
  end
  ui.end_panel()
  editor.view:show(editor)
  -- Dear ImGui 1.86 aborts if a window first appears after a modal that opened in the same frame.
  prompts(editor)
end

return panels
