// The camera and surface of the draw in progress.
layout(std140, binding = UNIFORM_VIEW) uniform ViewBlock { View view; };
