local environment = require("environment")
local host = require("host_gl")
local hosting = require("spec.support.hosting")
local lfs = require("lfs")
local mote = require("mote")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local LIMIT = 64 << 20
local HEADER = "=c8I4I4i8"

local function fnv1a(bytes)
  local hash = 0xcbf29ce484222325
  for index = 1, #bytes do
    hash = (hash ~ bytes:byte(index)) * 0x100000001b3
  end
  return hash
end

-- Draws a red square in a new world, and gives how many programs it made, and how many of those came from disk. With
-- a collider, it needs every one of them now.
local function play(init, options)
  local world = test_worlds.world(options)
  local emitter = {
    bursts = { { count = 1 } },
    size = 1,
    sprite = "square",
    color = { 1, 0, 0 },
    colliders = { mote.collider.plane { position = { 0, -9, 0 } } },
    init = init,
  }
  world:spawn(mote.effect { emitters = { emitter } })
  world:update(0.1)
  assert.same({ 255, 0, 0, 255 }, { world:capture({ width = 32, height = 32 }):pixel(16, 16) })
  local stats = world:stats()
  world:destroy()
  return stats.shader_compiles, stats.shader_cache_hits
end

local function double_mass(p)
  p.mass = 2 * p.mass
end

local function names_in(path)
  local names = {}
  for name in lfs.dir(path) do
    if name ~= "." and name ~= ".." then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

describe("the program cache on disk", function()
  local VARIABLES = { "MOTE_CACHE", "XDG_CACHE_HOME", "HOME", "MOTE_SHADER_DUMP" }
  local saved, folder, made = {}, nil, nil

  before_each(function()
    for _, name in ipairs(VARIABLES) do
      saved[name] = os.getenv(name)
    end
    folder = scratch.folder()
    environment.set("MOTE_CACHE", folder.root)
    made = play()
  end)

  after_each(function()
    for _, name in ipairs(VARIABLES) do
      environment.set(name, saved[name])
    end
  end)

  -- The driver itself is asked, so that a cache that writes nothing fails these specs.
  local has_binaries
  setup(function()
    hosting.open()
    has_binaries = host.binary_formats() > 0
    hosting.close_all()
  end)

  local function it_where_there_are_binaries(name, test)
    it(name, function()
      if not has_binaries then return pending("this driver has no binary format") end
      assert.equal(made, #names_in(folder.root))
      test()
    end)
  end

  it_where_there_are_binaries("gives a second world all its programs, which still count as made", function()
    assert.same({ made, made }, { play() })
    local compiles, hits = play(double_mass)
    assert.is_true(hits > 0 and hits < compiles)
  end)

  it_where_there_are_binaries("is under XDG_CACHE_HOME, or else the home folder", function()
    environment.set("MOTE_CACHE", nil)
    environment.set("HOME", folder:path("home"))
    environment.set("XDG_CACHE_HOME", folder:path("xdg"))
    play()
    assert.equal(made, #names_in(folder:path("xdg/mote/programs")))
    environment.set("XDG_CACHE_HOME", "")
    play()
    assert.equal(made, #names_in(folder:path("home/.cache/mote/programs")))
  end)

  it_where_there_are_binaries("is in a world's cache_folder, whatever MOTE_CACHE says", function()
    local options = { cache_folder = folder:path("données 日本/of a game") }
    assert.same({ made, 0 }, { play(nil, options) })
    assert.equal(made, #names_in(options.cache_folder))
    environment.set("MOTE_CACHE", "")
    assert.same({ made, made }, { play(nil, options) })
    assert.same({ made, 0 }, { play() })
  end)

  it_where_there_are_binaries("goes by the first world of a context to need each program", function()
    local first = test_worlds.world { cache_folder = folder:path("first") }
    first:preload(mote.effect { emitters = { { colliders = { mote.collider.plane {} } } } })
    local compiles = play(double_mass, { cache_folder = folder:path("second") })
    assert.equal(first:stats().shader_compiles, #names_in(folder:path("first")))
    assert.equal(compiles, #names_in(folder:path("second")))
  end)

  it_where_there_are_binaries("is in that folder for the compiler processes too #slow", function()
    folder:write(
      "load.lua",
      [[local mote = require "mote"
      local world = mote.world { cache_folder = "chosen é" }
      world:preload(mote.effect { emitters = { { colliders = { mote.collider.plane {} } } } })
      print(world:stats().shader_compiles, world:stats().shader_cache_hits)]]
    )
    local variables = { force_gl_renderer = "GPU", MESA_DEBUG = "silent", MOTE_CACHE = folder:path("other") }
    local first = program.run(folder, { "script", "load.lua" }, variables).out
    local count = #names_in(folder:path("chosen é"))
    assert.equal(("%d\t0\n"):format(count), first)
    assert.equal(("%d\t%d\n"):format(count, count), program.run(folder, { "script", "load.lua" }, variables).out)
    assert.is_nil(lfs.attributes(folder:path("other")))
  end)

  it("is done without where cache_folder is empty, or cannot be made", function()
    for _, path in ipairs { "", folder:write("file", ""), folder:path("file/below"), folder:path(("x"):rep(5000)) } do
      play(nil, { cache_folder = path })
      assert.same({ made, 0 }, { play(nil, { cache_folder = path }) })
    end
    assert.error_matches(function()
      mote.world { cache_folder = "a\0b" }
    end, "cache_folder must be")
  end)

  it("is turned off by an empty MOTE_CACHE", function()
    environment.set("MOTE_CACHE", "")
    environment.set("XDG_CACHE_HOME", folder:path("xdg"))
    play()
    assert.same({ made, 0 }, { play() })
    assert.is_nil(lfs.attributes(folder:path("xdg/mote")))
  end)

  it("is done without where its folder cannot be made", function()
    for _, path in ipairs { folder:write("file", ""), folder:path("file/below"), folder:path(("x"):rep(5000)) } do
      environment.set("MOTE_CACHE", path)
      play()
      assert.same({ made, 0 }, { play() })
    end
  end)

  it("does not keep a shader from MOTE_SHADER_DUMP", function()
    local dump = scratch.folder()
    environment.set("MOTE_SHADER_DUMP", dump.root)
    play()
    assert.is_true(#names_in(dump.root) >= made)
  end)

  -- With the hash that makes it pass for sound.
  local function with_value(entry, change)
    local magic, key_bytes, _, _, key_start = HEADER:unpack(entry)
    local value = change(entry:sub(key_start + key_bytes))
    return HEADER:pack(magic, key_bytes, #value, fnv1a(value))
      .. entry:sub(key_start, key_start + key_bytes - 1)
      .. value
  end

  for damage, apply in pairs {
    ["is empty"] = function()
      return ""
    end,
    ["is cut short"] = function(entry)
      return entry:sub(1, -2)
    end,
    ["has grown"] = function(entry)
      return entry .. "\0"
    end,
    ["has a wrong bit"] = function(entry)
      return entry:sub(1, -101) .. string.char(entry:byte(-100) ~ 1) .. entry:sub(-99)
    end,
    ["holds another program, as when hashes collide"] = function(_, neighbour)
      return neighbour
    end,
    ["is from another driver"] = function(entry)
      local at = HEADER:packsize() + 1
      return entry:sub(1, at - 1) .. "?" .. entry:sub(at + 1)
    end,
    ["has an unknown format"] = function(entry)
      return with_value(entry, function(value)
        return "\1\0\0\0" .. value:sub(5)
      end)
    end,
    ["the driver refuses"] = function(entry)
      return with_value(entry, function(value)
        return value:sub(1, 4) .. ("\1"):rep(#value - 4)
      end)
    end,
  } do
    it_where_there_are_binaries("replaces an entry that " .. damage, function()
      local names, entries = names_in(folder.root), {}
      for index, name in ipairs(names) do
        entries[index] = folder:read(name)
      end
      for index, name in ipairs(names) do
        folder:write(name, apply(entries[index], entries[index % #entries + 1]))
      end
      assert.same({ made, 0 }, { play() })
      assert.same({ made, made }, { play() })
    end)
  end

  it_where_there_are_binaries("deletes its least recently used files beyond its limit, and no others", function()
    local full = scratch.folder()
    local function put(name, time)
      local file = assert(io.open(full:path(name), "wb"))
      assert(file:seek("set", LIMIT // 4 - 1) and file:write("\0") and file:close())
      assert(lfs.touch(full:path(name), time, time))
      return name
    end
    local kept = { put("notes.txt", 1), put("0123456789abcdef.bin", 1), put("mine.mote-program", 1) }
    put(".mote-1234-5", 2)
    for age = 1, 6 do
      local name = put(("%016x.mote-program"):format(age), 1000 - age)
      if age <= 3 then kept[#kept + 1] = name end
    end
    for _, name in ipairs(names_in(folder.root)) do
      assert(lfs.touch(full:write(name, folder:read(name)), 3, 3))
      kept[#kept + 1] = name
    end

    environment.set("MOTE_CACHE", full.root)
    play()
    local compiles, hits = play(double_mass)
    for _, name in ipairs(kept) do
      assert.is_truthy(lfs.attributes(full:path(name)), name)
    end
    assert.equal(#kept + compiles - hits, #names_in(full.root))
  end)

  it_where_there_are_binaries("is filled by several processes at once", function()
    local shared = scratch.folder()
    folder:write(
      "load.lua",
      [[local mote = require "mote"
      local world = mote.world()
      world:preload(mote.effect { emitters = { { colliders = { mote.collider.plane {} } } } })
      print(world:stats().shader_compiles, world:stats().shader_cache_hits)]]
    )
    local words, variables, running = { "script", "load.lua" }, { MOTE_CACHE = shared.root }, {}
    for index = 1, 3 do
      running[index] = assert(io.popen(program.command(folder, words, variables) .. " >/dev/null"))
    end
    for _, process in ipairs(running) do
      assert(process:close())
    end
    local count = #names_in(shared.root)
    assert.equal(("%d\t%d\n"):format(count, count), program.run(folder, words, variables).out)
  end)
end)
