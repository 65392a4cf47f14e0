--- The types of the fields that name a `mote.field`, a mesh or an image. Their files are read by the world that uses them.
local errors = require("runtime.base.errors")
local locate = require("runtime.syntax.locate")
local types = require("runtime.effect.schema.types")

local resources = {}

---@alias mote.ResourceForm "vectors"|"heights"|"pixels"|"surface"|"distances"

--- A checked value. It has a grid, or else a form, with a path or a mesh.
---@class mote.Resource
---@field kind "resource"
---@field grid? mote.Grid
---@field mesh? mote.Mesh
---@field path? string as it was written
---@field form? mote.ResourceForm what is made of the file
---@field written_at? mote.Place

--- What `mote.field` gives. The bindings add its methods.
---@class mote.Grid
---@field resolution integer[] its cells along x, y and z
---@field holds "numbers"|"vectors"
resources.Grid = {}

--- What `mote.mesh` gives. The bindings add its methods.
---@class mote.Mesh
resources.Mesh = {}

--- The functions that make the built-in meshes. One that is named and not called takes its defaults.
---@type table<function, true>
resources.mesh_constructors = {}

local PATH = types.path {}

--- A shape or a force is checked when it is made, and again by its effect, which may be in another file or another mod.
---@type table<table, { written: string, path: string, place: mote.Place? }>
local first_seen = setmetatable({}, { __mode = "k" })

---@param reader mote.TableCursor
local function check_file(form, value, reader)
  local seen = first_seen[reader.table]
  if not seen or seen.written ~= value then
    seen = { written = value, path = PATH:check(value, reader) }
    -- Searching the source is too slow for a call that a running game makes.
    seen.place = (reader.locator or next(locate.loading)) and reader:place() or errors.callers(1)[1]
    if reader.table then first_seen[reader.table] = seen end
  end
  return { kind = "resource", form = form, path = seen.path, written_at = seen.place }
end

--- What `mote.field` makes of a file.
---@param path string
---@return "vectors"|"heights"
function resources.form_of(path)
  return path:lower():find("%.fga$") and "vectors" or "heights"
end

---@param value any
---@return boolean
function resources.is_grid(value)
  return getmetatable(value) == resources.Grid
end

---@param value any
---@return boolean
function resources.is_mesh(value)
  return getmetatable(value) == resources.Mesh
end

---@param grid mote.Grid
---@return mote.Resource
function resources.of_grid(grid)
  return { kind = "resource", grid = grid }
end

local function grid_type(kind, form, wanted, fits)
  return types.type(kind, function(_, value, reader)
    if type(value) == "string" and resources.form_of(value) == form then return check_file(form, value, reader) end
    if not resources.is_grid(value) then reader:refuse(wanted, value) end
    if not fits(value) then
      local size = table.concat(value.resolution, "x")
      reader:fail("%s must be %s, not one of %s %s", reader.name, wanted, size, value.holds)
    end
    return resources.of_grid(value)
  end)
end

resources.vector_field = grid_type("field or path", "vectors", "an .fga or a mote.field of vectors", function(grid)
  return grid.holds == "vectors"
end)

resources.height_field = grid_type("field or path", "heights", "an image or a 2D mote.field of numbers", function(grid)
  return grid.holds == "numbers" and grid.resolution[3] == 1
end)

local function mesh_type(form)
  return types.type("mesh or path", function(_, value, reader)
    if resources.mesh_constructors[value] then value = value() end
    if type(value) == "string" then return check_file(form, value, reader) end
    if not resources.is_mesh(value) then reader:refuse("a file's path or a mote.mesh", value) end
    if form == "distances" and value.bone_count > 0 then
      reader:fail("a collider cannot follow a skinned mesh: attach spheres or capsules to nodes")
    end
    return { kind = "resource", form = form, mesh = value }
  end)
end

resources.distance_mesh = mesh_type("distances")
resources.surface_mesh = mesh_type("surface")

resources.pixels = types.type("path", function(_, value, reader)
  return check_file("pixels", value, reader)
end)

--- Moves a `mesh` into `file`, which is the field that all else reads.
---@param fields table checked
---@return string? wrong
function resources.settle_mesh(fields)
  if fields.mesh and fields.file then return "give `file` or `mesh`, not both" end
  fields.file, fields.mesh = fields.file or fields.mesh, nil
end

return resources
