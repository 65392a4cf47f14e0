out vec3 position;

void main() {
    position = 200.0 * (vec3(gl_VertexID / 2, 0, gl_VertexID % 2) - vec3(0.5, 0, 0.5));
    gl_Position = camera * vec4(position, 1);
}
