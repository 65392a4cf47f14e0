-- A small flame beside the menu's chosen row.
local mote = require "mote"
local overlay = require "../parts/overlay"

return mote.effect {
  priority = 2,
  emitters = {
    overlay {
      name = "flame",
      rate = 70,
      lifetime = mote.range(0.25, 0.6),
      area = { 5, 3, 0 },
      offset = { 0, 3, 0 },
      direction = { 0, -1, 0 },
      speed = mote.range(2, 18),
      spread = 0.7,
      fall = -70,
      drag = 1,
      size = mote.range(6, 11),
      color = mote.range("#c03008", "#c08828"),
    },
  },
}
