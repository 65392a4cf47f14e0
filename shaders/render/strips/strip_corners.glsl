// Sets the varyings for a point of a trail or a ribbon.
void describe_strip(StripVertex vertex) {
    place = vec3(vertex.uv, dot(vertex.position, view.forward));
    material_color = vertex.color;
    material_frames = vertex.frames;
    size_and_fades = vec4(0.0, 0.0, vertex.fades);
    material_style = vertex.style;
#ifdef MATERIALS
    material_address = vertex.material_address;
    material_shares = vertex.fades;
#endif
#ifdef HAS_SURFACE
    surface_position = vertex.position;
    surface_normal = vertex.normal;
    along_and_wrap = vec4(vec3(0.0), vertex.light_wrap);
#endif
}
