// Gives one particle's bounds as four vec4s, of which passes/keep_greatest.vert keeps the greatest for each instance.
void raise_bounds(uint instance, vec3 low, vec3 high, vec3 least_velocity, vec3 greatest_velocity, vec2 reach) {
    open_second(instance);
    put(SECOND_AT, vec4(low, high.x));
    put(SECOND_AT + 1u, vec4(high.yz, least_velocity.xy));
    put(SECOND_AT + 2u, vec4(least_velocity.z, greatest_velocity));
    put(SECOND_AT + 3u, vec4(reach, 0.0, 0.0));
}
