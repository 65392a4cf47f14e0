local Game = require("spec.support.game")
local canvas = require("spec.support.canvas")
local mote = require("mote")

-- Its task and its on_update each leave the version's name in `state`.
local function version(name, ending, more)
  return Game.effect(
    ([[
    on_start = function(fx)
      fx.state.starts = (fx.state.starts or 0) + 1
      fx.state.crew = fx.state.crew or {}
      fx.state.crew.ship = fx.world:node { name = "ship" }
      fx.state.child = fx.world:spawn(mote.effect {}, { name = "child" })
      fx:task(function() while true do mote.wait(); fx.state["task " .. NAME] = true end end)
      %s
    end,
    on_update = function(fx) fx.state["update " .. NAME] = true end, %s]]):format(ending or "", more or ""):gsub(
      "NAME",
      ("%q"):format(name)
    )
  )
end

describe("hooks in a reload", function()
  local game, fx, ship, child
  before_each(function()
    game = Game.new()
    fx = game:spawn("fire.lua", version("old"))
    ship, child = fx.state.crew.ship, fx.state.child
  end)

  local function what_runs()
    game:run(0.1)
    local ran = {}
    for _, name in ipairs { "task old", "task new", "update old", "update new" } do
      ran[#ran + 1], fx.state[name] = fx.state[name] and name or nil, nil
    end
    return ran
  end

  it("end what on_start made, and run it again with the same state", function()
    local state = fx.state
    game:edit("fire.lua", version("new"))
    assert.equal(state, fx.state)
    assert.equal(2, state.starts)
    assert.same({ "task new", "update new" }, what_runs())
    assert.is_false(pcall(ship.world_position, ship))
    assert.is_false(pcall(child.time, child))
    assert.equal(state.crew.ship, game.world:find("ship"))
    assert.equal(2, #game.world:instances())
  end)

  it("hide what the old on_start made from the new", function()
    game:edit(
      "fire.lua",
      version("new", 'fx.state.found = fx.world:find "child"; fx.state.all = #fx.world:instances()')
    )
    assert.equal(fx.state.child, fx.state.found)
    assert.equal(2, fx.state.all)
  end)

  it("leave alone what the game made", function()
    local own, ticks = game.world:node { parent = ship, position = { 1, 2, 3 } }, 0
    fx:task(function()
      require("mote").wait(0.05)
      ticks = 1
    end)
    game:edit("fire.lua", version("new"))
    game:run(0.1)
    assert.equal(1, ticks)
    assert.equal(2, own:world_position().y)
  end)

  it("run on_reload instead, if there is one, and all of that stays", function()
    game:edit("fire.lua", version("new", "", "on_reload = function(fx) fx.state.reloaded = true end"))
    assert.same({ 1, true }, { fx.state.starts, fx.state.reloaded })
    assert.same({ "task old", "update new" }, what_runs())
    assert.equal(ship, game.world:find("ship"))
    assert.equal(child, game.world:find("child"))
  end)

  it("end it all when the hooks are removed", function()
    game:edit("fire.lua", Game.effect(""))
    assert.same({}, what_runs())
    assert.is_nil(game.world:find("ship"))
  end)

  it("leave the old version running when the new on_start fails, until it is mended", function()
    game:save("fire.lua", version("new", 'error("oops") -- here'))
    game:assert_error("fire.lua", "oops")
    assert.same({ "task old", "update old" }, what_runs())
    assert.equal(1, fx.state.starts)
    assert.equal(ship, fx.state.crew.ship)
    assert.equal(child, game.world:find("child"))
    assert.equal(2, #game.world:instances())

    game:edit("fire.lua", version("new"))
    assert.same({ "task new", "update new" }, what_runs())
    assert.equal(2, #game.world:instances())
  end)

  it("leave the old version whole when on_reload fails, with all that it had ended or changed", function()
    local undone = [[fx.state.starts = 9; fx.state.child:destroy(); fx.state.crew.ship:destroy()
      fx.world:node { name = "extra" }]]
    game:save("fire.lua", version("new", "", "on_reload = function(fx) " .. undone .. '\nerror("oops") end -- here'))
    game:assert_error("fire.lua", "oops")
    assert.same({ "task old", "update old" }, what_runs())
    assert.same({ 1 }, { fx.state.starts, game.world:find("extra") })
    assert.is_true(game.world:find("child") == child and game.world:find("ship") == ship)

    game:edit("fire.lua", version("new", "", "on_reload = function(fx) " .. undone .. " end"))
    assert.is_nil(game.world:find("child") or game.world:find("ship"))
    assert.is_false(pcall(child.time, child))
    fx:destroy()
    assert.is_nil(game.world:find("extra"))
  end)

  for _, hook in ipairs { "on_start", "on_reload" } do
    it(("leave the emitters, params and particles of every instance when one's %s fails"):format(hook), function()
      local old = [[params = { k = 1 },
        emitters = { { name = "old", rate = 100, lifetime = 99, attributes = { heat = mote.range(1, 2) } } }]]
      local new = ([[params = { added = 2, k = 5 }, emitters = { { name = "new", lifetime = 99 }, { name = "old", lifetime = 99 } },
        %s = function(fx)
          fx:set("k", fx:get("added") + fx:get("k")); fx:emitter("new"):emit(fx:get("k")); fx:emitter("old"):set_rate(10)
          assert(fx.name ~= %%q, "oops") -- here
        end]]):format(hook)
      local first = game:spawn("dust.lua", Game.effect(old), { params = { k = 3 } })
      game.world:spawn(game.folder:path("dust.lua"), { name = "second" })
      game:run(1)
      local before = first:emitter(1):particles()
      assert.equal(0, game:save("dust.lua", Game.effect(new:format("second"))))
      game:assert_error("dust.lua", "oops")
      assert.same(before, first:emitter(1):particles())
      game:run(1)
      assert.same({ 1, 3, 200 }, { #first:emitters(), first:get("k"), first:emitter(1):count() })

      game:edit("dust.lua", Game.effect(new:format("none")))
      game:run(1)
      assert.same({ 5, 5, 210 }, { first:get("k"), first:emitter("new"):count(), first:emitter("old"):count() })
    end)
  end

  it("put back what a failed hook set on the world, on its instance and on other objects", function()
    local world = game.world
    local other = game:spawn(
      "other.lua",
      Game.effect("params = { k = 1 }, emitters = { { rate = 10, lifetime = 9 } }"),
      { name = "other" }
    )
    local own = world:node { name = "own", position = { 1, 0, 0 } }
    game:run(1)
    local hook = [[on_reload = function(fx)
      local world, other = fx.world, fx.world:find "other"
      fx:set_position { 5, 0, 0 }; fx:pause(); fx.mood = "bad"; world:find("own"):set_parent(world:node { position = { 0, 9, 0 } })
      other:set("k", 2); other:restart(); other:set_time_scale(3); world:set_time_scale(2); world:set_gravity { 0, -9, 0 }
      %s end]]
    game:save("fire.lua", version("new", "", hook:format("error('oops')")))
    game:run(1)
    assert.same({ 0, 1, 0 }, { fx:position().x, own:world_position().x, own:world_position().y, fx.mood })
    assert.near(2, fx:time(), 1e-9)
    local particles = other:emitter(1):particles()
    assert.same({ 1, 20, 0 }, { other:get("k"), #particles, particles[1].velocity.y })
    game:edit("fire.lua", version("new", "", hook:format("")))
    assert.same({ 2, 0, 5 }, { other:get("k"), other:emitter(1):count(), fx:position().x })
  end)

  for _, change in ipairs {
    "wall:destroy()",
    "wall:set_visible(false)",
    'wall:set_color "#00ff00"',
    "sun:destroy()",
    "sun:set_visible(false)",
    "sun:set { intensity = 0.1 }",
    "push:destroy()",
    "push:set { force = { 0, 5, 0 } }",
    "push:attach(fx.world:node { rotation = { 0, 0, 1, 0 } })",
  } do
    it("hold to " .. change .. " only if they succeed", function()
      local world = game.world
      world:prop { name = "wall", shape = "box", size = 20, color = "#ff0000" }
      world:light { name = "sun", kind = "directional", direction = { 0, 0, -1 }, intensity = 0.5 }
      world:add_force(mote.force.constant { force = { 2, 0, 0 } }, { name = "push" })
      local function is_as_before(picture)
        local probe = world:spawn(mote.effect { emitters = { { bursts = { { count = 1 } }, lifetime = 9 } } })
        game:run(1)
        local speed = probe:emitter(1):particles()[1].velocity.x
        probe:destroy()
        return math.abs(speed - 2) < 1e-3 and canvas.difference(picture, canvas.capture(world)) == 0
      end
      local hook = [[on_reload = function(fx)
        local wall, sun, push = fx.world:find "wall", fx.world:find "sun", fx.world:find "push"
        %s; %s end]]
      local picture = canvas.capture(world)
      game:save("fire.lua", version("new", "", hook:format(change, "error('oops') -- here\n")))
      game:assert_error("fire.lua", "oops")
      assert.is_true(is_as_before(picture))
      game:edit("fire.lua", version("new", "", hook:format(change, "")))
      assert.is_false(is_as_before(picture))
    end)
  end

  it("run on_start in spite of an on_reload, if it has never reached its end", function()
    local text = "on_start = function(fx) %s; fx.state.ready = true end, on_reload = function() end"
    local other = game:spawn("other.lua", Game.effect(text:format("error('oops')")))
    game:edit("other.lua", Game.effect(text:format("")))
    assert.is_true(other.state.ready)
  end)

  it("may destroy their instance", function()
    game:edit("fire.lua", version("new", "fx:destroy()"))
    assert.same({}, game.world:instances())
    assert.is_nil(game.world:find("ship"))
  end)

  it("may destroy the world", function()
    game.world:spawn(game.folder:path("fire.lua"))
    assert.equal(1, game:save("fire.lua", version("new", "fx.world:destroy()")))
    assert.same({}, game.announced)
  end)

  it("cannot start another reload", function()
    game:save("fire.lua", version("new", "fx.world:reload() -- here"))
    game:assert_error("fire.lua", "reload cannot be called while the world is reloading")
  end)
end)
