// Hands a particle's passage on to the next kernel of the step.

// The start of the buffer that sums.glsl describes.
STORAGE(BINDING_SUMS, READS_AND_WRITES, uint, marks);

void leave_passage_start(PageJob job, uint slot, Passage s) {
    uint at = passage_index(job, slot);
    passages[at].position = s.position;
    passages[at].velocity = s.velocity;
    passages[at].dt = s.dt;
    passages[at].moments = s.moments;
}

// Leaves all of it, for a particle that may fire.
void mark_passage(PageJob job, uint slot, Passage s) {
    passages[passage_index(job, slot)] = s;
    atomicOr(marks[2u * job.position + slot / 32u], 1u << slot % 32u);
}
