---@meta
--- The methods that grade a target and assemble images, for the type checker. This file is never run.

---@class mote.core.Target
---@field image fun(self, grade: mote.Grade, blend_space: string): mote.core.Image

---@class mote.core.Image
---@field paste fun(self, source: mote.core.Image, x: integer, y: integer)
