local Game = require("spec.support.game")
local mote = require("mote")

-- Each call, and the words that must explain it.
local CALLS = {
  { "mote.world { sede = 1 }", 'unknown field "sede" (did you mean "seed"?)' },
  { "mote.world { max_dt = 0 }", "max_dt must be more than 0" },
  { "mote.target { width = 0, height = 4 }", "width must be at least 1" },
  { "mote.camera { fov = 60 }", "radians" },
  { "mote.camera { position = { 0, 0, 0 } }", "position and target must differ" },
  { "mote.camera { position = { 0, -2e9, 0 } }", "position[2] must be at least -1e+09" },
  { "world.update(1 / 60)", "call update with a colon" },
  { "world:update()", "dt must be a number, not nil" },
  { "world:update(-1)", "dt must be 0 or more" },
  { "world:update(0 / 0)", "not NaN" },
  { "world:advance(math.huge)", "must be at most" },
  { "world:spawn()", "needs a file's path or a mote.effect" },
  { "world:spawn { emitters = {} }", "needs a file's path or a mote.effect" },
  { "world:spawn 'nowhere.lua'", "nowhere.lua: cannot be read: No such file" },
  { "world:spawn '.'", "cannot be read" },
  { "world:spawn(effect, { postion = { 0, 0, 0 } })", 'did you mean "position"?' },
  { "world:spawn(effect, { params = { haet = 2 } })", 'did you mean "heat"?' },
  { "world:spawn(effect, { node = fx })", "must be a mote.node, not a mote.instance" },
  { "world:spawn(effect, { node = foreign })", "in another world" },
  { "world:spawn(effect, { seed = 1.5 })", "must be a whole number" },
  { "world:set_gravity(-9.8)", "must be a vector" },
  { "world:set_force { 0, 0 / 0, 0 }", "not NaN" },
  { "world:set_quality(2)", "at most 1" },
  { "world:draw()", "the camera must be a mote.camera" },
  { "world:capture { width = 1e6 }", "width must be at most" },
  { "world:capture { background = 'red' }", "must be a colour" },
  { "world:capture { width = 4, height = 4 }:pixel(4, 0)", "outside an image of 4x4" },
  { "world:capture { width = 4, height = 4 }:pixel('left', 0)", "x must be a number" },
  { "world:capture { width = 4, height = 4 }:save 'no/such/folder.png'", "cannot write" },
  { "fx:emitter 'smok'", 'no emitter "smok" (did you mean "smoke"?)' },
  { "fx:emitter(2)", "no emitter 2" },
  { "fx:emitter(1):set_rate(-1)", "0 or more" },
  { "fx:emitter(1):set_rate(1e14)", "GPU memory" },
  { "fx:emitter(1):emit(1e14)", "GPU memory" },
  { "fx:emitter(1):emit(0 / 0)", "not NaN" },
  { "fx:emitter(1):set_active(1)", "true or false" },
  { "fx:set('heat', '#ff0000')", "must be a number" },
  { "fx:set('tint', { 255, 0, 0 })", "channels run from 0 to 1" },
  { "fx:set_position { 1, 2, false }", "must be a number, not false" },
  { "fx:set_position { math.huge, 0, 0 }", "must be at most" },
  { "fx:set_rotation(1.5)", "must be a rotation" },
  { "fx:seek(-1)", "0 or more" },
  { "fx:task 'soon'", "must be a function" },
  { "parent:set_parent(parent)", "its own ancestor" },
  { "parent:set_parent(child)", "its own ancestor" },
}

describe("a wrong call raises at its line, and the world runs on:", function()
  local effect = mote.effect {
    params = { heat = 1, tint = "#ffffff" },
    emitters = { { name = "smoke", rate = 10, lifetime = 9 } },
  }

  for _, call in ipairs(CALLS) do
    it(call[1], function()
      local game = Game.new()
      local names = { mote = mote, math = math, effect = effect, world = game.world, parent = game.world:node() }
      names.child = game.world:node { parent = names.parent }
      names.fx = game.world:spawn(effect, { node = names.child })
      names.foreign = call[1]:find("foreign") and Game.new().world:node()

      local path = game:write("main.lua", "\n" .. call[1])
      local ok, message = pcall(assert(loadfile(path, "t", names)))
      assert.is_false(ok)
      assert.matches(call[2], message, 1, true)
      assert.equal(path .. ":2: ", message:sub(1, #path + 4))
      game.world:update(0.25)
      assert.same({ 1, 2 }, { #game.world:instances(), names.fx:emitter(1):count() })
    end)
  end
end)
