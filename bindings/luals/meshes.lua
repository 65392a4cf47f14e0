---@meta _
--- The constructors of meshes.

--- Each is a list of short lists. Indices count from 1.
---@class mote.MeshLists
---@field positions mote.VectorLike[]
---@field triangles integer[][] Three indices each, anticlockwise as seen from the front.
---@field uvs? mote.VectorLike[] For each position. A texture's top left is `{ 0, 0 }`.
---@field normals? mote.VectorLike[] For each position. Without them, each triangle is flat.
---@field joints? integer[][] For each position, up to four bones.
---@field weights? number[][] For each position, how much each of those bones moves it.

---@class mote.RoundMeshFields
---@field arc? number How much of a turn it covers, in radians, anticlockwise from +X.
---@field segments? integer In a whole turn, from 3 to 256.

---@class mote.RingMeshFields: mote.RoundMeshFields
---@field inner? number The hole's radius. Default: half of `outer`.
---@field outer? number Its radius. Default: `0.5`.

---@class mote.CylinderMeshFields: mote.RoundMeshFields
---@field top? number The radius of its top. Default: `0.5`.
---@field bottom? number The radius of its bottom. Default: `0.5`.
---@field height? number Default: `1`.

--- Call it to make a mesh from lists. The built-in meshes are one unit across by default.
---@class mote.Meshes
---@overload fun(lists: mote.MeshLists): mote.Mesh
---@field quad fun(fields?: table): mote.Mesh A square in the XY plane, which faces +Z.
---@field box fun(fields?: table): mote.Mesh A cube, with the whole texture on each face.
---@field sphere fun(fields?: mote.RoundMeshFields): mote.Mesh
---@field ring fun(fields?: mote.RingMeshFields): mote.Mesh A flat ring in the XY plane, which faces +Z.
---@field cylinder fun(fields?: mote.CylinderMeshFields): mote.Mesh An open tube along Y.
