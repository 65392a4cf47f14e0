// What render/measure.comp finds out about an instance's particles. Like particles.glsl, this is also C.
// Each word is the key of the greatest of some number, or 0 if no particle lives.
#define BOUNDS_LOW 0u               // three, for their positions negated
#define BOUNDS_HIGH 3u              // three, for their positions
#define BOUNDS_LEAST_VELOCITY 6u    // three, for their velocities negated
#define BOUNDS_GREATEST_VELOCITY 9u // three, for their velocities
#define BOUNDS_METRES 12u           // these two are how far a particle's picture reaches from its position
#define BOUNDS_PIXELS 13u
#define BOUNDS_KEYS 14u
#define BOUNDS_VECTORS 4u // that hold them

// A page job's detail says what its particles are drawn as. It is 0 for anything else.
#define MEASURES_MESHES 1u
#define MEASURES_DECALS 2u
