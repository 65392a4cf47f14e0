---@type mote.Module
return { name = "point", help = "The emitter's own position.", fields = {}, glsl = "position = vec3(0.0);" }
