local assets = require("spec.support.assets")
local foreign = require("spec.support.foreign")
local lfs = require("lfs")
local mote = require("mote")
local platform = require("spec.support.platform")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local KEYS = { speed = 40, angle = 70, gravityx = 0, textureFileName = "sprite.png" }

describe("mote import", function()
  local folder
  before_each(function()
    folder = scratch.folder()
    folder:write("sprite.png", foreign.WHITE)
    lfs.mkdir(folder:path("out"))
  end)

  local function written()
    local names = {}
    for name in lfs.dir(folder:path("out")) do
      names[#names + 1] = name ~= "." and name ~= ".." and name or nil
    end
    table.sort(names)
    return names
  end

  local function run(name, bytes, ...)
    if bytes then folder:write(name, bytes) end
    return program.run(folder, { "import", name, "-o", "out/fx.lua", ... })
  end

  local function assert_refused(cause, name, bytes)
    local result = run(name, bytes)
    assert.same({ 1, "", {} }, { result.status, result.out, written() })
    assert.equal(name .. ":", result.err:sub(1, #name + 1))
    assert.matches(cause, result.err, 1, true)
  end

  local function wfx_with(changes)
    return foreign.multifile(test_worlds.with(foreign.wfx_files { {} }, changes))
  end

  it("writes the effect and its texture, and lists what it left out", function()
    local result = run("a.plist", foreign.plist(test_worlds.with(KEYS, { rotationIsDir = 1, unusedZero = 0 })))
    local loss = 'The key "rotationIsDir", which mote does not know.'
    assert.equal("wrote out/fx.png\nwrote out/fx.lua\nNot carried over:\n  " .. loss .. "\n", result.out)
    assert.same({ "fx.lua", "fx.png" }, written())
    assert.equal(foreign.WHITE, folder:read("out/fx.png"))
    assert.matches("-- * " .. loss, folder:read("out/fx.lua"), 1, true)
  end)

  it("replaces neither an effect nor a texture without --force", function()
    for _, name in ipairs { "fx.lua", "fx.png" } do
      folder:write("out/" .. name, "mine")
      local result = run("a.pex", foreign.pex(KEYS))
      assert.same({ 1, { name }, "mine" }, { result.status, written(), folder:read("out/" .. name) })
      assert.matches(name .. " is already there", result.err)
      assert.equal(0, run("a.pex", nil, "--force").status)
      assert.not_equal("mine", folder:read("out/" .. name))
      os.remove(folder:path("out/fx.lua"))
      os.remove(folder:path("out/fx.png"))
    end
  end)

  it("never replaces the texture that it reads, even with --force", function()
    local picture = foreign.tiff(2, 2, ("rgba"):rep(4), 2)
    folder:write("sprite.png", picture)
    folder:write("sprite.pex", foreign.pex(KEYS))
    assert.equal(0, program.run(folder, { "import", "sprite.pex", "--force" }).status)
    assert.equal(picture, folder:read("sprite.png"))
    assert.matches('texture = "sprite_2.png"', folder:read("sprite.lua"), 1, true)
    assert.equal(2, mote.image(folder:path("sprite_2.png")).width)
    folder:write("sprite.png", foreign.WHITE)
    assert.equal(0, program.run(folder, { "import", "sprite.pex", "--force" }).status)
    assert.matches('texture = "sprite.png"', folder:read("sprite.lua"), 1, true)
  end)

  it("passes over whatever is in the keys that its mode never reads, with a note", function()
    for mode, key in pairs { [0] = "maxRadius", [1] = "gravityy" } do
      for _, format in ipairs { "pex", "plist" } do
        local keys = test_worlds.with(KEYS, { emitterType = mode })
        local clean = run("a." .. format, foreign[format](test_worlds.with(keys, { [key] = 7 })), "--force")
        local effect = folder:read("out/fx.lua"):match("\nlocal mote.*")
        assert.not_matches(key, clean.out)
        keys[key], keys.sourcePositionx = "__unset__", "__unset__"
        local result = run("a." .. format, foreign[format](keys), "--force")
        assert.equal(0, result.status)
        assert.matches(key .. ', which is "__unset__": %a+ mode never reads it', result.out)
        assert.equal(effect, folder:read("out/fx.lua"):match("\nlocal mote.*"))
      end
    end
  end)

  it("makes the output's folders, and writes through a link", function()
    folder:write("a.pex", foreign.pex(KEYS))
    assert.equal("", program.run(folder, { "import", "a.pex", "-o", "game/effects/fx.lua" }).err)
    local effect = folder:read("game/effects/fx.lua")
    folder:write("game/effects/fx.lua", "old")
    if platform.LACKS_LINKS then pending(platform.LACKS_LINKS) end
    assert(lfs.link("../game/effects/fx.lua", folder:path("out/fx.lua"), true))
    assert.equal(0, run("a.pex", nil, "--force").status)
    assert.equal(effect, folder:read("game/effects/fx.lua"))
  end)

  it("leaves no texture or folder behind where the effect cannot be written", function()
    lfs.mkdir(folder:path("out/fx.lua"))
    local result = run("a.pex", foreign.pex(KEYS), "--force")
    assert.same({ 1, { "fx.lua" } }, { result.status, written() })
    result = program.run(folder, { "import", "a.pex", "-o", "out/new/" .. ("x"):rep(300) .. ".lua" })
    assert.same({ 1, { "fx.lua" } }, { result.status, written() })
    assert.equal(2, program.run(folder, { "import", "a.pex", "-o", "a.pex", "--force" }).status)
  end)

  it("gives the same for another case, a byte-order mark, CRLF, UTF-16 or a missing optional key", function()
    for _, format in ipairs { "pex", "plist" } do
      local function body(name, bytes)
        assert.equal("", run(name, bytes, "--force").err)
        return folder:read("out/fx.lua"):match("\n.*")
      end
      local clean = foreign[format](KEYS)
      local expected, rest = body("a." .. format, clean), clean:gsub("^<%?.-\n", ""):gsub("<!DOC.-\n", "")
      for _, variant in ipairs {
        rest:upper(),
        rest:lower(),
        "\239\187\191" .. clean,
        "\n " .. clean:gsub("\n", "\r\n"),
        "\255\254" .. rest:gsub(".", "%0\0"),
        foreign[format](test_worlds.with(KEYS, { gravityx = false, duration = false })),
      } do
        assert.equal(expected, body("a." .. format:upper(), variant))
      end
    end
    run("a.wfx", wfx_with {}, "--force")
    local expected, files = folder:read("out/fx.lua"), {}
    for name, file in pairs(foreign.wfx_files({ {} }, '\239\187\191{\r\n"Blend_Index": 0}\r\n')) do
      files[name:upper()] = file
    end
    assert.equal("", run("a.wfx", foreign.multifile(files), "--force").err)
    assert.equal(expected, folder:read("out/fx.lua"))
  end)

  it("reads UTF-8 and UTF-16 whatever encoding they declare, and Latin-1 that says so", function()
    local body = foreign.plist({ ["clé"] = 1 }):gsub("^<%?.-\n", "")
    local latin = body:gsub("é", "\233")
    local function declaring(name, text)
      return ('<?xml version="1.0" encoding="%s"?>\n%s'):format(name, text)
    end
    for _, bytes in ipairs {
      declaring("utf-16", body),
      declaring("GB2312", body),
      "\255\254" .. declaring("UTF-8", latin):gsub(".", "%0\0"),
      declaring("ISO-8859-1", latin),
    } do
      local result = run("a.plist", bytes, "--force")
      assert.equal("", result.err)
      assert.matches('The key "clé"', result.out, 1, true)
    end
  end)

  it("names the cause for a file that is missing, empty, cut short or wrongly named", function()
    assert_refused("No such file", "none.pex")
    assert_refused("it is empty", "a.pex", "")
    assert_refused("needs to end in .pex, .plist or .wfx", "a.xml", foreign.pex())
    assert_refused("it is named .plist, but it is a .pex", "a.plist", foreign.pex())
    assert_refused("it is named .pex, but it is a .wfx", "a.pex", wfx_with {})
    assert_refused("it is not a .wfx", "a.wfx", foreign.WHITE)
    assert_refused("binary .plist", "a.plist", "bplist00")
    assert_refused("no maxParticles", "a.plist", foreign.plist { maxParticles = false })
    for name, bytes in pairs { ["a.pex"] = foreign.pex(), ["a.plist"] = foreign.plist(), ["a.wfx"] = wfx_with {} } do
      for _, share in ipairs { 0.1, 0.5, 0.97 } do
        assert_refused("cut short", name, bytes:sub(1, math.floor(#bytes * share)))
      end
    end
  end)

  it("names the value or the part that is wrong", function()
    if platform.IS_WINDOWS then pending("its files are made with gzip and base64") end
    assert_refused("a.pex:3: angle needs a number", "a.pex", foreign.pex { angle = "1,5" })
    assert_refused('not "1e999"', "a.plist", foreign.plist { speed = "1e999" })
    assert_refused("emitterType", "a.plist", foreign.plist { emitterType = 2 })
    assert_refused("not base64", "a.plist", foreign.plist { textureImageData = "?" })
    local cut = foreign.base64(folder, foreign.gzip(folder, foreign.WHITE):sub(1, 30))
    assert_refused("the embedded texture is cut short", "a.plist", foreign.plist { textureImageData = cut })
    local short = foreign.embedded(folder, foreign.tiff(9, 9, "few", 2))
    assert_refused("TIFF that is corrupt", "a.plist", foreign.plist { textureImageData = short })
    local webp = foreign.embedded(folder, "RIFF\4\0\0\0WEBP")
    assert_refused("the embedded texture is a WebP image", "a.plist", foreign.plist { textureImageData = webp })
    assert_refused("data.txt is not a JSON object", "a.wfx", wfx_with { ["data.txt"] = "{" })
    assert_refused("size.pfm is cut short", "a.wfx", wfx_with { ["size.pfm"] = "pf4c\n1 1\n-1\n" })
    assert_refused("in its mass.pfm, particle 0 has", "a.wfx", foreign.wfx { { mass = { 0, 0 / 0, 0, 0 } } })
  end)

  it("states the limit that a file is over", function()
    if platform.IS_WINDOWS then pending("its files are made with gzip and base64") end
    local file = assert(io.open(folder:path("huge.wfx"), "wb"))
    file:seek("set", 64 << 20)
    file:write("x")
    file:close()
    assert_refused("larger than 64 MiB", "huge.wfx")
    assert_refused("larger than 8 MiB", "a.pex", foreign.pex() .. (" "):rep(8 << 20))
    assert_refused("more than 10000 XML elements", "a.pex", ("<a>"):rep(20000))
    assert_refused("the limit is 1048576", "a.wfx", wfx_with { ["props.pfm"] = "pf4c\n99999 99999\n-1\n" })
    for _, picture in ipairs { assets.png { width = 9000, height = 9000, type = "rgb" }, foreign.tiff(9000, 9000, "", 2) } do
      assert_refused("4096", "a.pex", foreign.pex { textureImageData = foreign.embedded(folder, picture) })
    end
    local bomb = foreign.gzip(folder, ("\0"):rep(1 << 20):rep(65))
    assert_refused(
      "unpacks to more than 64 MiB",
      "a.plist",
      foreign.plist { textureImageData = foreign.base64(folder, bomb) }
    )
    assert_refused("unpacks to more than 64 MiB", "a.wfx", wfx_with { ["size.pfm"] = { stored = bomb } })
  end)

  it("loads no XML entity or DTD", function()
    folder:write("speed.txt", "77")
    local text = foreign.plist { speed = "&speed;" }
    assert_refused(
      "entities",
      "a.plist",
      (text:gsub("<!DOCTYPE.->", '<!DOCTYPE plist [<!ENTITY speed SYSTEM "speed.txt">]>'))
    )
    folder:write("PropertyList-1.0.dtd", '<!ENTITY speed "77">')
    assert.equal(0, run("a.plist", text).status)
    assert.not_matches("77", folder:read("out/fx.lua"))
  end)

  it("lets no name in a file reach another folder, or become code", function()
    if platform.IS_WINDOWS then pending("its files are made with gzip and base64") end
    for _, name in ipairs { "../sprite.png", "..\\sprite.png", folder:path("sprite.png") } do
      local result = run("in/a.plist", foreign.plist { textureFileName = name }, "--force")
      assert.matches("is not beside the file", result.out)
      assert.same({ "fx.lua" }, written())
    end
    local code = "]]\"&#10;error('ran')&#13;error('ran')--[["
    local keys =
      { textureFileName = "../" .. code, textureImageData = foreign.base64(folder, foreign.WHITE), [code] = 1 }
    assert.equal(0, run("a\nerror('ran')\n.plist", foreign.plist(keys), "--force").status)
    assert.same({ "fx.lua", "fx.png" }, written())
    assert.equal("effect", test_worlds.world():preload(folder:path("out/fx.lua")))
    assert.equal(0, run("a.wfx", wfx_with { ["../escaped.png"] = "x" }, "--force").status)
    assert.same({ { "fx.lua", "fx.png" } }, { written(), (lfs.attributes(folder:path("escaped.png"))) })
  end)

  it("refuses or converts whatever damaged file it is given", function()
    if platform.IS_WINDOWS then pending("its files are made with gzip and base64") end
    local tiff = foreign.tiff(2, 2, ("rgba"):rep(4), 2)
    local busy = test_worlds.with(KEYS, { radialAcceleration = 9, startColorVarianceRed = 1, rotationEndVariance = 5 })
    local particles = {}
    for index = 1, 6 do
      particles[index] = { one_pos = { index, 0, 1 }, props = { -index, 9 * index, 0, 0 }, mass = { 0, 1, 1, index } }
    end
    local files = foreign.wfx_files(particles, '{"status": [1], "forces": [[0, 1, 2]], "blend_index": 2}')
    folder:write("seeds/deflated.wfx", foreign.multifile(files))
    for name, file in pairs(files) do
      files[name] = { stored = file.stored or file, flags = 0 }
    end
    folder:write("seeds/stored.wfx", foreign.multifile(files))
    folder:write("seeds/gravity.pex", foreign.pex(busy))
    folder:write(
      "seeds/radius.plist",
      foreign.plist { emitterType = 1, textureImageData = foreign.embedded(folder, tiff) }
    )
    folder:write("seeds/sprite.tiff", tiff)
    local words =
      { "script", lfs.currentdir() .. "/spec/support/programs/fuzz_import.lua", os.getenv("MOTE_SEED") or "1" }
    words[4] = tostring(300 * (tonumber(os.getenv("MOTE_FUZZ")) or 1))
    for _, name in ipairs { "deflated.wfx", "stored.wfx", "gravity.pex", "radius.plist", "sprite.tiff" } do
      local result = program.run(folder, test_worlds.with(words, { [5] = "seeds/" .. name }))
      assert.same({ 0, "" }, { result.status, result.err }, name)
      assert.matches("^[1-9]%d* converted, [1-9]%d* refused", result.out)
    end
  end)

  for name in
    ("fire.pex sun.pex jellyfish.pex Flower.plist SpookyPeas.plist Upsidedown.plist default.wfx snow2.wfx"):gmatch(
      "%S+"
    )
  do
    it("makes of " .. name .. " an effect that checks and renders #slow", function()
      local sample = assets.shared(name:match("%a+$") .. "/" .. name, pending)
      assert.not_matches("does not know", run(sample).out)
      assert.equal(0, program.run(folder, { "check", "out/fx.lua" }).status)
      assert.equal(0, program.run(folder, { "render", "out/fx.lua", "--size", "96x96", "--time", "3" }).status)
      local picture, lit = mote.image(folder:path("fx.png")), 0
      for at = 0, 96 * 96 - 1 do
        lit = lit + (math.max(table.unpack({ picture:pixel(at % 96, at // 96) }, 1, 3)) > 16 and 1 or 0)
      end
      assert.is_true(lit > 50 and lit < 96 * 96 * 0.9, lit)
    end)
  end
end)
