// Hands a particle's passage on to the next kernel of the step. The passages start out as zeroes.
void leave_passage_start(PageJob job, uint slot, Passage s) {
    s.is_marked = 0u;
    WRITE_SECOND(passages, passage_index(job, slot), s);
}

// Leaves all of it, for a particle that may fire.
void mark_passage(PageJob job, uint slot, Passage s) {
    s.is_marked = 1u;
    WRITE_SECOND(passages, passage_index(job, slot), s);
}
