/* A game whose GPU is reset, if it is run with faulty_driver.c. It prints the result of each call from then on. */
#include <mote.h>
#include <stdio.h>

static MoteResult play(MoteWorldId *world) {
    MoteResult result = mote_make_world(NULL, world);
    if (result == MOTE_SUCCESS) result = mote_spawn(*world, "mote:sparks", NULL, NULL);
    return result == MOTE_SUCCESS ? mote_advance(*world, 0.1) : result;
}

int main(void) {
    MoteWorldId world;
    FILE *trigger = play(&world) == MOTE_SUCCESS ? fopen("reset", "w") : NULL;
    if (!trigger || fclose(trigger) != 0) return 1;
    puts(mote_result_name(mote_update(world, 0.01)));
    puts(mote_result_name(mote_spawn(world, "mote:smoke", NULL, NULL)));
    puts(mote_result_name(mote_destroy_world(world)));
    puts(mote_result_name(play(&world)));
    return mote_destroy_world(world) != MOTE_SUCCESS;
}
