--- Paints the stock textures: mote script scripts/art/textures.lua [FOLDER [NAME...]]
--- A relative FOLDER starts from this script's own.
local atlas = require "atlas"

local ALL = [[
  band bark burst coin cracks cross digits fireball flame flare glow haze nebula noise plate ring ripples scorch ship
  sigil slash smoke snow splash spray streak swirl tiles wisp
]]

local folder = ... or "../effects/textures"
local names = select("#", ...) > 1 and table.concat({ ... }, " ", 2) or ALL

for name in names:gmatch("%S+") do
  atlas(require("painters." .. name)):save(("%s/%s.png"):format(folder, name))
end
