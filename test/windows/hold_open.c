/* Runs a command while a file is open: hold-open FILE share|lock COMMAND.
 * With "share", others may delete the file. */

#include <process.h>
#include <string.h>
#include <windows.h>

int main(int argc, char **argv) {
  DWORD sharing =
      FILE_SHARE_READ | (strcmp(argv[2], "share") ? 0 : FILE_SHARE_DELETE);
  if (CreateFileA(argv[1], GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0,
                  NULL) == INVALID_HANDLE_VALUE)
    return 2;
  return (int)_spawnv(_P_WAIT, argv[3], (const char *const *)argv + 3);
}
