/* Plays an effect for two seconds, and saves a picture of it. It needs no window. */
#include <mote.h>
#include <stdio.h>
#include <stdlib.h>

static void check(MoteResult result) {
    if (result == MOTE_SUCCESS) return;
    (void)fprintf(stderr, "%s: %s\n", mote_result_name(result), mote_last_error());
    exit(1);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        (void)fprintf(stderr, "usage: %s EFFECT OUT.png (mote %s)\n", argv[0], mote_version());
        return 2;
    }
    MoteWorldId world;
    check(mote_make_world(&(MoteWorldDesc){.seed = 1}, &world));
    check(mote_spawn(world, argv[1], NULL, NULL));
    for (int frame = 0; frame < 120; frame++) check(mote_update(world, 1.0 / 60));

    MoteTargetId target;
    check(mote_make_target(world, &(MoteTargetDesc){.width = 640, .height = 360}, &target));
    MoteCameraDesc camera = {.position = {0, 1.5, 5}, .target = {0, 1, 0}};
    check(mote_draw(world, &camera, &(MoteSurfaceDesc){.target = target}));
    check(mote_save_target(target, NULL, argv[2]));
    check(mote_destroy_world(world));
    return 0;
}
