--- Small widgets in the editor's style.
local test_hooks = require("bindings.editor.ui.test_hooks")
local theme = require("bindings.editor.ui.theme")
local ui = require("bindings.editor.ui.imgui")

local ROW, TEXT_TOP = theme.ROW, (theme.ROW - theme.FONT_SIZE) // 2
local TIP_WIDTH, LARGEST = 380, 1e15

local widgets = {
  TEXT_TOP = TEXT_TOP,
  --- Whether this frame's edit is one of a drag's, which changes only numbers and colours.
  is_tuning = false,
  --- Whether a number is being dragged or typed.
  is_in_number = false,
  --- Whether the mouse has been still for long enough to want a tip.
  is_resting = false,
}

--- For the last widget. Markdown's links and code marks are taken out.
---@param text? string
function widgets.tip(text)
  if not (text and widgets.is_resting and ui.is_hovered()) or ui.is_busy() then return end
  ui.begin_tooltip()
  ui.text(text:gsub("%[([^]]*)%]%b()", "%1"):gsub("`", ""), TIP_WIDTH)
  ui.end_tooltip()
end

--- Draws text that is cut off at `right`.
function widgets.clipped(x, y, right, text, color)
  if x + ui.text_size(text) <= right then return ui.label(x, y + TEXT_TOP, text, color) end
  ui.push_clip(x, y, right, y + ROW)
  ui.label(x, y + TEXT_TOP, text, color)
  ui.pop_clip()
end

--- Text that takes a widget's room.
---@param text string
---@param width number
---@param color? integer
function widgets.caption(text, width, color)
  local x, y = ui.cursor()
  widgets.clipped(x, y, x + width, text, color or theme.DIM)
  ui.space(width, ROW)
end

---@param label string
---@param tip? string
---@param disabled? boolean
---@param width? number
---@return boolean clicked
function widgets.button(label, tip, disabled, width)
  ui.begin_disabled(disabled)
  local clicked = ui.button(label, width, ROW)
  ui.end_disabled()
  test_hooks.note(label)
  widgets.tip(tip)
  return clicked
end

---@param label string
---@param is_on? boolean
---@param tip? string
---@return boolean clicked
function widgets.toggle(label, is_on, tip)
  ui.push_color("Button", is_on and theme.CHOSEN or theme.RAISED)
  local clicked = widgets.button(label, tip)
  ui.pop_color()
  return clicked
end

--- A triangle that points along x or y.
function widgets.pointer(x, y, dx, dy, color)
  ui.triangle(x + dx, y + dy, x - dx - dy * 1.1, y - dy + dx * 1.1, x - dx + dy * 1.1, y - dy - dx * 1.1, color)
end

--- Bars as their offsets, and then a triangle's direction.
local ICONS = {
  play = { {}, 5, 0 },
  pause = { { -4, -3, 1, 2 } },
  back = { { 5 }, -4, 0 },
  forward = { { -7 }, 4, 0 },
  restart = { { -7 }, -4, 0 },
  up = { {}, 0, -4 },
  down = { {}, 0, 4 },
}

---@param name string
---@param tip string
---@param disabled? boolean
---@return boolean clicked
function widgets.icon(name, tip, disabled)
  local x, y = ui.cursor()
  local clicked = widgets.button("##" .. name, tip, disabled, 30)
  local icon, color = ICONS[name], disabled and theme.DIM or theme.TEXT
  x, y = x + 15, y + ROW / 2
  for _, bar in ipairs(icon[1]) do
    ui.box(x + bar, y - 5, x + bar + 2, y + 5, color)
  end
  if icon[2] then widgets.pointer(x, y, icon[2], icon[3], color) end
  return clicked
end

--- What one pixel of the drag that is under way adds.
local drag_speed = 0.01

local function speed_for(value, low, high, limits)
  if limits.kind == "integer" then return 0.1 end
  if limits.counts then return math.max(value / 100, 1) end
  if high - low <= 10 then return (high - low) / 200 end
  -- What may be negative must be able to get past zero.
  return value == 0 and 0.01 or math.max(math.abs(value) / 100, low < 0 and 0.005 or 1e-4)
end

--- Few have both ends, so the bar of the others fills by magnitude, from a hundredth to ten thousand.
local function share_of(value, low, high)
  if high - low <= 10 then return (value - low) / (high - low) end
  return math.min(math.log(1 + math.abs(value) * 100, 10) / 6, 1)
end

--- A slider that is dragged, or clicked to type in.
---@param id string
---@param value? number
---@param limits { min: number?, above: number?, max: number?, kind: string?, counts: boolean? }
---@param width number
---@param format? string
---@param color? integer of its bar
---@return number? changed
function widgets.number(id, value, limits, width, format, color)
  local low, high = limits.min or limits.above or -LARGEST, limits.max or LARGEST
  local is_whole = limits.kind == "integer"
  if not value or math.abs(value) == math.huge then
    value, format = math.max(low, 0), value and "endless" or "none"
  end
  local x, y = ui.cursor()
  ui.item_width(width)
  local changed, new = ui.drag("##" .. id, value, drag_speed, format or "%.5g")
  widgets.is_in_number = widgets.is_in_number or ui.is_active()
  if ui.was_activated() then drag_speed = speed_for(value, low, high, limits) end
  local filled = math.max(0, math.min(share_of(value, low, high), 1)) * (width - 4)
  ui.box(x + 2, y + ROW - 2, x + width - 2, y + ROW, theme.faded(color or theme.DIM, 0x38))
  ui.box(x + 2, y + ROW - 2, x + 2 + filled, y + ROW, theme.faded(color or theme.ACCENT, 0xc0))
  if not changed or new ~= new then return nil end
  if ui.button_state(1) and not is_whole then
    local digits = math.max(0, -math.floor(math.log(drag_speed, 10)))
    new = tonumber(("%." .. digits .. "f"):format(new)) or new
  end
  new = math.max(low, math.min(is_whole and math.floor(new + 0.5) or new, high))
  if limits.above and new <= low then return nil end
  widgets.is_tuning = not is_whole
  return new + 0
end

--- The text that is being typed, which ImGui does not give back in the frame that it ends.
local typed = ""

--- Gives the text once the typing is done.
---@param id string
---@param text? string
---@param width number
---@param hint? string
---@return string? changed
function widgets.text(id, text, width, hint)
  ui.item_width(width)
  local changed, new = ui.input("##" .. id, text or "", hint or "")
  if changed then typed = new end
  return ui.was_edited() and typed or nil
end

--- Gives the option that was chosen, if one was.
---@param id string
---@param shown string
---@param options string[]|fun(): string[]
---@param width number
---@return string?
function widgets.combo(id, shown, options, width)
  local x, y = ui.cursor()
  ui.item_width(width)
  local is_open, chosen = ui.begin_combo("##" .. id, shown), nil
  if is_open then
    chosen = widgets.choices(type(options) == "function" and options() or options --[[@as string[] ]], shown)
    ui.end_combo()
  end
  widgets.pointer(x + width - 12, y + ROW / 2, 0, 2.5, theme.DIM)
  return chosen
end

--- The entries of a menu.
---@param options string[]
---@param current? string
---@return string? chosen
function widgets.choices(options, current)
  local chosen
  for _, option in ipairs(options) do
    if ui.choice(option, option == current) then chosen = option end
    test_hooks.note("choice " .. option)
  end
  return chosen
end

--- The bar that opens and closes a section.
---@param title string
---@param is_open boolean
---@param note? string
---@return boolean clicked
function widgets.header(title, is_open, note)
  local x, y, width = ui.cursor()
  local clicked = ui.area(title, width, ROW + 2)
  test_hooks.note("section " .. title)
  ui.box(x, y, x + width, y + ROW + 2, ui.is_hovered() and theme.HOVERED or theme.RAISED, 3)
  widgets.pointer(x + 12, y + ROW / 2 + 1, is_open and 0 or 3, is_open and 3 or 0, theme.DIM)
  ui.label(x + 24, y + TEXT_TOP + 1, title, theme.TEXT)
  if note then ui.label(x + width - ui.text_size(note) - 8, y + TEXT_TOP + 1, note, theme.DIM) end
  return clicked
end

--- What shows through a colour's alpha.
function widgets.chequers(left, top, right, bottom)
  local side = (bottom - top) / 2
  ui.box(left, top, right, bottom, 0x303030ff)
  for index = 0, math.ceil((right - left) / side) - 1 do
    local x, y = left + index * side, top + index % 2 * side
    ui.box(x, y, math.min(x + side, right), y + side, 0x585858ff)
  end
end

return widgets
