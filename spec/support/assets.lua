-- The bytes of meshes, fields and pictures, and the readers without a world around them.
local lfs = require("lfs")
require("mote")

local assets = {}

-- One of mote's own modules, as the `mote` module has it.
assets.require = debug.getregistry()["mote.require"]

-- Gives the resource, or nil, why not, and the line.
assets.read = assets.require("runtime.script.native.core").read_resource

-- The path of a real file, which is not part of the project. Call it within a spec, and pass that spec's `pending`:
-- where the file is missing, the spec is reported as skipped.
function assets.shared(name, pending)
  local path = lfs.currentdir() .. "/../shared/data/" .. name
  return lfs.attributes(path) and path or pending("it needs ../shared/data/" .. name)
end

local BOX_FACES = { "-8 -4 -2 -6", "-7 -5 -1 -3", "-8 -7 -3 -4", "-6 -2 -1 -5", "-8 -6 -5 -7", "-4 -3 -1 -2" }

-- Quads for -X, +X, -Y, +Y, -Z and +Z, wound outwards. Its indices are relative, so meshes can be joined.
-- `move(corner)` may give three other numbers for each corner.
function assets.box(low, high, move)
  local lines = {}
  for corner = 0, 7 do
    local at = {}
    for axis = 1, 3 do
      at[axis] = (corner >> axis - 1 & 1 == 1 and high or low)[axis]
    end
    lines[#lines + 1] = ("v %.9g %.9g %.9g"):format((move or table.unpack)(at))
  end
  return table.concat(lines, "\n") .. "\nf " .. table.concat(BOX_FACES, "\nf ") .. "\n"
end

-- One face with these corners.
function assets.face(corners)
  local lines, indices = {}, {}
  for index, at in ipairs(corners) do
    lines[index], indices[index] = ("v %.9g %.9g %.9g\n"):format(table.unpack(at)), index - #corners - 1
  end
  return table.concat(lines) .. "f " .. table.concat(indices, " ") .. "\n"
end

-- `cell(i, j, k)` gives three numbers.
function assets.fga(size, cell)
  local lines = { ("%d,%d,%d,"):format(table.unpack(size)), "-1,-2,-3,", "4,5,6," }
  for index = 0, size[1] * size[2] * size[3] - 1 do
    lines[#lines + 1] = ("%s,%s,%s,"):format(
      cell(index % size[1], index // size[1] % size[2], index // size[1] // size[2])
    )
  end
  return table.concat(lines, "\n") .. "\n"
end

local function chunk(name, body)
  local crc = 0xffffffff
  for byte in (name .. body):gmatch(".") do
    crc = crc ~ byte:byte()
    for _ = 1, 8 do
      crc = crc >> 1 ~ (crc & 1) * 0xedb88320
    end
  end
  return (">I4"):pack(#body) .. name .. body .. (">I4"):pack(crc ~ 0xffffffff)
end

local COLOR_TYPES = { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 }

-- A small PNG. Each row is a list of samples, from the top. `picture.palette` and `picture.exif` are bytes.
function assets.png(picture)
  local depth, raw, low, high = picture.depth or 8, "", 1, 0
  for _, row in ipairs(picture) do
    raw = raw .. "\0" .. (">" .. (depth == 16 and "I2" or "B"):rep(#row)):pack(table.unpack(row))
  end
  for byte in raw:gmatch(".") do
    low = (low + byte:byte()) % 65521
    high = (high + low) % 65521
  end
  local header = (">I4I4BBxxx"):pack(picture.width, picture.height or #picture, depth, COLOR_TYPES[picture.type])
  return "\137PNG\r\n\26\n"
    .. chunk("IHDR", header)
    .. (picture.palette and chunk("PLTE", picture.palette) or "")
    .. (picture.exif and chunk("eXIf", picture.exif) or "")
    .. chunk("IDAT", "\120\1\1" .. ("<I2I2"):pack(#raw, #raw ~ 0xffff) .. raw .. (">I2I2"):pack(high, low))
    .. chunk("IEND", "")
end

return assets
