// Stages the sprites that show.
#include "render/sprites/sprite.glsl"
#include "storage/page_jobs.glsl"
#include "render/list/staging.glsl"
#include "render/sprites/staged_sprite.glsl"

void main() {
    PageJob job;
    if (!find_job(job)) return;
    Source source = open_page(job.page);
    Row row = open_row(job.row);
    Placement placement = place_page(source.page, row);
    uint slot = FIRST_SLOT;
    if (slot >= source.page.filled) return;
    BEGIN_SLOTS {
        Particle p;
        Sprite s;
        Look look;
        uint address;
        if (!load_sprite(source, slot, row, placement, p, s, look) ||
            !claim(job, slot, SPRITE_VECTORS + material_vectors(row), address))
            SKIP_SLOT;
        s.material.style |= texture_slot_bits(job);
        stage_sprite(address, s);
        stage_material(address + SPRITE_VECTORS, job.position, p, row, placement, look);
        bool splats = (job.position & STAGE_SPLATS) != 0u && span_of(s) <= view.splat_limit;
        uint kind = !splats ? MARK_DRAWN : span_of(s) > NARROW_PIXELS ? MARK_WIDE : MARK_NARROW;
        mark(job, slot, kind, address, splats ? p.key : sort_key(p, seen_from_eye(placement, p.position)));
    }
    END_SLOTS(slot, source.page.filled);
}
