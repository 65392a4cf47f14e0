// Writes the slot and the columns of a particle. What includes this has declared `slots` and `columns`.

// A thread says which slot it works on before it writes to it.
void open_slot(uint page, uint slot, uint stride) {}

void write_slot(uint page, uint slot, uvec4 place, uvec4 motion) {
    slots[position_index(page, slot)] = place;
    slots[motion_index(page, slot)] = motion;
}

// The same, where the id is as it was.
void rewrite_slot(uint page, uint slot, uvec4 place, uvec4 motion) {
#ifdef SOFTWARE
    // A software driver pays for each word, and a GPU can store all four as one.
    slots[position_index(page, slot)] = place;
    slots[motion_index(page, slot)].xyz = motion.xyz;
#else
    write_slot(page, slot, place, motion);
#endif
}

#define SET_COLUMN(column, word) COLUMN(column) = word
