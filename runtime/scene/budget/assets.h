/* What a budget pays for its effects' textures, fields and meshes: each once, however many of them use it. An effect
 * that has a draft pays for that in place of its definition. */
#pragma once

#include "runtime/scene/effect.h"

/* Call when an effect of the budget has gained or lost any. The handle may be null or stale. */
void mote_budget_count_assets(MoteWorld *world, MoteHandle handle);

/* Fails, and leaves the effect's budget over budget, if that cannot pay for its draft so far and this many more bytes.
 */
MoteStatus mote_draft_afford(MoteWorld *world, const MoteEffect *effect, double bytes);

/* GL. As `mote_texture_acquire`, for the effect's draft. What its budget cannot pay for is not decoded. */
MoteStatus mote_draft_acquire_texture(MoteWorld *world, const MoteEffect *effect, MoteTextureKey key, const void *file,
                                      size_t bytes, MoteTexture **texture);
