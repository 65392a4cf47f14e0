/* Charges a budget for the textures, fields and meshes of its effects and objects. Each is charged once, however many
 * use it. An effect that has a draft is charged for the draft in place of its definition. */
#pragma once

#include "runtime/scene/effect.h"

/* Call when the budget or one of its effects has gained or lost an asset. The handle may be null or stale. */
void mote_budget_count_assets(MoteWorld *world, MoteHandle handle);

/* Fails, and marks the effect's budget as exceeded, if the draft so far and this many more bytes do not fit in it. */
MoteStatus mote_draft_afford(MoteWorld *world, const MoteEffect *effect, double bytes);

/* GL. The same as `mote_texture_acquire`, for the effect's draft. A texture that does not fit the budget is not
 * decoded. */
MoteStatus mote_draft_acquire_texture(MoteWorld *world, const MoteEffect *effect, MoteTextureKey key, const void *file,
                                      size_t bytes, MoteTexture **texture);
