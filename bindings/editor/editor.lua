--- The editor: a document, the effect that plays from it, and a frame of the interface between them.
local Input = require("bindings.editor.ui.input")
local Inspector = require("bindings.editor.panels.inspector")
local OpenFields = require("bindings.editor.open_fields")
local Player = require("bindings.editor.player")
local Recovery = require("bindings.editor.recovery")
local Unsaved = require("bindings.editor.unsaved")
local View = require("bindings.editor.panels.view")
local core = require("runtime.script.native.core")
local nested_assets = require("runtime.script.loading.nested_assets")
local panels = require("bindings.editor.panels.panels")
local same = require("bindings.editor.document.value").same
local paths = require("runtime.script.loading.paths")
local theme = require("bindings.editor.ui.theme")
local tuning = require("bindings.editor.tuning")
local ui = require("bindings.editor.ui.imgui")
local widgets = require("bindings.editor.ui.widgets")

local TIP_SECONDS = 0.5

---@class mote.Editor
---@field path string
---@field name string of the file
---@field document mote.Document
---@field open_fields mote.OpenFields
---@field unsaved mote.Unsaved
---@field recovery mote.Recovery
---@field player mote.Player
---@field view mote.EditorView
---@field inspector mote.Inspector
---@field input mote.EditorInput
---@field imgui_renderer mote.ImguiRenderer
---@field picture { serial: integer?, texture: integer?, width: integer, height: integer } that the ImGui renderer holds
---@field chosen integer the emitter in the inspector
---@field chosen_entry? integer the nested effect that is there in its place
---@field clock number
---@field frame_seconds number smoothed
---@field diagnostic? string why the last edit or save was refused
---@field hides_effect? boolean
---@field is_quitting? boolean it is asking whether to
---@field is_done? boolean
---@field private deferred function[]
---@field private played? integer the version of the document that was last reloaded
---@field private tuned? integer a later one, which is being shown without a reload
---@field private tuned_params table<string, true>
local Editor = {}
Editor.__index = Editor

--- It needs an OpenGL context, and only one can be open at a time.
---@param document mote.Document
---@param open_interface function
---@param seed? integer
---@return mote.Editor
function Editor.open(document, open_interface, seed)
  local functions, imgui_renderer = open_interface(theme.font(), theme.FONT_SIZE)
  for name, each in pairs(functions) do
    ui[name] = each
  end
  theme.apply()
  local unsaved = Unsaved.new()
  local open_fields = OpenFields.new(document, unsaved)
  return setmetatable({
    path = document.path,
    name = select(2, paths.split(document.path)),
    document = document,
    open_fields = open_fields,
    recovery = Recovery.open(document, open_fields),
    unsaved = unsaved,
    player = Player.new(document.path, unsaved, seed),
    view = View.new(),
    inspector = Inspector.new(),
    input = Input.new(),
    imgui_renderer = imgui_renderer,
    picture = {},
    chosen = 1,
    clock = 0,
    frame_seconds = 1 / 60,
    deferred = {},
    tuned_params = {},
  }, Editor)
end

function Editor:__close()
  ui.close()
  self.imgui_renderer:close()
  self.player.world:destroy()
  if self.view.target then self.view.target:destroy() end
end

---@return integer
function Editor:emitter_count()
  local list, effect = self.document:get { "emitters" }, self.player:effect()
  return effect and (list.kind == "computed" or list.spreads) and #effect.emitters or list.count
end

---@param index integer
---@return string?
function Editor:emitter_name(index)
  local node, effect = self.document:get { "emitters", index, "name" }, self.player:effect()
  if node.kind == "literal" then return tostring(node.value) end
  return node.kind == "computed" and effect and effect.emitters[index] and effect.emitters[index].name or nil
end

--- Of its `effects`.
---@return integer
function Editor:entry_count()
  local list, effect = self.document:get { "effects" }, self.player:effect()
  return effect and (list.kind == "computed" or list.spreads) and #effect.effects or list.count
end

--- What is playing for one of the document's entries.
---@param index integer
---@return mote.Entry?
---@return mote.Effect? nested
function Editor:playing_entry(index)
  local draft, name =
    self.player.fx and self.player.fx._behaviour.asset.current, self.document:get { "effects", index, "name" }
  local part = draft and draft.parts and draft.parts[index]
  if name.kind == "literal" then part = nested_assets.part(draft, "named " .. tostring(name.value)) end
  local asset = part and self.player.world._assets[part.key]
  return part and part.entry, asset and asset.current.plan and asset.current.plan.definition
end

---@return string[]
function Editor:other_emitter_names()
  local names = {}
  for index = 1, self:emitter_count() do
    names[#names + 1] = index ~= self.chosen and self:emitter_name(index) or nil
  end
  return names
end

---@param like? string a param, to list only those that could stand for it
---@return string[]
function Editor:param_names(like)
  local names, effect = {}, self.player:effect()
  local params = effect and effect.params or {}
  for name, param in pairs(params) do
    local fits = not params[like] or (params[like].kind == "number") == (param.kind == "number")
    names[#names + 1] = fits and name or nil
  end
  table.sort(names)
  return names
end

--- What is playing for one of the document's emitters, which differs while the document has an error.
---@param index? integer by default, the chosen
---@return mote.EmitterDefinition?
---@return table? planned
---@return string? name in the document
function Editor:playing_emitter(index)
  if not index and self.chosen_entry then return nil end
  index = index or self.chosen
  local plan, name = self.player.fx and self.player.fx._behaviour.asset.current.plan, self:emitter_name(index)
  if not plan then return nil, nil, name end
  if name then index = (plan.indices["named " .. name] or -1) + 1 end
  return plan.definition.emitters[index], plan.emitters[index], name
end

--- Runs `f(...)` once the interface has been laid out, since a change to the document ends the nodes that it holds.
---@param f function
function Editor:later(f, ...)
  local arguments = table.pack(...)
  self.deferred[#self.deferred + 1] = function()
    f(table.unpack(arguments, 1, arguments.n))
  end
end

--- Takes what an edit or a save gave, and shows the reason for a refusal.
---@param done? boolean
---@param reason? string
---@return boolean
function Editor:check(done, reason)
  self.diagnostic = reason
  return done == true
end

---@private
---@return boolean shown
function Editor:tune(address, old, value)
  local fx = self.player.fx
  if not fx or self.player:errors()[1] then return false end
  if address[1] == "emitters" then
    local is_in_place = self:playing_emitter(address[2]) == self.player:effect().emitters[address[2]]
    return is_in_place and tuning.emitter(fx, address[2], address[3], value)
  end
  for name, param in pairs(address[1] == "params" and value or {}) do
    if not same(param, old[name]) then self.tuned_params[name] = true end
  end
  return address[1] == "params" and tuning.params(fx, value, self.tuned_params)
end

--- Changes one of the effect's fields, or one of an emitter's.
---@param address mote.document.Address
---@param value any
function Editor:set(address, value)
  local is_tuning, document = widgets.is_tuning, self.document
  self:later(function()
    local version, old = document.version, document:get(address).value
    if not self:check(document:set(address, value)) or document.version == version then return end
    if is_tuning and (version == self.played or version == self.tuned) and self:tune(address, old, value) then
      self.tuned = document.version
      self.player:show_change()
    end
  end)
end

---@param index integer
---@param name? string
function Editor:rename(index, name)
  self:later(function()
    self:check(self.document:rename(index, name))
  end)
end

---@return boolean
function Editor:is_dirty()
  return self.document:is_dirty() or self.open_fields:is_dirty()
end

--- Fields go first, so that a game that is watching never sees an effect without them.
---@return boolean
function Editor:save()
  local is_saved = self:check(self.open_fields:save()) and self:check(self.document:save())
  self.recovery:keep(core.clock())
  return is_saved
end

---@param undoing boolean
---@return boolean
function Editor:can_travel(undoing)
  return self.open_fields:is_next(undoing) or self.document[undoing and "can_undo" or "can_redo"](self.document)
end

--- Undoes or redoes.
---@param undoing boolean
function Editor:travel(undoing)
  self.diagnostic = nil
  if self.open_fields:is_next(undoing) then return self.open_fields:travel(undoing) end
  self.document[undoing and "undo" or "redo"](self.document)
end

---@private
function Editor:obey(shortcut)
  local player, is_busy, is_typing = self.player, ui.is_busy()
  if is_typing and (shortcut == "ctrl+q" or shortcut == "ctrl+s") then
    self.input:enter_before(shortcut)
  elseif shortcut == "ctrl+q" then
    self.recovery:keep(core.clock())
    self.is_quitting, self.is_done = true, not self:is_dirty()
  elseif shortcut == "ctrl+s" then
    self:save()
  elseif shortcut == "escape" then
    self.is_quitting, self.diagnostic = false, nil
  elseif is_busy or is_typing or self.is_quitting then
    return
  elseif shortcut == "ctrl+z" or shortcut == "ctrl+shift+z" or shortcut == "ctrl+y" then
    self:travel(shortcut == "ctrl+z")
  elseif shortcut == "space" then
    player:pause(not player.paused)
  elseif shortcut == "left" or shortcut == "right" then
    player:step(shortcut == "left" and -1 or 1)
  elseif shortcut == "r" then
    player:restart()
  elseif shortcut == "f" then
    self.view.is_framed = false
  end
end

--- Has the player take up the document, unless a drag is already showing it.
---@private
function Editor:play_document()
  local document = self.document
  local is_new = document.version ~= self.played and not (document.version == self.tuned and ui.is_busy())
  if is_new then
    self.played = document.version
    self.unsaved:put(self.path, document.text)
  end
  self.player:reload()
  local effect = self.player:effect()
  for name in pairs(is_new and effect and self.tuned_params or {}) do
    local param = effect and effect.params[name]
    if param then self.player.fx._core:set_param(self.player.fx._handle, param.index, table.unpack(param.numbers)) end
  end
end

--- The editor's own part of a frame: input, the interface, and the edits that those make. Then come `play` and `ui.paint`.
---@param width integer
---@param height integer
---@param dt number
function Editor:think(width, height, dt)
  self.clock, self.frame_seconds = self.clock + dt, self.frame_seconds + (dt - self.frame_seconds) / 16
  self.document:poll()
  self.open_fields:poll()
  self:play_document()
  self.view:place(panels.view_box(width, height))
  self.chosen = math.max(1, math.min(self.chosen, self:emitter_count()))
  local entries = self:entry_count()
  local entry = self.chosen_entry or self:emitter_count() == 0 and 1
  self.chosen_entry = entry and entries > 0 and math.min(entry, entries) or nil

  local shortcut = self.input:feed(dt, widgets.is_in_number)
  widgets.is_tuning, widgets.is_in_number, widgets.is_resting = false, false, self.input.rest > TIP_SECONDS
  ui.begin_frame(width, height, math.max(dt, 1e-6))
  panels.show(self, width, height)
  ui.end_frame()

  if ui.is_busy() then self.document:begin_step() end
  for index, deferred in ipairs(self.deferred) do
    self.deferred[index] = nil
    deferred()
  end
  if not ui.is_busy() then self.document:end_step() end
  if shortcut then self:obey(shortcut) end
  -- An edit is kept before it is played, since playing it may take seconds to compile, or bring the driver down.
  if not self.is_done then self.recovery:keep(core.clock(), ui.is_busy()) end
  self:play_document()
  self.player:attend(dt)
end

--- The runtime's part, which any program that showed the effect would have.
---@param dt number
---@param post_process mote.PostProcess
function Editor:play(dt, post_process)
  self.player:update(dt)
  self.view:render(self.player.world, self.imgui_renderer, post_process)
end

return Editor
