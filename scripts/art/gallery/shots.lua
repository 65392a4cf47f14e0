--- A picture of each stock effect and scene. To add one to the gallery, add a row.
local stages = require "gallery.stages"

---@class art.Shot
---@field name string of its file in scripts/effects
---@field is_scene? boolean whether that is in scripts/scenes, and has a camera of its own
---@field params? table<string, number> for its first instance: so that any machine draws the same
---@field time number
---@field eye? number[]
---@field target? number[]
---@field background string
---@field ground? string the colour of a sunlit floor under it
---@field stage? fun(world: mote.World, fx: mote.Instance) sets it up, before `time` passes
---@field span? integer how many cells of the README's sheet it takes, across and down

--- Each goes in the sheet's first free cell.
---@type art.Shot[]
return {
  { name = "campfire", time = 3, eye = { 0, 0.95, 2 }, target = { 0, 0.5, 0 }, background = "#0b0a0e" },
  { name = "explosion", time = 0.52, eye = { 0, 2.4, 10 }, target = { 0, 2, 0 }, background = "#14161c" },
  {
    name = "galaxy",
    is_scene = true,
    params = { count = 10000000, glow = 0.02 },
    time = 1,
    background = "#020208",
    span = 2,
  },
  { name = "magic", time = 2, eye = { 0, 1.2, 3.1 }, target = { 0, 1.2, 0 }, background = "#090714" },
  { name = "fountain", time = 2, eye = { 0, 1.9, 5.4 }, target = { 0, 1.1, 0 }, background = "#12222e" },
  { name = "crawlers", is_scene = true, params = { count = 400000 }, time = 4, background = "#06040e" },
  { name = "tilemap", is_scene = true, params = { gold = 0.1, diamond = 0.07 }, time = 2, background = "#000000" },
  { name = "ship", is_scene = true, time = 4, background = "#04050c" },
  { name = "lorenz", is_scene = true, params = { rate = 60000, glow = 0.5 }, time = 1, background = "#080610" },
  { name = "sparks", time = 2, eye = { 0, 0.45, 2.2 }, target = { 0, -0.05, 0 }, background = "#0c0b0c" },
  { name = "rain", time = 2, eye = { 0, 1.5, 6 }, target = { 0, 0.9, 0 }, background = "#141b24" },
  {
    name = "smoke",
    time = 2,
    eye = { 0.6, 2, 7.2 },
    target = { 0.6, 2.5, 0 },
    background = "#34506c",
    ground = "#383c3c",
  },
  {
    name = "snow",
    time = 2,
    eye = { 0, 1.3, 5.5 },
    target = { 0, 2.2, 0 },
    background = "#1c2c54",
    stage = stages.clearing,
  },
  {
    name = "tornado",
    time = 2,
    eye = { 0, 3, 16.5 },
    target = { 0, 5.6, 0 },
    background = "#48565e",
    ground = "#30342a",
  },
  { name = "fireworks", time = 3.65, eye = { 3, 15, 47 }, target = { 4, 19, 0 }, background = "#050510", span = 2 },
  { name = "waterfall", is_scene = true, time = 2, background = "#101c1c" },
  { name = "blizzard", is_scene = true, time = 2, background = "#000000" },
  { name = "targets", is_scene = true, time = 3.02, background = "#080812" },
  { name = "slash", time = 0.28, eye = { 0, 1.4, 4.4 }, target = { 0, -0.2, 0 }, background = "#0a0c16" },
  { name = "lightning", time = 1.96, eye = { 0, 4.5, 15.5 }, target = { 0, 4.6, 0 }, background = "#0c0e1c" },
  { name = "portal", time = 2, eye = { 1.7, 1.7, 4.3 }, target = { 0, 1.3, 0 }, background = "#0c0a12" },
  {
    name = "debris",
    time = 0.6,
    eye = { 0, 2.2, 6.2 },
    target = { 0, 1.2, 0 },
    background = "#405064",
    ground = "#383838",
  },
  {
    name = "fireball",
    time = 0.74,
    eye = { 4.3, 1.8, 2.9 },
    target = { 1.9, 1.05, 0 },
    background = "#0c0a10",
    stage = stages.night,
  },
  {
    name = "iceball",
    time = 1.66,
    eye = { 5.2, 2, 4.2 },
    target = { 7.2, 0.6, 0 },
    background = "#080c18",
    stage = stages.night,
  },
  {
    name = "shield",
    params = { barrage = 2 },
    time = 1.64,
    eye = { -3.9, 1.3, 1.4 },
    target = { 0, 0, 0 },
    background = "#080a14",
  },
  { name = "beam", time = 0.67, eye = { 8, 1.4, 4.6 }, target = { 4, 0, 0 }, background = "#0a0814" },
  { name = "heal", time = 1.2, eye = { 0, 2.3, 4.5 }, target = { 0, 1.1, 0 }, background = "#060c0a" },
  {
    name = "shockwave",
    time = 0.27,
    eye = { 0, 4.2, 7.6 },
    target = { 0, -0.2, 0 },
    background = "#0a0c14",
    stage = stages.night,
  },
  { name = "coins", time = 1.2, eye = { 1.1, 1.05, 5 }, target = { 1.1, 1.05, 0 }, background = "#1c1838" },
  {
    name = "damage",
    time = 0.05,
    eye = { 0, 0.1, 4.6 },
    target = { 0, 0.1, 0 },
    background = "#202840",
    stage = stages.fight,
  },
  { name = "burning", is_scene = true, time = 1.3, background = "#000000", span = 2 },
  { name = "planets", is_scene = true, params = { count = 10000000 }, time = 0.1, background = "#000000", span = 2 },
  { name = "tracks", is_scene = true, params = { specks = 4000000 }, time = 12.35, background = "#000000", span = 2 },
}
