flat in vec4 shown;

out vec4 color;

void main() { color = shown; }
