local Game = require("spec.support.game")
local mote = require("mote")

local EFFECT = mote.effect { params = { v = 1 }, emitters = { { rate = 10, lifetime = 9 } } }
local UP = { 0, 1, 0 }

local MOVES = { set_position = { UP }, teleport = { UP }, set_scale = { 2 }, set_rotation = { mote.rotation(UP, 1) } }
-- stylua: ignore
local CALLS = {
  node = { set_parent = {}, world_position = {}, destroy = {} },
  emitter = {
    attach = {}, set_force = { UP }, set_active = { true }, set_rate = { 1 }, emit = { 1 }, count = {}, particles = {},
  },
  instance = {
    emitter = { 1 }, attach = {}, bind = { "a" }, position = {}, time = {}, set_visible = { true }, set = { "v", 1 },
    get = { "v" }, pause = {}, resume = {}, set_time_scale = { 1 }, stop = {}, restart = {}, seek = { 1 },
    finished = {}, task = { print }, destroy = {},
  },
  world = {
    spawn = { EFFECT }, preload = { EFFECT }, play = { mote.scene {} }, find = { "a" }, instances = {}, node = {},
    update = { 0 }, advance = { 0 }, draw = { mote.camera {} }, capture = {}, set_force = { UP }, set_gravity = { UP },
    set_time_scale = { 1 }, set_quality = { 1 }, pause = {}, resume = {}, reload = {}, errors = {}, stats = {},
    sync = {}, destroy = {},
  },
}

local function assert_refuses(object, what, ...)
  for _, calls in ipairs { ... } do
    for name, arguments in pairs(calls) do
      local ok, message = pcall(object[name], object, table.unpack(arguments))
      assert.is_false(ok, name)
      assert.matches("destroyed_spec.lua:%d+: this " .. what .. " has been destroyed", message)
    end
  end
end

describe("what has been destroyed", function()
  local game, world, fx, node
  before_each(function()
    game = Game.new()
    world = game.world
    fx, node = world:spawn(EFFECT), world:node()
  end)

  it("refuses every call, and its successor is untouched", function()
    local emitter = fx:emitter(1)
    fx:destroy()
    node:destroy()
    local successor = world:spawn(EFFECT, { node = world:node() })
    assert_refuses(fx, "instance", CALLS.instance, MOVES)
    assert_refuses(emitter, "instance", CALLS.emitter)
    assert_refuses(node, "node", CALLS.node, MOVES)
    game:run(1)
    assert.equal(10, successor:emitter(1):count())
    assert.equal(mote.vec3(0), successor:position())
  end)

  it("refuses every call when it went with its world", function()
    local emitter = fx:emitter(1)
    world:destroy()
    assert_refuses(world, "world", CALLS.world)
    assert_refuses(fx, "world", CALLS.instance, MOVES)
    assert_refuses(emitter, "world", CALLS.emitter)
    assert_refuses(node, "world", CALLS.node, MOVES)
  end)

  it("cannot be an argument", function()
    node:destroy()
    assert_refuses(fx, "node", { attach = { node }, bind = { "a", node } })
    assert_refuses(world, "node", { node = { { parent = node } }, spawn = { EFFECT, { node = node } } })
    local target = mote.target { width = 4, height = 4 }
    target:destroy()
    assert_refuses(world, "target", { draw = { mote.camera {}, target } })
  end)
end)

describe("destroying", function()
  local PLACES = {
    on_start = "on_start = function(fx) ACT end",
    on_update = "on_update = function(fx) ACT end",
    on_finish = "on_finish = function(fx) ACT end",
    ["a task"] = "on_start = function(fx) fx:task(function() mote.wait(0.05); ACT; mote.wait() end) end",
  }
  local function effect(hook, act)
    return Game.effect("emitters = { { bursts = { { count = 1 } }, lifetime = 0.05 } }, " .. hook:gsub("ACT", act))
  end

  for place, hook in pairs(PLACES) do
    it("an instance from its own " .. place .. " leaves the others running", function()
      local game = Game.new()
      local other = game.world:spawn(EFFECT)
      game:spawn("fire.lua", effect(hook, "fx:destroy()"), { once = true })
      game:spawn("fire.lua", effect(hook, "fx:destroy()"))
      game:run(0.5)
      assert.same({ 1, 5, {} }, { #game.world:instances(), other:emitter(1):count(), game.announced })
    end)

    it("every instance from " .. place .. " silences those whose turn had not come", function()
      local game = Game.new()
      local text = effect(hook, "for _, each in ipairs(fx.world:instances()) do each:destroy() end")
      for _ = 1, 3 do
        game:spawn("fire.lua", text)
      end
      game:run(0.5)
      assert.same({ {}, {} }, { game.world:instances(), game.announced })
    end)

    it("the world from " .. place .. " ends the update quietly", function()
      local game = Game.new()
      local text = effect(hook, "if #fx.world:instances() == 2 then fx.world:destroy() end")
      game:spawn("fire.lua", text, { once = true })
      game:spawn("fire.lua", text, { once = true })
      if place ~= "on_start" then game.world:advance(0.5) end
      assert.same({}, game.announced)
      assert_refuses(game.world, "world", { stats = {} })
    end)
  end
end)
