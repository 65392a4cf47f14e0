local Game = require("spec.support.game")
local schema = require("runtime.effect.schema.emitter")

local SEED = tonumber(os.getenv("MOTE_SEED")) or 1
local PLAYED_FOR_EACH = 2

-- stylua: ignore
local ATOMS = {
  "0", "1", "2", "0.5", "-1", "1e-40", "1e9", "1e300", "math.huge", "-math.huge", "0 / 0", "math.maxinteger",
  "math.mininteger", "true", "false", "nil", '""', '"%s"', '"#ff8000"', '"outward"', '"local"', '"xy"', '"add"',
  '"pixels"', '"spark.png"', '"\\0"', '"}; void main() {"', "{}", "print", "io.stdout", "coroutine.running()", "cycle",
  "mote", "mote.shape", "mote.shape.box", "mote.vec2(1, 2)", "mote.vec3(1, 2, 3)", "mote.vec4(1)", "mote.color(1, 0, 0)",
  'mote.param "number"', 'mote.param "vector"', 'mote.param "color"', 'mote.param("number", { at = "birth" })',
  "mote.effect {}", "setmetatable({}, { __metatable = true })",
}
-- Each `?` is filled with more junk.
-- stylua: ignore
local FORMS = {
  "{ ? }", "{ ?, ? }", "{ ?, ?, ? }", "{ ?, ?, ?, ? }", "{ x = ?, y = ? }", "{ r = ?, g = ?, b = ? }", "{ [2] = ? }",
  "mote.range(?, ?)", "mote.choice { ?, ? }", "mote.choice(?)", 'mote.param("number", { from = ?, to = ? })',
  "mote.param(?, ?)", "mote.curve { ?, ? }", "mote.curve { { ?, ? }, { ?, ? } }", "mote.curve(?)",
  "mote.gradient { ?, ? }", "mote.wave { frequency = ? }", "mote.shape.sphere { radius = ? }", "mote.shape.box(?)",
  "mote.shape.ring { inner = ?, outer = ? }", "{ mote.force.gravity(?) }", "{ mote.force.drag(?) }",
  "{ mote.force.constant { ?, ?, node = ? } }", "{ { count = ?, every = ? } }", "{ columns = ?, rows = ? }",
  "{ fps = ?, first = ? }", "mote.vec3(?, ?)", "mote.color(?)",
}

local function junk(depth)
  if depth == 0 or math.random() < 0.4 then return ATOMS[math.random(#ATOMS)] end
  return (FORMS[math.random(#FORMS)]:gsub("%?", function()
    return junk(depth - 1)
  end))
end

local TEMPLATE = Game.script([[
  local cycle = {}; cycle[1], cycle[2], cycle[3] = cycle, cycle, cycle
  return mote.effect { params = { number = 1, vector = { 1, 0, 0 }, color = "#ff0000" }, emitters = { {
    rate = 30, texture = "spark.png", atlas = { columns = 2 },
    %s = %s,
  } } }]])

describe("junk in an emitter's", function()
  for number, name in ipairs(schema.EMITTER.names) do
    it(name .. " gives an error at its line, or an effect that plays", function()
      math.randomseed(SEED, number)
      local game, played = Game.new { max_particles = 1000 }, 0
      game:write("spark.png", game:png(255, 255, 255))
      game:spawn("fire.lua", Game.effect(""))
      for _ = 1, 40 do
        local value = junk(2)
        local text = TEMPLATE:format(name, value)
        -- Compiling is slow, so most that pass are only checked.
        local is_tried = played < PLAYED_FOR_EACH or not pcall(assert(load(text)))
        if is_tried then game:save("fire.lua", text) end
        local failure = is_tried and game.world:errors()[1]
        if failure then
          local report = ("%s = %s: %s"):format(name, value, failure)
          assert.equal(game.folder:path("fire.lua"), failure.file, report)
          assert.is_true(failure.line == 4 or failure.line == 3 and failure.message:find("atlas") ~= nil, report)
          for _, internal in ipairs { "%[mote%]", "attempt to", "bad argument", "shader" } do
            assert.not_matches(internal, failure.message, nil, nil, report)
          end
        elseif is_tried then
          played = played + 1
          game.world:update(0.1)
          game:middle()
        end
      end
    end)
  end
end)
