--- The case `editor` of `mote bench`: the editor's own CPU time in a frame, with twenty emitters and no window. A mouse
--- of its own drags a slider. The effect's update and draw are not counted, and neither are the interface's GL calls
--- on a software driver, which rasterizes in them.
local Document = require("bindings.editor.document")
local Editor = require("bindings.editor.editor")
local core = require("runtime.script.native.core")
local mote = require("mote")
local post_processing = require("bindings.viewer.post_process")
local test_hooks = require("bindings.editor.ui.test_hooks")
local ui = require("bindings.editor.ui.imgui")

local WIDTH, HEIGHT, EMITTERS, DT, WARM_UP, SLIDER = 1440, 900, 20, 1 / 60, 20, "emitters.1.speed"

local EMITTER = [[
    {
      name = "jet %d",
      rate = 200,
      prewarm = 2,
      shape = mote.shape.disc { radius = 0.1 },
      offset = { %.2f, 0, %.2f },
      lifetime = mote.range(1, 1.5),
      speed = 4,
      spread = 0.15,
      forces = { mote.force.gravity { 0, -5, 0 }, mote.force.drag(0.2) },
      size = mote.range(0.02, 0.04),
      size_over_life = mote.curve { 0.5, 1, 0.2 },
      color_over_life = mote.gradient { "#ffffff", "#%02x80ff", "#2040ff00" },
      blend = "add",
    },
]]

local function write_effect(path)
  local text = 'local mote = require "mote"\n\nreturn mote.effect {\n  emitters = {\n'
  for index = 1, EMITTERS do
    local angle = 2 * math.pi * index / EMITTERS
    text = text .. EMITTER:format(index, 2 * math.cos(angle), 2 * math.sin(angle), 12 * index)
  end
  assert(core.save_file(path, text .. "  },\n}\n"))
end

local function mouse(editor, x, y, down)
  editor.input:add("mouse", { x = x, y = y, wheel = 0, button = down ~= nil and 1 or nil, down = down })
end

--- The mean milliseconds of thinking and of painting, and the most of thinking.
local function run_frames(editor, target, count, before)
  local post_process, thinking, painting, slowest = post_processing.choose {}, 0, 0, 0
  for frame = 1, count do
    if before then before(frame) end
    local start = mote.thread_clock()
    editor:think(WIDTH, HEIGHT, DT)
    local thought = mote.thread_clock() - start
    editor:play(DT, post_process)
    start = mote.thread_clock()
    ui.paint(target._core)
    thinking, painting, slowest = thinking + thought, painting + mote.thread_clock() - start, math.max(slowest, thought)
    editor.player.world:sync()
  end
  return thinking * 1000 / count, painting * 1000 / count, slowest * 1000
end

local function measure(editor, target, frames, result)
  run_frames(editor, target, WARM_UP)
  test_hooks.boxes = {}
  run_frames(editor, target, 1)
  local box = assert(test_hooks.boxes[SLIDER], "the slider is out of sight")
  local x, y, world = box[1] + 20, box[2] + 10, editor.player.world
  test_hooks.boxes = nil
  result.idle_ms, result.paint_ms = run_frames(editor, target, frames)

  local compiles, speeds = world:stats().shader_compiles, {}
  mouse(editor, x, y)
  mouse(editor, x, y, true)
  mouse(editor, x + 10, y)
  run_frames(editor, target, 3)
  local dragging, _, slowest = run_frames(editor, target, frames, function(frame)
    speeds[frame] = editor:playing_emitter().speed.numbers[1]
    assert(speeds[frame] ~= speeds[frame - 1], "a frame did not show the drag")
    mouse(editor, x + 10 + 2 * math.abs((frame + 20) % 40 - 20), y)
  end)
  mouse(editor, editor.input.x, y, false)
  result.release_ms = run_frames(editor, target, 1)
  result.dragging_ms, result.slowest_dragging_ms = dragging, slowest
  result.shader_compiles = world:stats().shader_compiles - compiles
  result.particles = world:stats().particles
  result.ms_per_frame = math.max(result.idle_ms, dragging) + (world:device().software and 0 or result.paint_ms)
  result.emitters_gpu_ms = 0.0
  for _, emitter_stats in pairs(editor.player.emitter_stats_list) do
    result.emitters_gpu_ms = result.emitters_gpu_ms + emitter_stats.ms
  end
  result.world_gpu_ms = world:stats().gpu_ms
end

---@param name string
---@param settings mote.BenchSettings
---@param open_interface function
---@return table result
return function(name, settings, open_interface)
  local path = os.tmpname()
  local _ <close> = setmetatable({}, {
    __close = function()
      os.remove(path)
    end,
  })
  write_effect(path)
  local target = mote.target { width = WIDTH, height = HEIGHT, format = "rgba8" }
  local editor <close> = Editor.open(assert(Document.open(path)), open_interface)
  local result =
    { name = name, emitters = EMITTERS, picture = ("%s/mote-bench-%s.png"):format(settings.pictures, name) }
  measure(editor, target, settings.frames or settings.software and 30 or 300, result)
  editor.recovery:discard()
  target:image():save(result.picture)
  target:destroy()
  return result
end
