-- MOTE_SEED picks the mutations, and MOTE_FUZZ multiplies their number.
local Game = require("spec.support.game")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local SEED, TIMES = tonumber(os.getenv("MOTE_SEED")) or 1, tonumber(os.getenv("MOTE_FUZZ")) or 1
local HEAD_BYTES = 28

local function fixture(version)
  local file <close> = assert(io.open(("spec/fixtures/snapshots/format-%d.snapshot"):format(version or 1), "rb"))
  return file:read("a")
end

-- As docs/snapshots.md has it.
local function sealed(body, version)
  local hash = 0xcbf29ce484222325
  for index = 1, #body do
    hash = (hash ~ body:byte(index)) * 0x100000001b3
  end
  return ("<c8 I4 i8 i8"):pack("\x89mote\r\n\x1a", version or 1, #body, hash) .. body
end

describe("a restore that fails", function()
  local game, emitter, before

  before_each(function()
    game = Game.new()
    emitter = game:spawn("kept.lua", Game.emitter("rate = 50, lifetime = 9, speed = 1")):emitter(1)
    game:run(0.2)
    before = emitter:particles()
  end)

  local function assert_refused(bytes, words)
    local held = game.world:stats().gpu_bytes
    local ok, message = pcall(game.world.restore, game.world, bytes)
    assert.is_false(ok)
    assert.matches(words, message, 1, true)
    assert.same(before, emitter:particles())
    assert.same({ held, {} }, { game.world:stats().gpu_bytes, game.world:errors() })
  end

  it("names what is wrong with the bytes, and leaves the world as it was", function()
    local whole = fixture()
    assert_refused(nil, "the snapshot must be a string")
    assert_refused("", "not a snapshot")
    assert_refused("saves/slot1.bin", "not a path")
    assert_refused(whole:gsub("\r\n", "\n"), 'with "rb" and "wb"')
    for _, length in ipairs { 3, 20, 28, 500, #whole - 1 } do
      assert_refused(whole:sub(1, length), "cut short")
    end
    assert_refused(whole .. "\n", "too long")
    assert_refused(whole:sub(1, 900) .. "?" .. whole:sub(902), "checksum")
    assert_refused(sealed(whole:sub(HEAD_BYTES + 1), 99), "has format 99")
    assert_refused(sealed(("l\1\0\0\0"):rep(100000)), "damaged")
    assert_refused(sealed("l\xff\xff\xff\xff"), "damaged")
    assert_refused(sealed("b" .. ("<i8"):pack(1 << 62)), "runs past its end")
  end)

  it("names an effect or a mesh that is missing or broken, and loads none of the others", function()
    local other = test_worlds.world()
    other:spawn(game.folder:path("kept.lua"))
    other:spawn(game:write("good.lua", Game.emitter("rate = 5")))
    other:spawn(game:write("bad.lua", Game.emitter("rate = 6")))
    other:prop { file = game:write("rock.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n") }
    local saved = other:save()
    game:write("bad.lua", Game.emitter("\nrat = 6"))
    game.world:preload(game:write("warm.lua", Game.effect("")))
    pcall(game.world.restore, game.world, saved)
    assert_refused(saved, 'bad.lua:2: emitter 1: unknown field "rat"')
    game:write("bad.lua", Game.scene(""))
    game.world:reload()
    assert_refused(saved, "is now a scene")
    os.remove(game.folder:path("rock.obj"))
    game.world:reload()
    assert_refused(saved, "rock.obj")
  end)

  it("comes of a save, for an effect that has no file", function()
    game.world:spawn(mote.effect {})
    assert.error_matches(function()
      game.world:save()
    end, "damage_spec.lua:%d+ has no file")
  end)

  -- The values of scripts come near the end.
  local function assert_survives(version, share)
    math.randomseed(SEED)
    local body, world, refused, accepted = fixture(version):sub(HEAD_BYTES + 1), game.world, 0, 0
    local WORDS = { "\0\0\0\0", "\xff\xff\xff\xff", "\xff\xff\xff\x7f", "\0\0\0\x80", "\x41\0\0\0", "\0\0\xf0\x7f" }
    for _ = 1, 150 * TIMES do
      local damaged = body
      for _ = 1, math.random(3) do
        local at = #body + 1 - math.random(math.floor(#body * share))
        local patch = math.random(2) == 1 and WORDS[math.random(#WORDS)] or string.char(math.random(0, 255))
        damaged = (damaged:sub(1, at - 1) .. patch .. damaged:sub(at + #patch)):sub(1, #body)
      end
      local survivor = world:node()
      local ok, message = pcall(world.restore, world, sealed(damaged, version))
      if ok then
        accepted = accepted + 1
        test_worlds.run(world, 0.05)
        world:capture { width = 8, height = 8 }
      else
        refused = refused + 1
        assert.matches("damage_spec.lua:%d+: ", message)
        assert.not_matches("attempt to", message)
        survivor:destroy()
      end
    end
    assert.is_true(refused > 10 and accepted > 10)
  end

  it(("or else runs on, for damage behind a right checksum, with seed %d"):format(SEED), function()
    assert_survives(1, 1)
  end)

  it(("or else runs on, for such damage to tasks and variables, with seed %d"):format(SEED), function()
    assert_survives(2, 0.25)
  end)
end)
