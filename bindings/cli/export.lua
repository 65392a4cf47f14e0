--- Where the frames of `mote render` go: one PNG, numbered PNGs, or a sprite sheet.
local Usage = require("bindings.cli.usage")
local image = require("runtime.script.image")
local paths = require("runtime.script.loading.paths")
local schema = require("runtime.effect.schema.emitter")

local LEAST_DIGITS = 4

---@class mote.Export
---@field add fun(picture: mote.Image, frame: integer) frames count from 0
---@field finish fun()

local function single(output)
  local kept
  return {
    add = function(picture)
      kept = picture
    end,
    finish = function()
      kept:save(output)
    end,
  }
end

---@param output_files mote.OutputFiles
local function numbered(output, call, output_files)
  local pattern, drafts = ("%%s_%%0%dd%%s"):format(math.max(LEAST_DIGITS, #tostring(call.frames - 1))), {}
  for frame = 0, call.frames - 1 do
    drafts[frame] = output_files:reserve(pattern:format(output:sub(1, -5), frame, output:sub(-4)))
  end
  return {
    add = function(picture, frame)
      picture:save(drafts[frame])
    end,
    finish = function()
      output_files:commit()
    end,
  }
end

local function sheet_grid(call)
  local columns = call.columns or math.ceil(math.sqrt(call.frames))
  if columns > call.frames then Usage.refuse("--columns %d is more than --frames %d", columns, call.frames) end
  local rows = (call.frames - 1) // columns + 1
  if columns * rows > schema.MAX_CELLS then
    Usage.refuse("a sheet of %dx%d cells is past the %d that an atlas can have", columns, rows, schema.MAX_CELLS)
  end
  local width, height = columns * call.size.width, rows * call.size.height
  if math.max(width, height) > image.MAX_SIDE then
    Usage.refuse("the sheet would be %dx%d pixels, past %d a side: lower --size", width, height, image.MAX_SIDE)
  end
  return columns, rows
end

---@param output_files mote.OutputFiles
local function sheet(output, call, output_files)
  local columns, rows = sheet_grid(call)
  local draft = output_files:reserve(output)
  local whole = image.new { width = columns * call.size.width, height = rows * call.size.height }
  return {
    add = function(picture, frame)
      whole:paste(picture, frame % columns * picture.width, frame // columns * picture.height)
    end,
    finish = function()
      whole:save(draft)
      output_files:commit()
      local fields = "texture = %q, atlas = { columns = %d, rows = %d }, flipbook = { fps = %g, count = %d }"
      print(fields:format(output, columns, rows, call.fps, call.frames))
    end,
  }
end

--- It refuses what could not be written before anything is drawn.
---@param call table
---@param output_files mote.OutputFiles
---@return mote.Export
return function(call, output_files)
  local _, name = paths.split((call[1]:gsub("^mote:", "")))
  local output = call.output or name:gsub("%.[Ll][Uu][Aa]$", "") .. ".png"
  if paths.identity(output) == paths.identity(call[1]) then Usage.refuse("the picture would overwrite %s", call[1]) end
  if not call.frames then return single(output) end
  if not output:lower():find("%.png$") then
    Usage.refuse("with --frames, the name must end in .png, unlike %s", output)
  end
  return (call.sheet and sheet or numbered)(output, call, output_files)
end
