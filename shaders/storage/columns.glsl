// The generated code that reads and writes a particle's columns, and what it is written in.
#define COLUMN(column) columns[column_index(index, slot, column, COLUMN_COUNT)]
#define BIRTH_VALUE_RANGE(which) between(page.birth_values[which].x, page.birth_values[which].y, random(p.key, which))
#include <storage>
