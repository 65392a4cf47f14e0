// The generated code that reads and writes a particle's columns, and what it is written in.
#define COLUMN(column) columns[column_index(index, slot, column, COLUMN_COUNT)]
#define KEPT_RANGE(which) between(page.kept[which].x, page.kept[which].y, random(p.key, which))
#include <storage>
