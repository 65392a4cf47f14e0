Appearance appearance_of(Particle p, Row row) { return read_appearance(p, row, emitter.appearance, life_of(p)); }
