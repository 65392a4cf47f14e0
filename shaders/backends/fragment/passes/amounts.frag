// Gives the blender a point's amounts: see points.glsl.
flat in vec4 amounts;
layout(location = 0) out vec4 result;

void main() { result = amounts; }
