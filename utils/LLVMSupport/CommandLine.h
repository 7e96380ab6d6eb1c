// Parses a program's arguments.

#ifndef DXILGEN_UTILS_SUPPORT_COMMANDLINE_H
#define DXILGEN_UTILS_SUPPORT_COMMANDLINE_H

namespace dxilgen {

/// Sets the cl options. False, after a message, if the arguments are wrong.
bool parseCommandLine(int Argc, char **Argv, const char *Version,
                      const char *Overview);

} // namespace dxilgen

#endif
