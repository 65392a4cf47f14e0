local assets = require("spec.support.assets")
local mote = require("mote")
local scratch = require("spec.support.scratch")

describe("a file in another format", function()
  for _, case in ipairs {
    { "a binary glTF model (.glb)", "glTF" .. ("<I4I4"):pack(2, 12) },
    { "a glTF model", '{\n  "asset": { "version": "2.0" }\n}\n' },
    { "an FBX model", "Kaydara FBX Binary  \0\26\0" },
    { "an FBX model", "; FBX 7.4.0 project file\n" },
    { "a PLY model", "ply\r\nformat ascii 1.0\r\n" },
    { "an STL model", "solid cube\n facet normal 0 0 1\n" },
    { "an STL model", ("<c80I4c100"):pack("Exported", 2, "") },
    { "a COLLADA model", '\239\187\191<?xml version="1.0"?>\n<COLLADA>' },
    { "a PNG image", assets.png { type = "grey", width = 1, { 0 } } },
  } do
    it(("is refused as a mesh, by the name of %s"):format(case[1]), function()
      for _, form in ipairs { "surface", "distances" } do
        assert.equal(
          ("this is %s, but a mesh must be an .obj"):format(case[1]),
          (select(2, assets.read(form, case[2])))
        )
      end
    end)
  end

  it("is refused as a field, by its format's name, whatever it is called", function()
    local folder = scratch.folder()
    for name, bytes in pairs {
      ["a Unity vector field (.vf)"] = "VF_V" .. ("<I2I2I2fff"):pack(1, 1, 1, 1, 0, 0),
      ["an OpenVDB volume"] = " BDV\0\0\0\0",
      ["an OpenEXR image"] = "v/1\1\2\0\0\0",
    } do
      for _, file in ipairs { "wind.vf", "wind.fga" } do
        local _, failure = pcall(mote.field, folder:write(file, bytes))
        assert.matches(("%s: this is %s, but a field"):format(file, name), failure, 1, true)
        assert.matches("must be an .fga", failure, 1, true)
      end
    end
  end)
end)
