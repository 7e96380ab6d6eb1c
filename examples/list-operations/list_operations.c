/* Lists the operations of a shader model, with dxil_ops.h alone. */

#include "dxil_ops.h"
#include <stdio.h>

int main(int argc, char **argv) {
  unsigned minor, i;
  char rest;
  if (argc != 2 || sscanf(argv[1], "6.%2u%c", &minor, &rest) != 1 ||
      minor > 99) {
    fprintf(stderr, "usage: list-operations MODEL, such as 6.6\n");
    return 1;
  }
  for (i = 0; i != DXIL_NUM_OPS; ++i) {
    const struct dxil_op *op = &dxil_ops[i];
    if (op->since <= DXIL_SM(6, minor) && DXIL_SM(6, minor) < op->until)
      printf("%10lu  %s: %s\n", (unsigned long)op->opcode, op->name,
             op->summary);
  }
  return 0;
}
