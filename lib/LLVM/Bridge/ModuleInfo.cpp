// Reads and writes an LLVM module's description, by way of an outline that the
// core can read and write.

#include "dxilgen/Module/ModuleInfo.h"
#include "Rebuilder.h"
#include "Translator.h"
#include "dxilgen/IR/ModuleTarget.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;
using namespace dxilgen;

/// A module of the core whose globals and types stand for LLVM's.
class bridge::Outline : public Bridged {
public:
  static Outline &of(const ModuleInfo &Info) { return *Info.Known; }

  void read(const Module &M) {
    translateModule(M, *this, Types);
    for (auto [Global, Own] : Globals)
      Originals[Own.key()] = const_cast<GlobalObject *>(Global);
  }

  /// Nothing if it is not here yet. A global may have taken the place of one
  /// that was deleted.
  code::Value find(const GlobalObject &Global) const {
    code::Value Own = Globals.lookup(&Global);
    return Own && Originals.lookup(Own.key()) == &Global ? Own : code::Value();
  }
  code::Value add(GlobalObject &Global, code::Value Own) {
    Originals[Own.key()] = &Global;
    return Globals[&Global] = Own;
  }

  /// Adds to \p M the named metadata of \p Info, or only that of one name.
  void write(Module &M, const ModuleInfo &Info, StringRef Only = "") {
    std::vector<code::NamedMetadata> All = code::describeModule(Code, Info);
    Rebuilder R(Code, M);
    R.Types = Types.Originals;
    R.Constants = Originals;
    for (const code::NamedMetadata &Named : All)
      if (Only.empty() || Named.Name == Only)
        R.addNamed(Named);
  }

  TypeTranslator Types{Code.Types};
  DenseMap<uint32_t, WeakVH> Originals;
};

using bridge::Outline;

ModuleInfo::ModuleInfo() : Known(std::make_shared<Outline>()) {}

const code::Module &ModuleInfo::outline() const { return Known->Code; }

Function *ModuleInfo::get(code::FunctionId F) const {
  return cast_if_present<Function>(
      Known->Originals.lookup(code::Value(F).key()));
}

GlobalVariable *ModuleInfo::getSymbol(const ResourceRecord &R) const {
  return cast_if_present<GlobalVariable>(Known->Originals.lookup(
      code::Value(outline().findVariable(R.Symbol)).key()));
}

Type *ModuleInfo::get(code::TypeId T) const {
  return T ? Known->Types.Originals.lookup(T.Index) : nullptr;
}

code::TypeId ModuleInfo::refer(Type *T) { return Known->Types.get(T); }

code::FunctionId ModuleInfo::refer(Function &F) {
  code::Value Own = Known->find(F);
  if (!Own)
    Own = Known->add(F, Known->Code.Functions.add(
                            {{F.getName().str(), refer(TypedPointerType::get(
                                                     F.getFunctionType(), 0))},
                             0,
                             !F.isDeclaration()}));
  return Own.as<code::FunctionId>();
}

code::Value ModuleInfo::refer(GlobalVariable &Symbol, Type *Declared) {
  auto PointerTo = [&](Type *T) {
    return refer(TypedPointerType::get(T, Symbol.getAddressSpace()));
  };
  code::Value Own = Known->find(Symbol);
  if (!Own)
    Own = Known->add(Symbol, Known->Code.Variables.add(
                                 {{Symbol.getName().str(),
                                   PointerTo(Symbol.getValueType())}}));
  if (!Declared || Declared == Symbol.getValueType())
    return Own;
  return Known->Code.Constants.getExpression(
      {code::InstKind::BitCast, PointerTo(Declared)}, {Own});
}

Expected<ModuleInfo>
dxilgen::readModuleInfo(const Module &M, std::optional<ShaderTarget> Target) {
  if (!Target && M.getTargetTriple().str() != FinishedTriple)
    if (Error E = getModuleTarget(M).moveInto(Target))
      return E;
  ModuleInfo Info;
  Outline::of(Info).read(M);
  if (Error E = toError(code::readModuleInfo(Info.outline(), {Target})
                            .moveInto(static_cast<code::ModuleInfo &>(Info))))
    return E;
  return Info;
}

void dxilgen::writeModuleInfo(Module &M, const ModuleInfo &Info) {
  for (NamedMDNode &Named : make_early_inc_range(M.named_metadata()))
    if (code::classifyMetadata(Named.getName()) == code::MetadataUse::Described)
      M.eraseNamedMetadata(&Named);
  M.setTargetTriple(Triple(FinishedTriple));
  Outline::of(Info).write(M, Info);
}

void dxilgen::addResourceRecords(Module &M, const ModuleInfo &Info) {
  Outline::of(Info).write(M, Info, spec::kDxilResourcesMDName);
}
