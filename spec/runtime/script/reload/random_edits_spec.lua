local Game = require("spec.support.game")

local SEED = tonumber(os.getenv("MOTE_SEED")) or 1

-- stylua: ignore
local FORMS = {
  N = { "2", "mote.range(2, 3)", "mote.choice { 2, 3 }", 'mote.param "n"', 'mote.param("n", { at = "birth" })',
    'mote.range(2, mote.param "n")', 'mote.choice { mote.range(2, 3), mote.param("n", { from = 2, to = 3 }) }' },
  V = { "{ 1, 2 }", "mote.range({ 0, 0, 0 }, { 1, 1, 1 })", 'mote.param "v"', 'mote.param("v", { at = "birth" })',
    "{ N, 1, N }", "mote.choice { { 1, 0 }, { 0, 1 } }" },
  C = { '"#ff8000"', 'mote.range("#ff0000", "#0000ff")', 'mote.param("c", { at = "birth" })', 'mote.param "v"',
    'mote.param("n", { from = "#000000", to = "#ffffff" })' },
  K = { "mote.curve { N }", "mote.curve { N, N, smooth = true }", "mote.wave { offset = N }",
    'mote.curve { { 0, 1 }, { mote.range(0.2, 0.4), N } }' },
  S = { "mote.shape.box { size = V }", "mote.shape.sphere { radius = N }", "mote.shape.torus { radius = N }",
    "mote.shape.plane { size = V }", "mote.shape.line { to = V }", "mote.shape.cone { height = N }" },
}
-- stylua: ignore
local FIELDS = {
  "lifetime = N", "mass = N", "angle = N", "spin = N", "speed = N", "spread = N", "velocity = V", "direction = V",
  "shape = S", "offset = V", 'space = "local"', 'plane = "xy"', "capacity = 5000", "mass_over_life = K",
  'forces = { mote.force.gravity { V, space = "local" }, mote.force.drag { N }, mote.force.constant { V, node = "a" } }',
  "size = N", "aspect = N", "pivot = V", "min_pixels = N", "size_over_life = K", "color = C", "intensity = N",
  "color_over_life = mote.gradient { C, C }", 'blend = "add"', 'size_unit = "pixels"', 'sprite = "triangle"',
  'texture = "spark.png", atlas = { columns = 2 }, frame = mote.range(0, 2), flipbook = { fps = N, crossfade = true }',
}

local function fill(text)
  return (
    text:gsub("%f[%w]%u%f[%W]", function(letter)
      return fill(FORMS[letter][math.random(#FORMS[letter])])
    end)
  )
end

local function random_effect()
  local fields = { "rate = 200" }
  for _, field in ipairs(FIELDS) do
    if math.random() < 0.3 then fields[#fields + 1] = fill(field) end
  end
  local params = 'params = { n = 2, v = { 1, 0, 0 }, c = "#00ff00" }'
  return Game.effect(("%s, emitters = { { %s } }"):format(params, table.concat(fields, ",\n")))
end

describe("any run of good saves", function()
  it("loads, draws, and leaves the living where they are", function()
    math.randomseed(SEED)
    local game = Game.new()
    game:write("spark.png", game:png(255, 255, 255))
    local emitter = game:spawn("fire.lua", random_effect(), { position = { 1, 2, 3 } }):emitter(1)
    for _ = 1, 15 do
      game.world:update(0.1)
      local before, text = emitter:particles(), random_effect()
      game:save("fire.lua", text)
      assert.same({}, game.world:errors(), text)
      assert.is_true(#before >= 20)
      local after = emitter:particles()
      assert.equal(#before, #after, text)
      for index, old in ipairs(before) do
        local new = after[index]
        assert.equal(old.id, new.id, text)
        assert.near(old.lifetime, new.lifetime, 1e-5, text)
        for axis = 1, 3 do
          assert.near(old.position[axis], new.position[axis], 1e-4, text)
          assert.near(old.velocity[axis], new.velocity[axis], 1e-4, text)
        end
      end
      game:middle()
    end
  end)
end)
