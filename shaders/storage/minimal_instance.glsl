// The <row> of a kernel that no one emitter owns.
#define BORN_LOCAL false
#define BORN_PARAMS 1
#define ATTRIBUTES
struct Row {
    RowHead head;
};
