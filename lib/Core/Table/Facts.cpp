#include "dxilgen/Table/Facts.h"

namespace dxilgen::spec {
#define DXIL_FACT_TABLES
#include "dxilgen/Generated/DXILFacts.inc"
} // namespace dxilgen::spec
