--- An emitter's texture with its cells, and beside it the cell or the flipbook that a particle shows.
local core = require("runtime.script.native.core")
local rows = require("bindings.editor.panels.inspector.rows")
local sample_value = require("bindings.editor.sample_value")
local test_hooks = require("bindings.editor.ui.test_hooks")
local theme = require("bindings.editor.ui.theme")
local ui = require("bindings.editor.ui.imgui")

local HEIGHT, MOST_RULES = 104, 32

--- From 0.
local function cell_at(seconds, emitter, effect, cells)
  local book = emitter.flipbook
  local function number(value, otherwise)
    return value and sample_value.number(value, effect) or otherwise
  end
  if not book then
    local ends = emitter.frame.kind == "range" and emitter.frame or { from = emitter.frame, to = emitter.frame }
    local first = math.floor(number(ends.from))
    return math.min(first + math.floor(seconds * 2) % math.max(math.ceil(number(ends.to)) - first, 1), cells - 1)
  end
  local first = math.floor(number(book.first))
  local count = math.max(math.floor(number(book.count, cells - first)), 1)
  local fps = number(book.fps) or number(book.cycles, 1) * count / math.max(number(emitter.lifetime), 0.01)
  return first + math.floor(seconds * fps % count)
end

--- Draws part of a texture as large as fits, and gives its size.
local function fitted(texture, x, y, room, aspect, ...)
  local height = math.min(HEIGHT, room / aspect)
  ui.box(x, y, x + height * aspect, y + height, theme.WELL)
  ui.image(texture, x, y, x + height * aspect, y + height, ...)
  return height * aspect, height
end

---@param slot mote.Slot
return function(slot)
  local editor = slot.editor
  local emitter, planned = editor:playing_emitter()
  if not (emitter and planned and planned.textures[1] and planned.textures[1].host == 0) then return end
  local x, y, room = rows.below(slot)
  local is_visible = ui.is_visible(room, HEIGHT)
  ui.space(room, HEIGHT)
  local shown, texture = editor.picture, planned.textures[1]
  if is_visible and shown.serial ~= texture.serial then
    local image = core.decode_image(texture.bytes)
    shown.serial, shown.texture = texture.serial, image and editor.imgui_renderer:picture(image)
    if image then
      shown.width, shown.height = image:size()
    end
  end
  if not (is_visible and shown.texture) then return end

  local columns, lines, aspect = texture.columns, texture.rows, shown.width / shown.height
  local width, height = fitted(shown.texture, x, y, columns * lines > 1 and room * 0.65 or room, aspect, 0, 0, 1, 1)
  test_hooks.note("texture preview", x, y, x + width, y + height)
  if columns * lines == 1 then
    return ui.label(x + width + 8, y, ("%d × %d"):format(shown.width, shown.height), theme.DIM)
  end
  for column = 1, columns <= MOST_RULES and columns - 1 or 0 do
    ui.line(x + width * column / columns, y, x + width * column / columns, y + height, theme.RULE, 1)
  end
  for line = 1, lines <= MOST_RULES and lines - 1 or 0 do
    ui.line(x, y + height * line / lines, x + width, y + height * line / lines, theme.RULE, 1)
  end
  local cell = cell_at(editor.clock, emitter, editor.player:effect(), columns * lines)
  local u, v, across, down = cell % columns / columns, cell // columns / lines, 1 / columns, 1 / lines
  ui.frame(x + u * width, y + v * height, x + (u + across) * width, y + (v + down) * height, theme.WARM, 0, 1)
  fitted(shown.texture, x + width + 8, y, room - width - 8, aspect * lines / columns, u, v, u + across, v + down)
end
