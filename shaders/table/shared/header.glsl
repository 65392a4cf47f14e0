// This folder has what a kernel includes for each part of the code that its emitter does not give.
void specialise_emitter() {}
