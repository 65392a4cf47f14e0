-- Saving files and decoding text, through the calls that users have.
local lfs = require("lfs")
local mote = require("mote")
local platform = require("spec.support.platform")
local scratch = require("spec.support.scratch")

local core = debug.getregistry()["mote.require"]("runtime.script.native.core")

local PNG = "^\137PNG"

local function save(path)
  mote.image({ width = 1, height = 1 }):save(path)
end

local function shell(folder, command)
  local pipe <close> = assert(io.popen(("cd %s && %s"):format(scratch.quote(folder.root), command)))
  return pipe:read("a")
end

describe("a saved file", function()
  it("leaves the old one whole for a program that is reading it", function()
    local path = scratch.folder():write("a.png", "old")
    local reader <close> = assert(io.open(path, "rb"))
    save(path)
    assert.equal("old", reader:read("a"))
  end)

  it("replaces the old one, and leaves nothing beside it", function()
    local folder = scratch.folder()
    save(folder:write("a.png", "old"))
    assert.matches(PNG, folder:read("a.png"))
    assert.same({ "a.png" }, scratch.list(folder.root))
  end)

  it("keeps the old one's mode", function()
    if platform.LACKS_MODES then pending(platform.LACKS_MODES) end
    local folder = scratch.folder()
    local path = folder:write("a.png", "old")
    shell(folder, "chmod 640 a.png")
    save(path)
    assert.equal("rw-r-----", lfs.attributes(path, "permissions"))
  end)

  it("has the mode of any other new file", function()
    local folder = scratch.folder()
    save(folder:path("a.png"))
    assert.equal(
      lfs.attributes(folder:write("b", ""), "permissions"),
      lfs.attributes(folder:path("a.png"), "permissions")
    )
  end)

  it("is written through links, even to a file that is not there yet", function()
    if platform.LACKS_LINKS then pending(platform.LACKS_LINKS) end
    local folder = scratch.folder()
    shell(folder, "mkdir sub && ln -s sub/second.png first.png && ln -s ../real.png sub/second.png")
    save(folder:path("first.png"))
    assert.matches(PNG, folder:read("real.png"))
    assert.equal("link", lfs.symlinkattributes(folder:path("first.png"), "mode"))
  end)

  it("goes into a pipe, which stays a pipe", function()
    if platform.IS_WINDOWS then pending("a folder on Windows holds no pipes") end
    local folder = scratch.folder()
    shell(folder, "mkfifo pipe")
    local reader <close> = assert(io.popen("cat " .. scratch.quote(folder:path("pipe"))))
    save(folder:path("pipe"))
    assert.matches(PNG, reader:read("a"))
    assert.equal("named pipe", lfs.attributes(folder:path("pipe"), "mode"))
  end)

  it("is refused with the reason", function()
    local folder = scratch.folder()
    local reasons = { ["none/a.png"] = "No such file", ["folder.png"] = "directory" }
    assert(lfs.mkdir(folder:path("folder.png")))
    if not platform.LACKS_LINKS then
      reasons["loop.png"] = assert(lfs.link("loop.png", folder:path("loop.png"), true)) and "links"
    end
    for name, reason in pairs(reasons) do
      assert.error_matches(function()
        save(folder:path(name))
      end, "cannot write .*" .. reason)
    end
  end)
end)

describe("text", function()
  -- As the Unicode standard defines UTF-16.
  local function utf16(codes, unit)
    local bytes = unit:pack(0xfeff)
    for _, code in ipairs(codes) do
      local high, low = 0xd800 + ((code - 0x10000) >> 10), 0xdc00 + (code & 0x3ff)
      bytes = bytes .. (code < 0x10000 and unit:pack(code) or unit:pack(high) .. unit:pack(low))
    end
    return bytes
  end

  it("decodes to UTF-8 from each encoding, and encodes back to the same bytes", function()
    math.randomseed(math.tointeger(tonumber(os.getenv("MOTE_SEED"))) or 1)
    local ranges = { { 0, 0x7f }, { 0x80, 0xd7ff }, { 0xe000, 0xfefe }, { 0x10000, 0x10ffff } }
    for length = 0, 200 do
      local codes = {}
      for index = 1, length do
        codes[index] = math.random(table.unpack(ranges[math.random(length % #ranges + 1)]))
      end
      local text = utf8.char(table.unpack(codes))
      for _, bytes in ipairs { text, "\u{feff}" .. text, utf16(codes, "<I2"), utf16(codes, ">I2") } do
        local decoded, encoding = core.decode_text(bytes)
        assert.equal(text, decoded)
        assert.equal(bytes, (core.encode_text(decoded, encoding)))
      end
    end
  end)

  it("keeps bytes that are not UTF-8, as Lua does", function()
    assert.equal("caf\233", (core.decode_text("caf\233")))
    assert.equal("caf\233", (core.decode_text("\u{feff}caf\233")))
  end)

  it("loses only the broken character of damaged UTF-16", function()
    assert.equal("a", (core.decode_text("\255\254a\0\n")))
    assert.equal("a\u{fffd}b\u{fffd}c", (core.decode_text("\255\254a\0\0\216b\0\0\220c\0")))
  end)

  it("is not written as UTF-16 unless it is UTF-8", function()
    local _, encoding = core.decode_text("\255\254")
    assert.same({ nil, "it is not valid UTF-8 text" }, { core.encode_text("caf\233 noir", encoding) })
  end)
end)
