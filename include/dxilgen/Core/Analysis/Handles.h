// Traces a handle to the call that made it, and that to a resource.

#ifndef DXILGEN_CORE_ANALYSIS_HANDLES_H
#define DXILGEN_CORE_ANALYSIS_HANDLES_H

#include "dxilgen/Core/Analysis/ShaderView.h"
#include <tuple>

namespace dxilgen::code {

struct HandleFacts {
  spec::ResourceClass Class = spec::ResourceClass::Invalid;
  spec::ResourceKind Kind = spec::ResourceKind::Invalid;
  spec::ComponentType Component = spec::ComponentType::Invalid;
  /// Whether an element is more than a scalar. Unknown if the record's symbol
  /// has lost its type.
  std::optional<bool> HasComponents;
  bool Compares = false, HasCounter = false, IsReorderCoherent = false;
  /// Of a constant buffer, in bytes; zero if unknown.
  uint32_t Size = 0;
  /// Null for one from a heap.
  const ResourceRecord *Record = nullptr;

  /// Whether an operation made it, whatever its operands say.
  bool IsMade = false, IsAnnotated = false;
  /// Whether it names the record whole: by all of its range, or by its symbol
  /// with no index. The validator's flags know a record in no other way.
  bool NamesWhole = false;

  /// Whether the resource is known.
  explicit operator bool() const { return Kind != spec::ResourceKind::Invalid; }
  std::string describe() const;
};

class HandleTracer {
public:
  HandleTracer(const Module &M, const ResourceRecords &Resources);
  explicit HandleTracer(const ShaderView &S)
      : HandleTracer(S.M, S.Info.Resources) {}

  /// A phi or a select gives nothing.
  HandleFacts trace(FunctionId In, Value Handle);
  /// Of the values that a phi or select may give, it takes the first, as the
  /// validator does for flags. It gives nothing but UAVs.
  HandleFacts traceFirstUAV(FunctionId In, Value Handle);

  /// What \p Pointer is computed from by indexing and casts.
  Value findBase(FunctionId In, Value Pointer);
  /// Null if \p V is no resource's variable.
  const ResourceRecord *findRecord(Value V) const {
    return V.is<VariableId>() ? BySymbol[V.as<VariableId>()] : nullptr;
  }

private:
  using Memo = std::unordered_map<uint64_t, Value>;
  /// Takes steps from \p V until one gives nothing, or leads in a circle.
  template <typename Stepper>
  Value follow(Memo &Known, FunctionId In, Value V, Stepper Step);
  Value findFirstChoice(FunctionId In, Value V);
  HandleFacts traceCreation(FunctionId In, Value Handle);

  const Module &M;
  const ResourceRecords &Resources;
  Pool<VariableId, const ResourceRecord *> BySymbol;
  /// By class, space and first register.
  std::map<std::tuple<uint32_t, uint32_t, uint32_t>, const ResourceRecord *>
      ByBinding;
  Memo Choices, Bases;
};

/// Sets Has64BitAtomics where the code says so, as the validator does whatever
/// the records say. \p All are the shader's records, or a copy.
void markAtomic64Uses(const ShaderView &S, ResourceRecords &All);

} // namespace dxilgen::code

#endif
