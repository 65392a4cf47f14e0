// Fills a reloaded emitter's columns from its old ones, its pages, its params and its defaults. It covers a whole slab.
// work: pages, and in z, the old stride.
#define COVERS_SLABS
#include "storage/storage.glsl"
#include "storage/page_jobs.glsl"

STORAGE(BINDING_LISTS, readonly, uint, old_columns);

bool is_column_of(uint bit, uint column) { return (emitter.stored & bit) != 0u && column == column_of(bit); }

uint first_word_of(Particle p, Page page, Row row, uvec4 words, uint index, uint slot) {
    if (words.y == FROM_OLD_COLUMN) return READ(old_columns, COLUMN_INDEX(index, slot, words.z, work.z));
    if (words.y == FROM_PAGE) return floatBitsToUint(birth_value_from(page, p, words.z));
    if (words.y == FROM_FRAME)
        return floatBitsToUint(base_rotation_in(is_local(page) ? mat3(1.0) : basis_of(own_frame(row).axes))[words.w]);
    p.is_newborn = words.y == FROM_NEWBORN_VALUE;
    vec4 value = read_column_value(p, row, words.z, 0.0).vector;
    if (is_column_of(COLUMN_SIZE, words.x)) value.x = given_size(p, value.x);
    if (is_column_of(COLUMN_COLOR << words.w, words.x)) value = given_color(p, value);
    return floatBitsToUint(unending(value[words.w]));
}

void main() {
    PageJob job;
    if (!find_job(job)) return;
    Page page = READ(pages, job.page);
    Row row = open_row(job.row);
    uint slot = FIRST_SLOT;
    if (slot >= page.filled) return;
    BEGIN_SLOTS {
        Particle p = new_particle(row, READ(slots, motion_index(job.page, slot)).w);
        take_slot(p, job.page, slot);
        if (has_looks(page)) p.given_looks = READ(slots, looks_index(job.page, slot));
        for (uint i = 0u; i < emitter.migration_count; i++) {
            uvec4 words = table_words(row, emitter.migration + i);
            SET_COLUMN(words.x, first_word_of(p, page, row, words, job.page, slot));
        }
    }
    END_SLOTS(slot, page.filled);
}
