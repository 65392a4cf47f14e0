// The data of an `emit`, for a stateless emitter. layout/emit_data.glsl says where it is.

// The first run that holds the data of the page that was last opened, if that has any.
const uint NO_GIVEN_RUN = ~0u;
uint given_run = NO_GIVEN_RUN;

vec4 given_vector(uint number) {
    if (given_run == NO_GIVEN_RUN) return vec4(NOT_GIVEN);
    return READ(runs, given_run + number / GIVEN_IN_RUN).frame.axes[number % GIVEN_IN_RUN];
}

// Gives the `given_looks` of a run's particles.
uvec4 open_given(uint run) {
    given_run = run > 0u && READ(runs, run - 1u).count == 0u ? run - READ(runs, run - 1u).id : NO_GIVEN_RUN;
    return packed_looks(given_vector(GIVEN_COLOR), given_vector(GIVEN_SIZE).x);
}
