// A draw lays ribbons out as control points, PAGE_SLOTS for each span. ribbon_points.comp places them, the back end
// links the living ones in each strip, and stage_ribbons.comp stages a segment from each to the one before it.
#include "layout/draw_list.glsl"

STORAGE(BINDING_CONTROL_POINTS, CONTROL_POINT_ACCESS, ControlPoint, control_points);

#include "backend/control_points.glsl"
