--- `mote render`: one moment of an effect or scene, as a PNG.
local Usage = require("bindings.cli.usage")
local color = require("runtime.effect.color")
local mote = require("mote")
local paths = require("bindings.lua.mote.paths")
local put_on_show = require("bindings.cli.show")

local function read_time(text)
  local seconds = tonumber(text)
  return seconds and seconds >= 0 and seconds <= 86400 and seconds or nil, "seconds, from 0 to 86400"
end

local function read_color(text)
  return color.channels(text), '"#rrggbb" or "#rrggbbaa"'
end

local function run(call)
  local output = call.output or call[1]:match("[^/]*$"):gsub("%.[Ll][Uu][Aa]$", "") .. ".png"
  if paths.identity(output) == paths.identity(call[1]) then Usage.refuse("the picture would overwrite %s", call[1]) end
  local world = mote.world { seed = call.seed }
  local show = put_on_show(world, call[1], call.size)
  world:advance(call.time)
  local camera = show.scene and show.scene.camera or show.camera
  world
    :capture({ width = call.size.width, height = call.size.height, camera = camera, background = call.background })
    :save(output)
  return #world:errors() == 0 and 0 or 1
end

---@type mote.Command
return {
  summary = "draw one moment of an effect or scene to a PNG, with no display",
  operands = "FILE [OPTIONS]",
  least = 1,
  most = 1,
  options = {
    { flag = "--output", short = "-o", value = "PNG", help = "where to write it (FILE's name, in this folder)" },
    { flag = "--time", value = "T", read = read_time, default = "1", help = "seconds to play first" },
    Usage.SIZE,
    Usage.SEED,
    {
      flag = "--background",
      value = "COLOR",
      read = read_color,
      default = "#000000",
      help = "what is behind the particles",
    },
  },
  run = run,
}
