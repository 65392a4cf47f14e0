--- `mote render`: an effect or scene as a PNG, as numbered PNGs, or as a sprite sheet.
local OutputFiles = require("bindings.cli.output_files")
local Usage = require("bindings.cli.usage")
local color = require("runtime.math.color")
local modding = require("bindings.cli.modding")
local mote = require("mote")
local open_export = require("bindings.cli.export")
local picture_flags = require("bindings.cli.picture_flags")
local post_processing = require("bindings.viewer.post_process")
local put_on_show = require("bindings.viewer.show")
local runtime_errors = require("runtime.script.runtime_errors")
local show_warnings = require("bindings.cli.warnings")
local targets = require("runtime.script.target")

local FRAME_SECONDS, MOST_FRAMES, MOST_SECONDS, USUAL_FPS = 1 / 60, 100000, 86400, 30
local PICTURE, CELL = { width = 1280, height = 720 }, { width = 256, height = 256 }

--- Each of these options means nothing without the one after it.
local NEEDS = { { "fps", "frames" }, { "sheet", "frames" }, { "columns", "sheet" } }

local NOTES = [[
With --frames, `-o out.png` writes out_0000.png, out_0001.png and so on. With --sheet it writes out.png, and prints
the fields of an emitter that plays it. --bloom, --exposure and --tone-map win over what a scene sets.
]]

local function read_time(text)
  local seconds = tonumber(text)
  return seconds and seconds >= 0 and seconds <= MOST_SECONDS and seconds or nil, "seconds, from 0 to 86400"
end

local function read_color(text)
  return color.channels(text), '"#rrggbb" or "#rrggbbaa"'
end

---@param show mote.Show
local function camera_of(show)
  return show.scene and show.scene.camera or show.camera
end

--- A depth collider sees only what was last drawn. Where there are props, a hook or a task may yet add one.
---@param world mote.World
---@param show mote.Show
---@param seconds number
---@param target mote.Target
local function play(world, show, seconds, target)
  while seconds > FRAME_SECONDS / 2 and (world._core:reads_depth() or world._props and world._active[1]) do
    if world._core:reads_depth() then
      target:clear()
      world:draw(camera_of(show), target)
    end
    local step = math.min(FRAME_SECONDS, seconds)
    world:advance(step)
    seconds = seconds - step
  end
  world:advance(seconds)
end

--- Refuses options that do not go together, and fills in the defaults that depend on others.
local function settle(call)
  for _, pair in ipairs(NEEDS) do
    if call[pair[1]] and not call[pair[2]] then Usage.refuse("--%s needs --%s", pair[1], pair[2]) end
  end
  if call.transparent and call.background then Usage.refuse("give --transparent or --background, not both") end
  call.background = call.background or call.transparent and "#00000000" or "#000000"
  call.time, call.fps = call.time or call.frames and 0 or 1, call.fps or USUAL_FPS
  call.size = call.size or call.sheet and CELL or PICTURE
  local frames = call.frames or 1
  if frames > MOST_FRAMES then Usage.refuse("--frames is at most %d, not %d", MOST_FRAMES, frames) end
  if call.time + (frames - 1) / call.fps > MOST_SECONDS then
    Usage.refuse("the last frame would be past %d seconds", MOST_SECONDS)
  end
end

---@param world mote.World
---@param show mote.Show
---@param target mote.Target
---@return mote.Image
local function take_picture(world, show, target, call)
  world:sync()
  target:clear(call.background)
  world:draw(camera_of(show), target)
  runtime_errors.await(world)
  local post_process = post_processing.choose(call, show.scene, post_processing.format(call, show))
  return target:image {
    bloom = post_process.bloom,
    exposure = post_process.exposure,
    tone_map = post_process.tone_map,
    blend_space = call.blend_space,
  }
end

--- The cursor goes back to the left, so that the next count, or an error, covers this one.
local function show_progress(done, frames)
  io.stderr:write(("frame %d of %d%s"):format(done, frames, done < frames and "\r" or "\n"))
end

local function run(call)
  settle(call)
  local output_files <close> = OutputFiles.new()
  local export = open_export(call, output_files)
  local world = mote.world { seed = call.seed }
  modding.load(world, call, call[1])
  local span = call.frames and { start = call.time, frames = call.frames, fps = call.fps }
  local show = put_on_show(world, call[1], call.size, span)
  show_warnings(world)
  local target =
    mote.target { width = call.size.width, height = call.size.height, format = post_processing.format(call, show) }
  for frame = 0, (call.frames or 1) - 1 do
    play(world, show, frame == 0 and call.time or 1 / call.fps, target)
    export.add(take_picture(world, show, target, call), frame)
    if span then show_progress(frame + 1, span.frames) end
  end
  export.finish()
  return #world:errors() == 0 and 0 or 1
end

---@type mote.Command
return {
  summary = "draw an effect or scene to a PNG, numbered PNGs or a sprite sheet, with no display",
  operands = "FILE [OPTIONS]",
  least = 1,
  most = 1,
  options = {
    { flag = "--output", short = "-o", value = "PNG", help = "where to write it (FILE's name, in this folder)" },
    { flag = "--time", value = "T", read = read_time, help = "seconds to play first (1, or 0 with --frames)" },
    {
      flag = "--size",
      value = "WxH",
      read = Usage.SIZE.read,
      help = "a frame's size in pixels (1280x720, or 256x256 with --sheet)",
    },
    Usage.SEED,
    { flag = "--frames", value = "N", read = Usage.integer(1), help = "draw this many frames" },
    {
      flag = "--fps",
      value = "F",
      read = Usage.number(0.001, 10000),
      help = ("frames a second (%d)"):format(USUAL_FPS),
    },
    { flag = "--sheet", help = "put the frames in one picture, in rows from the top left" },
    { flag = "--columns", value = "N", read = Usage.integer(1), help = "frames in each row (about as many as rows)" },
    { flag = "--background", value = "COLOR", read = read_color, help = "what is behind the particles (#000000)" },
    { flag = "--transparent", help = "put nothing behind them" },
    {
      flag = "--blend-space",
      value = "NAME",
      read = Usage.one_of(targets.BLEND_SPACE.options),
      default = "linear",
      help = "make alpha for linear (mote, 3D engines) or srgb (browsers, most paint programs)",
    },
    picture_flags.BLOOM,
    picture_flags.EXPOSURE,
    picture_flags.TONE_MAP,
    modding.MODS,
    modding.MOUNT,
  },
  notes = NOTES,
  run = run,
}
