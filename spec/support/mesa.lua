-- The variables that hold Mesa to an older OpenGL, for a process that is yet to start. MOTE_SPEC_GL makes the specs' own
-- hosts ask for the same.
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")

local mesa = {}

local NO_COMPUTE = "-GL_ARB_compute_shader -GL_ARB_shader_storage_buffer_object"

-- Each has a cache of its own, since Mesa would accept a shader that once compiled without its limits.
local function cache_for(name)
  return (os.getenv("MESA_SHADER_CACHE_DIR") or program.PATH .. "-mesa-cache") .. "-" .. name:gsub(" ", "-")
end

local function desktop(name, version, language)
  return {
    MOTE_SPEC_GL = name,
    MESA_GL_VERSION_OVERRIDE = version,
    MESA_GLSL_VERSION_OVERRIDE = language,
    MESA_EXTENSION_OVERRIDE = NO_COMPUTE,
    MESA_SHADER_CACHE_DIR = cache_for(name),
  }
end

mesa["3.3"] = desktop("3.3", "3.3", "330")
mesa["4.1 forward"] = desktop("4.1 forward", "4.1FC", "410")

-- With no OpenGL 3.3, mote's own context is of OpenGL ES.
mesa["ES 3.0"] = {
  MOTE_SPEC_GL = "ES 3.0",
  MESA_GL_VERSION_OVERRIDE = "2.1",
  MESA_GLES_VERSION_OVERRIDE = "3.0",
  MESA_SHADER_CACHE_DIR = cache_for("ES 3.0"),
}

-- The same, as lines of a shell script.
function mesa.exports(variables)
  local lines = {}
  for name, value in pairs(variables) do
    lines[#lines + 1] = ("export %s=%s\n"):format(name, scratch.quote(value))
  end
  return table.concat(lines)
end

return mesa
