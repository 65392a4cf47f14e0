local Game = require("spec.support.game")
local Modded = require("spec.support.modded")

describe("when its node is destroyed, an instance", function()
  local game, world, node
  before_each(function()
    game = Modded.new()
    world, node = game.world, game.world:node { name = "car", position = { 5, 0, 0 } }
  end)

  local function spawn(name, action, options)
    options = options or { node = node }
    options.name, options.on_node_end = name, action
    return world:spawn("base:fire", options)
  end

  it("stays, stops or is destroyed", function()
    local stays, stops = spawn("a"), spawn("b", "stop")
    spawn("c", "destroy")
    game:run(1)
    node:destroy()
    assert.is_nil(world:find("c"))
    game:run(1)
    assert.same({ 20, 10, 5 }, { stays:emitter(1):count(), stops:emitter(1):count(), stops:position().x })
  end)

  it("answers to the node that it is attached to now, and to no other", function()
    local wheel = world:node { parent = node }
    spawn("moved away", "destroy"):attach(nil)
    spawn("moved here", "destroy", {}):attach(node)
    spawn("on the wheel", "destroy", { node = wheel })
    node:destroy()
    assert.same({ world:find("moved away"), world:find("on the wheel") }, world:instances())
    wheel:destroy()
    assert.same({ world:find("moved away") }, world:instances())
  end)

  it("does so when it is nested, and when the node ends with the instance that made it", function()
    local maker = game:spawn("maker.lua", Game.effect('on_start = function(fx) fx.world:node { name = "made" } end'))
    local owner = spawn("owner")
    owner:spawn("base:fire", { node = world:find("made"), on_node_end = "destroy" })
    maker:destroy()
    assert.same({}, owner:effects())
  end)

  it("does so after a restore", function()
    spawn("a", "destroy")
    world:restore(world:save())
    world:find("car"):destroy()
    assert.same({}, world:instances())
  end)

  it("goes by where the game has put it, whatever a mod has done", function()
    spawn("a", "destroy")
    spawn("b", "destroy")
    game:on_load(
      "m",
      [[mod:patch("base:fire", function(def)
        function def.on_start(fx)
          if fx.name == "b" then return fx:set_position { 0, 1, 0 } end
          local own = fx.world:node()
          fx:attach(own)
          own:destroy()
        end
      end)]]
    )
    game:load_all()
    assert.same({ 2, 1 }, { #world:instances(), world:find("b"):position().y })
    node:destroy()
    assert.same({}, world:instances())
  end)

  it("is refused an unknown action", function()
    assert.error_matches(function()
      spawn("a", "stp")
    end, 'on_node_end must be one of .*did you mean "stop"')
  end)
end)
