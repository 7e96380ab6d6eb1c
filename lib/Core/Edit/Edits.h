// The edits, each of which changes a draft.

#ifndef DXILGEN_LIB_CORE_EDIT_EDITS_H
#define DXILGEN_LIB_CORE_EDIT_EDITS_H

#include "Draft.h"

namespace dxilgen::code::editing {

// Strip.cpp
Fault stripDebugInfo(Draft &D);
void stripNames(Draft &D);

// RootSignatures.cpp
void stripRootSignatures(Draft &D);
Fault setRootSignature(Draft &D, std::string_view File);
/// The verifier does not check a library against its root signatures, since it
/// cannot know which serve each function. So this asks only that one of them
/// binds each moved resource that one of them bound before.
Fault checkLibraryStaysBound(Draft &D, Span<ResourceRecord> Before,
                             Span<ResourceRecord> After);

// Rebind.cpp
Fault rebind(Draft &D, Span<Rebinding> Moves);

// Specialize.cpp
Fault specialize(Draft &D, Span<Specialization> Values, bool KeepsBranches);

// Unused.cpp
/// The globals that stay even if no code uses them any more: all but the
/// private and imported ones that code uses now.
std::vector<Value> listLastingGlobals(const ModulePart &Own);
/// The validator refuses a library with a resource that no code names. So this
/// gives each of those a load, in the first function.
void keepResourcesInUse(ModulePart &Own);
/// Sets the shader flags of every module from the code.
Fault updateFlags(Draft &D);
Fault removeUnusedResources(Draft &D);

} // namespace dxilgen::code::editing

#endif
