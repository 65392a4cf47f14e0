// What a step leaves for world_physics.comp, by slot.
layout(std430, binding = BINDING_JOBS) restrict buffer SplitMotions { SplitMotion split_motions[]; };
