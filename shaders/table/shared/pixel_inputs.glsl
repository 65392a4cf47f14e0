// Only a program that has OWN_PIXEL uses this part, and its emitter gives it.
