local Love = require("spec.support.love")
local mesa = require("spec.support.mesa")
local packages = require("spec.support.packages")

-- The game's own loop runs for a second, by when the spirit has passed one far tree and one near one. Scorches come
-- from events, so a game without mote has none, and they are left out of the pictures.
local ENDING = [[
local update, frame = love.update, 0
function love.update()
  frame = frame + 1
  update(1 / 20)
  if frame < 20 then return end
  scorches = {}
  shoot(NAME, love.draw)
  shoot(NAME .. "-effect", function() world:draw() end)
  shoot("front", draw_in_front)
  shoot("front-on-white", function() love.graphics.clear(1, 1, 1) draw_in_front() end)
  love.event.quit()
end
]]

local WITHOUT_MOTE = [[
local nothing = {}
package.loaded["mote.love"] = setmetatable(nothing, { __index = function() return function() return nothing end end })
]]

describe("the LÖVE example #installed", function()
  local love
  before_each(function()
    love = Love.open()
  end)
  after_each(function()
    love:close()
  end)

  for _, gamma in ipairs { false, true } do
    it("draws its effect between its sprites, with gammacorrect " .. tostring(gamma), function()
      local conf = ("local own = love.conf; function love.conf(t) own(t); t.gammacorrect = %s end\n"):format(gamma)
      for name, change in pairs { with = "", without = WITHOUT_MOTE } do
        love:copy_example(ENDING, conf .. change .. ("NAME = %q"):format(name))
        love:shell("timeout 120 love game")
      end
      local with, without = love:picture("with"), love:picture("without")
      local effect, black = love:picture("with-effect"), love:picture("without-effect")
      local front, front_on_white = love:picture("front"), love:picture("front-on-white")

      local shown, covered, untouched, wrong = 0, 0, 0, 0
      for y = 0, with.height - 1, 2 do
        for x = 0, with.width - 1, 2 do
          local light, change = Love.difference(effect, black, x, y), Love.difference(with, without, x, y)
          local showing_through = Love.difference(front, front_on_white, x, y)
          if showing_through == 0 then
            covered, wrong = covered + (light > 128 and 1 or 0), wrong + (change > 0 and 1 or 0)
          elseif light == 0 then
            untouched, wrong = untouched + 1, wrong + (change > 1 and 1 or 0)
          elseif light > 128 and showing_through == 255 then
            shown, wrong = shown + 1, wrong + (change < 32 and 1 or 0)
          end
        end
      end
      assert.equal(0, wrong)
      assert.is_true(shown > 300, shown .. " samples show the effect over the backdrop")
      assert.is_true(covered > 100, covered .. " samples have a tree over the effect")
      assert.is_true(untouched > 50000, untouched .. " samples are LÖVE's alone")
    end)
  end

  it("of the docs runs on OpenGL 3.3, from a .love file that carries the binding, with libmote beside it", function()
    local function example(heading, language)
      return packages.examples("docs/love.md", heading, language)
    end
    local next_file = example("LÖVE", "lua")
    love:write(
      next_file():gsub(
        "$",
        [[
      love.load()
      for _ = 1, 30 do love.update(1 / 30) end
      shoot("fire", love.draw)
    ]]
      ),
      "t.window.width, t.window.height = 800, 600"
    )
    love:shell(example("Shipping a game", "sh")() .. [[
      rm -r game prefix
    ]] .. mesa.exports(mesa["3.3"]) .. "timeout 120 love shipped/game.love")
    packages.assert_fire(love.folder:path("fire.png"))
  end)
end)
