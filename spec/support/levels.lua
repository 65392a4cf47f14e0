-- Effects with large textures, for the specs of what a world keeps loaded.
local Game = require("spec.support.game")
local mote = require("mote")

local levels = {}

local pictures = {}

-- Writes NAME.lua, which has NAME.png for its texture, and gives its path.
function levels.textured(game, name, side, fields)
  if not pictures[side] then
    mote.image({ width = side, height = side }):save(game.folder:path("made.png"))
    pictures[side] = game.folder:read("made.png")
  end
  game:write(name .. ".png", pictures[side])
  local emitter = ("emitters = { { %s texture = %q } }"):format(Game.SQUARE, name:match("[^/]*$") .. ".png")
  return game:write(name .. ".lua", Game.effect((fields or "") .. emitter))
end

-- Gives an effect an instance, and ends that before an update.
function levels.use(game, effect)
  game.world:spawn(effect):destroy()
  game.world:update(1 / 60)
end

-- The names of the files of the effects that are loaded, in the order of the alphabet.
function levels.loaded(game)
  local names = {}
  for index, effect in ipairs(game.world:profile({ gpu = false }).effects) do
    names[index] = effect.name:match("([^/]*)%.lua$") or "no file"
  end
  table.sort(names)
  return table.concat(names, " ")
end

-- In bytes, once all garbage has gone.
function levels.heap()
  collectgarbage()
  collectgarbage()
  return collectgarbage("count") * 1024
end

return levels
