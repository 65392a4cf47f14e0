--- The live picture, with its camera, its grid and the chosen emitter's outlines.
local Orbit = require("bindings.viewer.orbit")
local Wire = require("bindings.editor.panels.wire")
local camera = require("runtime.script.camera")
local framing = require("bindings.viewer.framing")
local mote = require("mote")
local outlines = require("bindings.editor.panels.outlines")
local prop = require("runtime.script.prop")
local test_hooks = require("bindings.editor.ui.test_hooks")
local theme = require("bindings.editor.ui.theme")
local ui = require("bindings.editor.ui.imgui")
local vector = require("runtime.math.vector")
local vfs = require("runtime.script.loading.vfs")
local widgets = require("bindings.editor.ui.widgets")

--- IMGUI_RENDERER_VIEW in imgui_renderer.h.
local VIEW_TEXTURE = 0xffffff

local GRID_LINES, GRID_COLOR = 8, 0xa0b0c820
local OUTLINE_COLORS = { 0x62aeffd0, 0xffb454c0, 0x8fd460c0 }
local BACKGROUNDS = { "#0c0e12", "#3c4048", "#9aa4b4" }

---@class mote.EditorView
---@field format? string of its target, if that is not the usual one
---@field camera mote.Camera
---@field box number[] left, top, width and height
---@field target? mote.Target
---@field is_framed? boolean
---@field private made_format? string
---@field private cell number of the grid, in metres
---@field private failure? mote.Error of the last draw
---@field private orbit mote.Orbit
---@field private shows { grid: boolean, outlines: boolean }
---@field private background integer
---@field private lens? table what the lines were projected through; nil once the camera has moved
---@field private unit number
---@field private is_flat? boolean
---@field private grid table[] lines and their colours
---@field private traced? mote.EmitterDefinition
---@field private traces number[][]
local View = {}
View.__index = View

---@return mote.EditorView
function View.new()
  return setmetatable({
    camera = mote.camera { position = { 0, 2, 5 }, target = { 0, 1, 0 } },
    orbit = Orbit.new(),
    box = { 0, 0, 1, 1 },
    shows = { grid = true, outlines = true },
    background = 1,
  }, View)
end

--- Moves the camera to hold the effect.
---@param player mote.Player
---@param file_system mote.FileSystem
function View:frame(player, file_system)
  if not player.fx then return end
  local asset, aspect = player.fx._behaviour.asset, self.box[3] / self.box[4]
  local ok, framed, is_flat = pcall(vfs.within, file_system, framing, asset, aspect, prop.boxes(player.world))
  self.camera, self.lens, self.is_framed, self.is_flat = ok and framed or self.camera, nil, true, is_flat
end

--- Call before `render`.
function View:place(left, top, width, height)
  width, height = math.max(width, 1), math.max(height, 1)
  local old = self.target
  if old and old.width == width and old.height == height and self.made_format == self.format then return end
  if old then old:destroy() end
  self.target, self.made_format = mote.target { width = width, height = height, format = self.format }, self.format
  self.box, self.lens = { left, top, width, height }, nil
end

--- The runtime's part of a frame. It may come after `show`, whose picture is read only when the interface is painted.
---@param world mote.World
---@param imgui_renderer mote.ImguiRenderer
---@param post_process mote.PostProcess
function View:render(world, imgui_renderer, post_process)
  self.target:clear(BACKGROUNDS[self.background])
  local drawn, failure = pcall(world.draw, world, self.camera, self.target)
  self.failure = not drawn and failure or nil
  imgui_renderer:view(self.target._core, post_process)
end

---@private
function View:take_mouse()
  local _, _, dx, dy, wheel = ui.mouse()
  local button = ui.is_active() and (ui.button_state(1) and not self.is_flat and 1 or 2) or nil
  wheel = ui.is_hovered() and wheel or 0
  if wheel == 0 and not (button and (dx ~= 0 or dy ~= 0)) then return end
  local event = { button = button or 1, down = button ~= nil, dx = dx, dy = dy, wheel = wheel }
  self.orbit:mouse(self.camera, event, self.box[4])
  local distance = vector.length(mote.vec3(self.camera.position) - self.camera.target)
  self.camera.near, self.camera.far, self.lens = distance / 200, distance * 200, nil
end

--- Its cells have a round size that suits the distance. It lies on the ground, or for a 2D effect, in its plane.
---@private
function View:lay_grid()
  self.lens, self.traced = camera.view(self.camera), nil
  self.unit = vector.length(mote.vec3(self.camera.position) - self.camera.target) / 5
  self.cell = 10 ^ math.floor(math.log(self.unit, 10))
  self.cell = self.cell * (self.unit >= 5 * self.cell and 5 or self.unit >= 2 * self.cell and 2 or 1) / 2
  local across, deep, reach = Wire.X, self.is_flat and Wire.Y or Wire.Z, GRID_LINES * self.cell
  local grid, first, second = Wire.new(), Wire.new(), Wire.new()
  for line = -GRID_LINES, GRID_LINES do
    local at = line * self.cell;
    (line == 0 and first or grid):line(deep * at - across * reach, deep * at + across * reach);
    (line == 0 and second or grid):line(across * at - deep * reach, across * at + deep * reach)
  end
  self.grid = {
    { grid:project(self.lens, self.box), GRID_COLOR },
    { first:project(self.lens, self.box), theme.faded(theme.AXES[1], 0x60) },
    { second:project(self.lens, self.box), theme.faded(theme.AXES[self.is_flat and 2 or 3], 0x60) },
  }
end

---@private
function View:draw_lines(effect, emitter)
  if not self.lens then self:lay_grid() end
  for _, part in ipairs(self.shows.grid and self.grid or {}) do
    ui.lines(part[1], part[2], 1)
  end
  if not (emitter and self.shows.outlines) then return end
  local old = self.traced or {}
  for _, name in ipairs { "shape", "offset", "forces", "colliders" } do
    if old[name] ~= emitter[name] and self.traced ~= emitter then
      self.traced, self.traces = emitter, {}
      for index, wire in ipairs { outlines(emitter, effect, self.unit) } do
        self.traces[index] = wire:project(self.lens, self.box)
      end
    end
  end
  for index, lines in ipairs(self.traces) do
    ui.lines(lines, OUTLINE_COLORS[index], 1)
  end
end

---@private
---@param editor mote.Editor
function View:show_buttons(editor)
  if widgets.button("Frame", "Fit the effect in the view (F)") then self.is_framed = false end
  for _, name in ipairs { "Grid", "Outlines" } do
    ui.same_line()
    if widgets.toggle(name, self.shows[name:lower()]) then self.shows[name:lower()] = not self.shows[name:lower()] end
  end
  ui.same_line()
  if widgets.button("Backdrop", "Dark, grey or light") then self.background = self.background % #BACKGROUNDS + 1 end
  if not self.is_framed then self:frame(editor.player, editor.unsaved.file_system) end
end

local function show_errors(errors, left, bottom, width)
  for index = math.min(#errors, 4), 1, -1 do
    local text = tostring(errors[index])
    local top = bottom - select(2, ui.text_size(text, width - 2 * theme.PADDING)) - 2 * theme.PADDING
    ui.box(left, top, left + width, bottom, theme.ERROR, 3)
    ui.move_to(left + theme.PADDING, top + theme.PADDING)
    ui.text(text, width - 2 * theme.PADDING)
    test_hooks.note("error: " .. text)
    bottom = top - theme.GAP
  end
end

---@param editor mote.Editor
function View:show(editor)
  local left, top, width, height = table.unpack(self.box)
  local effect, pad = editor.player:effect(), theme.PADDING
  ui.begin_panel("view", left, top, width, height)
  ui.push_clip(-1, -1, left + width, top + height)
  ui.image(VIEW_TEXTURE, left, top, left + width, top + height, 0, 1, 1, 0)
  self:draw_lines(effect, editor:playing_emitter())
  local scale = ("grid %g m"):format(self.cell)
  if self.shows.grid then ui.label(left + width - ui.text_size(scale) - pad, top + pad + 4, scale, theme.DIM) end
  ui.pop_clip()
  self:show_buttons(editor)
  ui.area("picture", width - 2 * pad, select(4, ui.cursor()), true)
  test_hooks.note("view")
  self:take_mouse()
  local errors = editor.player:errors() --[[@as (mote.Error|string)[] ]]
  errors[#errors + 1] = self.failure
  errors[#errors + 1] = editor.document.missing
    and ("%s: cannot be read: %s. Save writes it again."):format(editor.path, editor.document.missing)
  errors[#errors + 1] = editor.diagnostic
  errors[#errors + 1] = editor.recovery.problem
  show_errors(errors, left + pad, top + height - pad, width - 2 * pad)
  ui.end_panel()
end

return View
