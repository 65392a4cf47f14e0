local Game = require("spec.support.game")

describe("a bad family", function()
  local game

  before_each(function()
    game = Game.new()
  end)

  -- Each is the fields of an emitter whose neighbours are "smoke" and a stateless "stars", and the refusal's words.
  for _, case in ipairs {
    { 'on_death = {\ncount = 2,\nemit = "smok", -- here\n}', 'no emitter named "smok" (did you mean "smoke"?)' },
    { 'on_birth = {\n{ emit = "smoke" },\n{ emit = "fog" }, -- here\n}', 'no emitter named "fog"' },
    { 'while_alive = { emit = "stars", rate = 1 } -- here', "is stateless, so it cannot have parents" },
    { 'stateless = true,\non_death = { emit = "smoke" } -- here', "stateless emitter cannot have `on_death`" },
    { "on_collide = { chance = 0.5 } -- here", "does nothing" },
    { 'on_collide = { event = "hit",\ncount = 2 } -- here', "needs `emit`" },
    { 'while_alive = { emit = "smoke" } -- here', "give it `rate` or `rate_per_meter`" },
    { 'on_death = { emit = "smoke", count = 1e6 } -- here', "at most 65536" },
    { 'on_death = { emit = "smoke", chance = 50 } -- here', "at most 1" },
    { 'on_death = { emit = "smoke", inherit = { colour = true } } -- here', 'did you mean "color"' },
    { 'on_death = "smoke" -- here', "a table of named fields" },
    { 'update = function(p)\np:emit("fog") -- here\nend', 'no emitter named "fog"' },
    { "update = function(p)\np:emit(p.id) -- here\nend", "p:emit needs a name" },
    { 'update = function(p)\np:send("hit", p.position) -- here\nend', "a number is needed" },
    { 'look = function(p)\np:send("seen") -- here\nend', "call it in `update`" },
    { 'stateless = true, init = function(p)\np:emit("smoke") -- here\nend', "remove `stateless`" },
    { "init = function(p, env)\np.size = env.parent.size -- here\nend", "it has no env.parent" },
    { "update = function(p, _, env)\np.size = env.parent.size -- here\nend", "known only at birth" },
    { "init = function(p, env)\np.size = env.parent.heat -- here\nend", "no parent has an attribute of that name" },
    { "update = function(p)\np.collided = true -- here\nend", "cannot write to p.collided" },
  } do
    it("is refused at its line, and the last good one runs on: " .. case[2], function()
      local function source(fields)
        return Game.effect(
          ('emitters = { { name = "smoke" }, { name = "stars", stateless = true },\n{ rate = 10, %s\n} }'):format(
            fields
          )
        )
      end
      local fx = game:spawn("family.lua", source(""))
      game:save("family.lua", source(case[1]))
      game:assert_error("family.lua", case[2])
      game:run(0.55)
      assert.equal(5, fx:emitter(3):count())
    end)
  end

  it("is refused where one emitter feeds over 8 others", function()
    local text = Game.script([[
      local emitters, actions = {}, {}
      for index = 1, 8 do emitters[index], actions[index] = { name = "e" .. index }, { emit = "e" .. index } end
      emitters[9] = { name = "all", on_birth = actions, on_death = { emit = "all" } }
      return mote.effect { emitters = emitters }]])
    assert.error_matches(function()
      game:spawn("wide.lua", text)
    end, "at most 8 others")
  end)
end)
