-- mote script fuzz_import.lua SEED ROUNDS FILE
-- Damages the file again and again. Each must be refused, or give an effect that loads. A .tiff is a .pex's texture.
local private = debug.getregistry()["mote.require"]
local Refusal, convert = private("bindings.import.errors"), private("bindings.import.convert")

local seed, rounds, path = tonumber(arg[1]), tonumber(arg[2]), arg[3]
local file <close> = assert(io.open(path, "rb"))
local original, is_texture = file:read("a"), path:find("%.tiff$")

local NUMBERS = { "0", "-1", "1", "0.00001", "-9999999", "9999999", "1e39", "nan", "", "0x10", "360", "772" }
local FLOATS = { 0, -1, 1, 0.5, 1e-30, 1e7, -1e7, math.huge, 0 / 0 }

local function pick(list)
  return list[math.random(#list)]
end

-- Each gives what goes in at a place, and how many bytes it replaces.
local DAMAGES = {
  function()
    return string.char(math.random(0, 255)), 1
  end,
  function()
    return ("<f"):pack(pick(FLOATS)), 4
  end,
  function()
    return "", math.random(2) == 1 and math.random(20) or 1 << 30
  end,
  function(bytes)
    local from = math.random(#bytes + 1)
    return bytes:sub(from, from + math.random(40)), 0
  end,
}

local function damaged(bytes)
  if bytes:find("^<") and math.random(2) == 1 then
    return (
      bytes:gsub('([">])[-%d.]+(["<])', function(before, after)
        return math.random(5) == 1 and before .. pick(NUMBERS) .. after or nil
      end)
    )
  end
  for _ = 1, math.random(3) do
    local at, inserted, removed = math.random(#bytes + 1), pick(DAMAGES)(bytes)
    bytes = bytes:sub(1, at - 1) .. inserted .. bytes:sub(at + removed)
  end
  return bytes
end

math.randomseed(seed)
local converted = 0
for round = 1, rounds do
  local bytes = damaged(original)
  local ok, result = xpcall(convert, debug.traceback, {
    name = is_texture and "a.pex" or path,
    bytes = is_texture
        and '<particleEmitterConfig><maxParticles value="1"/><texture name="a"/></particleEmitterConfig>'
      or bytes,
    stem = "out",
    read_beside = function()
      return is_texture and bytes or nil
    end,
  })
  if ok then
    converted = converted + 1
    local loads, failure = pcall(assert(load(result:text())))
    assert(loads, ("round %d: %s\n%s"):format(round, failure, result:text()))
  elseif getmetatable(result) ~= Refusal then
    error(("round %d: %s"):format(round, result))
  end
end
print(("%d converted, %d refused"):format(converted, rounds - converted))
