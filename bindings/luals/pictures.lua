---@meta _
--- The options of cameras, targets and images.

---@class mote.CameraOptions
---@field position? mote.VectorLike Default: `{ 0, 0, 5 }`.
---@field target? mote.VectorLike Default: `{ 0, 0, 0 }`.
---@field up? mote.VectorLike Default: `{ 0, 1, 0 }`.
---@field fov? number Vertical, in radians. Default: 45°.
---@field height? number In metres. It makes the camera orthographic.
---@field width? number Of an orthographic view. Without it, the picture's shape decides.
---@field near? number
---@field far? number Default: `10000`.
---@field y_down? boolean The top of a sprite is towards the view's -Y.

---@class mote.MatrixOptions
---@field view? number[] From the world to the eye: 16 numbers, column by column.
---@field projection number[] Column by column.
---@field reversed_z? boolean The near plane has a depth of 1, and the far plane 0.
---@field zero_to_one? boolean Clip z runs from 0 to w, and not from -w.
---@field y_down? boolean The top of a sprite is towards the view's -Y.

---@alias mote.AnyCamera mote.Camera|mote.MatrixCamera

---@class mote.Cameras
---@field pixels fun(width: number, height: number): mote.Camera # For 2D: a unit is a pixel, from the top left, with Y down.
---@field matrices fun(fields: mote.MatrixOptions): mote.MatrixCamera # A host's own matrices.
---@overload fun(fields?: mote.CameraOptions): mote.Camera

---@class mote.Grade
---@field bloom? number|boolean From 0 to 1: how much the light above white glows.
---@field exposure? number Multiplies all light.
---@field tone_map? boolean|"bleach"|"filmic"|"reinhard"|"none"

---@class mote.ImageOptions: mote.Grade
---@field blend_space? "linear"|"srgb" Where its transparent pixels will be mixed with what is behind them.

---@class mote.CaptureOptions: mote.ImageOptions
---@field width? integer Default: `640`.
---@field height? integer Default: `360`.
---@field camera? mote.AnyCamera
---@field background? mote.ColorLike Default: opaque black.
---@field resolution? number Of translucent particles: 1, 0.5 or 0.25. Default: `1`.
---@field groups? string[] Only these are drawn. Default: all.
---@field layers? mote.LayerRange Only the emitters whose `layer` is in this range are drawn.

---@class mote.ImageSize
---@field width integer
---@field height integer

---@class mote.TargetOptions: mote.ImageSize
---@field format? "rgba32f"|"rgba16f"|"rgba8" The last blends sRGB values, as most 2D engines do. Default: `"rgba32f"`.

--- Its fields may be changed at any time.
---@class mote.Framebuffer
---@field id? integer Its name in OpenGL, and 0 for the window's. With none, the one that is bound at the draw.
---@field viewport? integer[] x, y, width and height, from the bottom left.
---@field depth_texture? integer The 2D texture that is its depth attachment.
---@field encoding? "auto"|"linear"|"srgb" The values that are written and blended.
