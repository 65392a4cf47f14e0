local Game = require("spec.support.game")
local mote = require("mote")

describe("a nested effect that is wrong", function()
  local game
  before_each(function()
    game = Game.new()
    game:write("part.lua", Game.effect("params = { heat = 1 }"))
  end)

  -- The spawn raises at the marked line of `blamed`, and leaves nothing playing.
  local function refused(text, words, blamed)
    local ok, failure = pcall(game.spawn, game, "owner.lua", text)
    blamed = blamed or "owner.lua"
    assert.is_false(ok)
    assert.matches(
      ("%s:%d: "):format(game.folder:path(blamed), Game.marked_line(game.folder:read(blamed))),
      failure,
      1,
      true
    )
    assert.matches(words, failure, 1, true)
    assert.equal(0, game.world:stats().instances)
  end

  for entry, words in pairs {
    ['effect = "owner.lua"'] = "an effect cannot contain itself: owner.lua contains owner.lua",
    ['effect = "./x/../owner.lua"'] = "cannot contain itself",
    ['effect = "gone.lua"'] = "gone.lua: cannot be read",
    ['effect = "bsae:fire"'] = 'there is no mount or mod called "bsae"',
    ["effect = 5"] = "effect must be a file's path, a mote.effect or a mote.variant, not 5",
    ['effect = "part.lua", delay = -1'] = "delay must be 0 or more",
    ['effect = "part.lua", dealy = 1'] = 'did you mean "delay"',
    ['effect = "part.lua", active = false'] = "it needs a name",
    ['effect = "part.lua", params = { haet = 1 }'] = 'has no param "haet" (did you mean "heat"?)',
    ['effect = "part.lua", params = { heat = "#ff0000" }'] = 'the param "heat" must be a number',
    ['effect = "part.lua", params = { heat = mote.param "power" }'] = "which `params` does not declare",
    ['effect = "part.lua", params = { heat = mote.range(1, 2) }'] = "not a mote.range",
  } do
    it("is refused for " .. entry, function()
      refused(Game.effect("effects = {\n{ " .. entry .. " }, -- here\n}"), words)
    end)
  end

  it("is refused if it contains its owner, through others", function()
    game:write("a.lua", Game.effect('effects = { { effect = mote.effect { effects = {\n{ effect = "b.lua" } } } } }'))
    game:write("b.lua", Game.effect('effects = {\n\n{ effect = "owner.lua" } -- here\n}'))
    refused(
      Game.effect('effects = { { effect = "a.lua" } }'),
      "b.lua contains owner.lua contains a.lua contains",
      "b.lua"
    )
    assert.same({}, game.world._assets)
  end)

  it("is refused if it is a scene, or shares a name", function()
    game:write("scene.lua", Game.scene(""))
    refused(Game.effect('effects = {\n{ effect = "scene.lua" } -- here\n}'), "is a scene")
    refused(
      Game.effect(
        'effects = { { effect = "part.lua", name = "a" },\n{ effect = "part.lua", name = "a", delay = 1 } -- here\n}'
      ),
      "another nested effect has this name"
    )
  end)

  it("gives an error in its own file at its own line", function()
    game:write("bad.lua", Game.emitter("\n\nrate = -1 -- here"))
    refused(Game.effect('effects = { { effect = "bad.lua" } }'), "rate must be", "bad.lua")
  end)

  local function nest(levels, width)
    local effect = mote.effect {}
    for _ = 1, levels do
      local entries = {}
      for index = 1, width do
        entries[index] = { effect = effect }
      end
      effect = mote.effect { effects = entries }
    end
    return effect
  end

  it("is refused past 8 levels, 64 entries or 1,024 in all", function()
    game.world:spawn(nest(8, 1))
    assert.equal(9, game.world:stats().instances)
    for words, shape in pairs {
      ["at most 8 deep"] = { 9, 1 },
      ["the most is 64"] = { 1, 65 },
      ["at most 1024 in all"] = { 7, 60 },
    } do
      assert.error_matches(function()
        game.world:spawn(nest(table.unpack(shape)))
      end, words, 1, true)
    end
  end)

  it("is an error if it spawns itself without end", function()
    game:spawn("self.lua", Game.effect('on_start = function(fx)\nfx:spawn("self.lua") -- here\nend'))
    game:assert_error("self.lua", "effects nest at most 8 deep: does an effect spawn itself?")
  end)

  it("is refused by fx:spawn past 4,096 at once, and for a wrong param", function()
    local fx, part = game.world:spawn(mote.effect {}), mote.effect {}
    assert.error_matches(function()
      fx:spawn(part, { params = { heat = 1 } })
    end, 'spawn: this effect has no param "heat"', 1, true)
    assert.error_matches(function()
      for _ = 1, 4097 do
        fx:spawn(part)
      end
    end, "at most 4096 at once", 1, true)
    assert.equal(4096, #fx:effects())
  end)
end)
