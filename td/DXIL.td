// All of DXIL. Include this file to add operations of your own.
//
// With preview/ first among the include folders, its files take the place of
// those here, and describe DXC's main branch.

#ifndef DXILGEN_DXIL_TD
#define DXILGEN_DXIL_TD

include "Schema.td"
include "Types.td"
include "spec/Spec.td"
include "Refinements.td"
include "Resources.td"
include "Access.td"
include "Flags.td"
include "Stages.td"
include "Parts.td"
include "RootSignatures.td"
include "Validation.td"
include "Summaries.td"
include "IntrinsicMappings.td"
include "Revision.td"

#endif
