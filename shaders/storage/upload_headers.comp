// Copies changed page headers into place. work: edits.
uniform uvec3 work;

layout(local_size_x = GROUP_THREADS) in;
STORAGE(BINDING_JOBS, readonly, Page, edits);
STORAGE(BINDING_PAGES, writeonly, Page, pages);

void main() {
    if (THREAD >= work.x) return;
    Page page = READ(edits, THREAD);
    WRITE_FIRST(pages, page.index, page);
}
