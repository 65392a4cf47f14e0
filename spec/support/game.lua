-- A world with a folder of scripts, which a spec edits while they play.
local assert = require("luassert")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local Game = {}
Game.__index = Game

local PREAMBLE = 'local mote = require "mote"; '

-- `game.announced` lists what `on_error` has been given.
function Game.new(options)
  local announced = {}
  local function on_error(failure)
    announced[#announced + 1] = failure
  end
  local world = test_worlds.world(test_worlds.with({ on_error = on_error }, options))
  return setmetatable({ folder = scratch.folder(), world = world, announced = announced }, Game)
end

-- These give a file's text. They add no lines before `body`.
function Game.script(body)
  return PREAMBLE .. body .. "\n"
end

function Game.effect(body)
  return Game.script("return mote.effect { " .. body .. "\n}")
end

function Game.emitter(fields)
  return Game.effect("emitters = { { " .. fields .. "\n} }")
end

function Game.scene(body)
  return Game.script("return mote.scene { " .. body .. "\n}")
end

-- One particle that lasts, and fills the middle of the picture.
Game.SQUARE = 'bursts = { { count = 1 } }, lifetime = 100, size = 1, sprite = "square", '

function Game:write(name, text)
  return self.folder:write(name, text)
end

function Game:spawn(name, text, options)
  return self.world:spawn(self:write(name, text), options)
end

function Game:play(name, text, options)
  return self.world:play(self:write(name, text), options)
end

-- Saves a file, and gives what `reload` does.
function Game:save(name, text)
  self:write(name, text)
  return self.world:reload()
end

-- The same for a save that must load.
function Game:edit(name, text)
  local reloaded = self:save(name, text)
  assert.same({}, self.world:errors())
  assert.equal(1, reloaded)
end

function Game:run(seconds, hertz)
  test_worlds.run(self.world, seconds, hertz)
end

-- The colour in the middle of the picture, as { r, g, b }.
function Game:middle()
  local r, g, b = self.world:capture({ width = 32, height = 32 }):pixel(16, 16)
  return { r, g, b }
end

-- The bytes of a PNG of one colour.
function Game:png(r, g, b)
  local image = mote.image { width = 2, height = 2 }
  for index = 0, 3 do
    image:set_pixel(index % 2, index // 2, r, g, b)
  end
  image:save(self.folder:path("made.png"))
  return self.folder:read("made.png")
end

-- The number of the line that ends in the comment `-- here`.
function Game.marked_line(text)
  local before = assert(text:match("^(.-)%-%- here"), "no line is marked")
  return select(2, before:gsub("\n", "")) + 1
end

-- `errors()` holds one error, in this file, at its marked line, with these words.
function Game:assert_error(name, words)
  local errors = self.world:errors()
  assert.equal(1, #errors)
  assert.matches(words, errors[1].message, 1, true)
  assert.same({ self.folder:path(name), Game.marked_line(self.folder:read(name)) }, { errors[1].file, errors[1].line })
end

return Game
