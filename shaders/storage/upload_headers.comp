// Copies changed page headers into place. work: edits.
uniform uvec3 work;

layout(local_size_x = GROUP_THREADS) in;
layout(std430, binding = BINDING_JOBS) restrict readonly buffer Edits { Page edits[]; };
layout(std430, binding = BINDING_PAGES) restrict writeonly buffer Pages { Page pages[]; };

void main() {
    if (gl_GlobalInvocationID.x >= work.x) return;
    Page page = edits[gl_GlobalInvocationID.x];
    pages[page.index] = page;
}
