// What render/measure.comp finds out about an instance's particles. Like particles.glsl, this is also C.
// Each word is the key of the greatest of some number, or 0 if no particle lives.
#define BOUNDS_LOW 0u    // three, for their positions negated
#define BOUNDS_HIGH 3u   // three, for their positions
#define BOUNDS_METRES 6u // these two are how far a particle's picture reaches from its position
#define BOUNDS_PIXELS 7u
#define BOUNDS_SPEED 8u
#define BOUNDS_KEYS 9u
