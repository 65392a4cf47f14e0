--- `mote edit`: the editor, in a window.
local Usage = require("bindings.cli.usage")
local mote = require("mote")
local picture_flags = require("bindings.cli.picture_flags")
local post_processing = require("bindings.viewer.post_process")
local test_hooks = require("bindings.editor.ui.test_hooks")
local ui = require("bindings.editor.ui.imgui")
local vfs = require("runtime.script.loading.vfs")

local SHORTEST_FRAME = 1 / 120

local NOTES = [[
Drag in the view to orbit, drag with another button to pan, and turn the wheel to zoom. F fits the effect in the view.
Space pauses, R restarts, and Left and Right step. Ctrl+S saves, Ctrl+Z undoes, Ctrl+Shift+Z redoes, and Ctrl+Q quits.
]]

---@param editor mote.Editor
---@param window mote.Window
local function show(editor, window, call)
  local test_hooks_path = os.getenv("MOTE_EDITOR_LANDMARKS")
  local frames, last, post_process, was_dirty = 0, mote.clock() - 1 / 60, post_processing.choose(call), false
  while frames < (call.frames or math.huge) and not editor.is_done do
    window:sleep(last + SHORTEST_FRAME - mote.clock())
    for kind, detail, down in window.poll, window do
      editor.input:add(kind, detail, down)
    end
    local now, width, height = mote.clock(), window:size()
    frames, test_hooks.boxes = frames + 1, test_hooks_path and {}
    local format = post_processing.format(call, editor.player:effect() or {})
    if format ~= editor.view.format then
      editor.view.format, post_process = format, post_processing.choose(call, nil, format)
    end
    editor:think(width, height, now - last)
    editor:play(now - last, post_process)
    ui.paint()
    window:present()
    last = now
    if editor:is_dirty() ~= was_dirty then
      was_dirty = not was_dirty
      window:set_title((was_dirty and "*" or "") .. call[1] .. " - mote")
    end
    if test_hooks_path then
      test_hooks.note("frame", frames, editor.input.taken, editor.player.world:stats().shader_compiles)
      test_hooks.note("document", editor.document.version, editor:emitter_count())
      test_hooks.note("mouse", editor.input.x, editor.input.y)
      test_hooks.write(test_hooks_path)
    end
  end
end

local function run(call, host)
  if host.editor_lacks then
    error("mote edit: this mote was built without the editor, since " .. host.editor_lacks, 0)
  end
  local document, unread = require("bindings.editor.document").open(call[1])
  if not document then error(unread .. " (`mote new` makes an effect)", 0) end
  local window, reason = host.open_window(call[1] .. " - mote", call.size.width, call.size.height)
  if not window then error("mote edit: " .. tostring(reason), 0) end
  local editor <close> = require("bindings.editor.editor").open(document, host.open_interface, call.seed)
  local ok, failure = xpcall(show, debug.traceback, editor, window, call)
  if ok then return 0 end
  pcall(editor.recovery.keep, editor.recovery, mote.clock())
  local is_kept = vfs.stat(editor.recovery.path)
  error(("mote edit: %s%s"):format(failure, is_kept and "\nThe next start will offer your unsaved work." or ""), 0)
end

---@type mote.Command
return {
  summary = "tune an effect with sliders and curves, and save the changes into its Lua file",
  operands = "FILE [OPTIONS]",
  least = 1,
  most = 1,
  options = {
    setmetatable({ default = "1440x900" }, { __index = Usage.SIZE }),
    Usage.SEED,
    picture_flags.BLOOM,
    picture_flags.EXPOSURE,
    picture_flags.TONE_MAP,
    { flag = "--frames", value = "N", read = Usage.integer(1), help = "quit after this many frames, without saving" },
  },
  notes = NOTES,
  run = run,
}
