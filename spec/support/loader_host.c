/* It has libmote's objects in it, and so shares its function pointers. After a call into a world of each back end in
 * turn, it prints the back end, and which of some functions are there. */
#include <glad/gl.h>
#include <mote.h>
#include <stdio.h>

#define PRINT(name) (void)((name) && printf(" " #name))

int main(void) {
    MoteWorldId worlds[2];
    if (mote_make_world(&(MoteWorldDesc){.backend = "compute"}, &worlds[0]) != MOTE_SUCCESS ||
        mote_make_world(&(MoteWorldDesc){.backend = "fragment"}, &worlds[1]) != MOTE_SUCCESS)
        return 1;
    for (int i = 0; i < 3; i++) {
        MoteDeviceInfo device;
        if (mote_sync(worlds[i % 2]) != MOTE_SUCCESS || mote_get_device(worlds[i % 2], &device) != MOTE_SUCCESS)
            return 1;
        printf("%s", device.backend);
        PRINT(glVertexAttribDivisor);
        PRINT(glDrawArraysIndirect);
        PRINT(glTexStorage2D);
        PRINT(glMemoryBarrier);
        PRINT(glObjectLabel);
        printf("\n");
    }
    return mote_destroy_world(worlds[0]) != MOTE_SUCCESS || mote_destroy_world(worlds[1]) != MOTE_SUCCESS;
}
