--- mote for LÖVE 11: `local mote = require "mote.love"`. The folder `mote` may be anywhere in a game.
local here = ...
local context = require(here .. ".context") ---@module "mote.love.context"
local library = require(here .. ".library") ---@module "mote.love.library"
local world = require(here .. ".world") ---@module "mote.love.world"

local ffi = require("ffi")

return {
  newWorld = world.new,
  requestCompatibilityProfile = context.request_compatibility_profile,

  ---@return string
  getVersion = function()
    return ffi.string(library.C.mote_version())
  end,

  --- All of mote.h, for the `id` of a world or an instance: `mote.call("mote_sync", world.id)`.
  call = library.call,
}
