-- Makes the files of other particle tools, and imports them.
local assert = require("luassert")
local assets = require("spec.support.assets")
local program = require("spec.support.program")
local test_worlds = require("spec.support.test_worlds")

local foreign = {}

foreign.WHITE = assets.png { width = 1, type = "rgba", { 255, 255, 255, 255 } }

local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

-- Both formats are made from the keys of a .plist. A value of false leaves its key out.
foreign.PLAIN = {
  maxParticles = 400,
  particleLifespan = 2,
  duration = -1,
  startParticleSize = 16,
  finishParticleSize = 16,
  blendFuncSource = 770,
  blendFuncDestination = 771,
}
for _, channel in ipairs { "Red", "Green", "Blue", "Alpha" } do
  foreign.PLAIN["startColor" .. channel], foreign.PLAIN["finishColor" .. channel] = 1, 1
end

function foreign.plist(changes)
  local keys = test_worlds.with(foreign.PLAIN, changes)
  local lines = {
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "PropertyList-1.0.dtd">',
    '<plist version="1.0"><dict>',
  }
  for _, key in ipairs(sorted_keys(keys)) do
    local kind = type(keys[key]) == "number" and "real" or "string"
    lines[#lines + 1] = keys[key] and ("<key>%s</key><%s>%s</%s>"):format(key, kind, keys[key], kind) or nil
  end
  return table.concat(lines, "\n") .. "\n</dict></plist>\n"
end

local function pex_place(key)
  if key:find("^texture") then return "texture", key == "textureFileName" and "name" or "data" end
  local element, part = key:match("^(.*Color.*)(%u%l+)$")
  if not element then
    element, part = key:match("^(gravity)([xy])$")
  end
  if not element then
    element, part = key:match("^(sourcePosition.*)([xy])$")
  end
  return element or key, (part or "value"):lower()
end

function foreign.pex(changes)
  local keys, elements = test_worlds.with(foreign.PLAIN, changes), {}
  for _, key in ipairs(sorted_keys(keys)) do
    local element, part = pex_place(key)
    if keys[key] then elements[element] = (elements[element] or "") .. (' %s="%s"'):format(part, keys[key]) end
  end
  local lines = { '<?xml version="1.0"?>', "<particleEmitterConfig>" }
  for _, element in ipairs(sorted_keys(elements)) do
    lines[#lines + 1] = ("  <%s%s/>"):format(element, elements[element])
  end
  return table.concat(lines, "\n") .. "\n</particleEmitterConfig>\n"
end

local function filtered(folder, command, bytes)
  folder:write("unfiltered", bytes)
  assert(os.execute(("cd '%s' && (%s) <unfiltered >filtered"):format(folder.root, command)))
  return folder:read("filtered")
end

function foreign.gzip(folder, bytes)
  return filtered(folder, "gzip -n", bytes)
end

function foreign.base64(folder, bytes)
  return filtered(folder, "base64", bytes)
end

function foreign.embedded(folder, bytes)
  return foreign.base64(folder, foreign.gzip(folder, bytes))
end

-- A big-endian TIFF of one strip of RGBA bytes. `alpha` is 2 for straight, and 1 for premultiplied.
function foreign.tiff(width, height, pixels, alpha)
  local tags = { { 256, width }, { 257, height }, { 258, 8 }, { 259, 1 }, { 262, 2 }, { 273, 8 }, { 277, 4 } }
  table.move({ { 278, height }, { 279, #pixels }, { 338, alpha } }, 1, 3, #tags + 1, tags)
  local bytes = "MM\0*" .. (">I4"):pack(8 + #pixels) .. pixels .. (">I2"):pack(#tags)
  for _, tag in ipairs(tags) do
    bytes = bytes .. (">I2I2I4I2xx"):pack(tag[1], 3, 1, tag[2])
  end
  return bytes .. "\0\0\0\0"
end

-- A zlib stream of stored blocks.
local function deflated(bytes)
  local parts, low, high = { "\120\1" }, 1, 0
  for at = 1, #bytes, 65535 do
    local block = bytes:sub(at, at + 65534)
    parts[#parts + 1] = ("<BI2I2"):pack(at + 65535 > #bytes and 1 or 0, #block, #block ~ 0xffff) .. block
  end
  for at = 1, #bytes do
    low = (low + bytes:byte(at)) % 65521
    high = (high + low) % 65521
  end
  return table.concat(parts) .. (">I2I2"):pack(high, low)
end

-- A file is bytes, which are deflated, or `{ stored =, flags = }`.
function foreign.multifile(files)
  local names, index, data, at = sorted_keys(files), {}, {}, 18
  local start = at + 4
  for _, name in ipairs(names) do
    start = start + #name + (files[name].flags == 0 and 20 or 24)
  end
  for number, name in ipairs(names) do
    local stored, flags = files[name].stored or deflated(files[name]), files[name].flags or 8
    local hidden = name:gsub(".", function(letter)
      return string.char(255 - letter:byte())
    end)
    local rest = ("<I4I4I2"):pack(start, #stored, flags) .. ("\0"):rep(flags == 0 and 4 or 8) .. ("<s2"):pack(hidden)
    at, start = at + 4 + #rest, start + #stored
    index[number], data[number] = ("<I4"):pack(at) .. rest, stored
  end
  return "pmf\0\n\r" .. ("<I2I2I4I4"):pack(1, 1, 1, 0) .. table.concat(index) .. "\0\0\0\0" .. table.concat(data)
end

foreign.WFX_PARTICLE = {
  zero_pos = { 0, 0, 0 },
  one_pos = { 0, 0, 0 },
  props = { 0, 60, 0, 0 },
  mass = { 0, 0, 0, 0 },
  size = { 0, 0, 0, 1 },
  offset = { 0, 1, 1, 1 },
}

-- The files of a .wfx. Each particle has the changes to WFX_PARTICLE.
function foreign.wfx_files(particles, json, texture)
  local files = { ["data.txt"] = json or '{"num_emitters": 1, "status": [1], "blend_index": 0}' }
  files["texture.png"] = { stored = texture or foreign.WHITE, flags = 0 }
  for name, default in pairs(foreign.WFX_PARTICLE) do
    local parts = { ("%s\n%d 1\n-1\n"):format(#default == 3 and "PF" or "pf4c", #particles) }
    for index, particle in ipairs(particles) do
      parts[index + 1] = ("<" .. ("f"):rep(#default)):pack(table.unpack(particle[name] or default))
    end
    files[name .. ".pfm"] = table.concat(parts)
  end
  return files
end

function foreign.wfx(particles, json, texture)
  return foreign.multifile(foreign.wfx_files(particles, json, texture))
end

-- Imports a file to out.lua in its folder, and gives that path and what was printed.
function foreign.import(folder, path, ...)
  local result = program.run(folder, { "import", path, "-o", "out.lua", "--force", ... })
  assert.same({ 0, "" }, { result.status, result.err })
  return folder:path("out.lua"), result.out
end

-- The mean and deviation of weighted values.
function foreign.tally()
  local tally, sum, squares = { count = 0 }, 0, 0
  function tally.add(value, weight)
    weight = weight or 1
    tally.count, sum, squares = tally.count + weight, sum + value * weight, squares + value * value * weight
    tally.mean = sum / tally.count
    tally.spread = math.sqrt(math.max(squares / tally.count - tally.mean ^ 2, 0))
  end
  return tally
end

-- The mean must be within `share` of the larger of itself and the spread. `slack` is for values that hardly vary.
function foreign.assert_alike(expected, actual, share, slack, what)
  local scale = math.max(math.abs(expected.mean), expected.spread)
  assert.near(expected.mean, actual.mean, share * scale + slack, "the mean of " .. what)
  assert.near(expected.spread, actual.spread, share * expected.spread + slack, "the spread of " .. what)
end

return foreign
