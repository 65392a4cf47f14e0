--- The questions that must be answered before anything else.
local theme = require("bindings.editor.ui.theme")
local ui = require("bindings.editor.ui.imgui")
local widgets = require("bindings.editor.ui.widgets")

local WIDTH = 440

local PARTIAL = "All else is kept from both."
local TOTAL =
  "The two cannot be merged, so the one that you choose may replace all of the other. Undo brings that back."

--- Gives the answer, in the frame that it is clicked.
local function ask(title, is_asked, question, answers)
  if is_asked then ui.open_popup(title) end
  if not ui.begin_modal(title) then return nil end
  local given
  ui.text(question, WIDTH)
  ui.space(WIDTH, theme.PADDING)
  for index, answer in ipairs(answers) do
    if index > 1 then ui.same_line() end
    if widgets.button(answer, nil, false, (WIDTH - theme.GAP * (#answers - 1)) / #answers) then given = answer end
  end
  if given or not is_asked then ui.close_popup() end
  ui.end_popup()
  return given
end

local function ask_about_conflict(editor)
  local conflict, open_file = editor.document.conflict, editor.open_fields.conflict
  local question = conflict
      and ("%s has changed at line %d, where you have unsaved edits. %s"):format(
        editor.name,
        conflict.line,
        conflict.is_total and TOTAL or PARTIAL
      )
    or open_file and ("%s has changed, and you have unsaved strokes in it."):format(open_file.name)
  local answer = ask("Changed on disk", question, question or "", { "Keep mine", "Take the file's" })
  if answer and question then
    (conflict and editor.document or editor.open_fields):resolve(answer == "Keep mine" and "mine" or "theirs")
  end
  return question
end

---@param editor mote.Editor
---@param offer mote.Offer
local function describe(editor, offer)
  local names = {}
  for index, each in ipairs(offer.work) do
    names[index] = each.field or editor.name
  end
  local format = "Edits to %s were left unsaved on %s. Restoring them changes no file until you save."
  return format:format(table.concat(names, ", "), os.date("%Y-%m-%d at %H:%M", offer.time))
end

---@param editor mote.Editor
local function offer_recovery(editor)
  local offer = editor.recovery.offers[1]
  local answer = ask("Unsaved work was found", offer, offer and describe(editor, offer) or "", { "Restore", "Discard" })
  if offer and answer then
    editor:later(editor.recovery[answer == "Restore" and "accept_offer" or "discard_offer"], editor.recovery)
  end
  return offer
end

---@param editor mote.Editor
return function(editor)
  local is_offering = offer_recovery(editor)
  local is_asked = not ask_about_conflict(editor) and not is_offering and editor.is_quitting
  local question = ("Save the changes to %s before quitting?"):format(editor.name)
  local answer = ask("Unsaved changes", is_asked, question, { "Save and quit", "Discard", "Cancel" })
  if not answer then return end
  editor.is_quitting = false
  if answer == "Discard" then editor.recovery:discard() end
  editor.is_done = answer == "Discard" or answer == "Save and quit" and editor:save()
end
