// Borrows each name from the struct that has it.

#include "StructNames.h"
#include "Layouts.h"
#include "dxilgen/IR/OpTypes.h"
#include "dxilgen/IR/OpViews.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;

/// Two passes, since one may get the name that another has.
template <typename Names> static void rename(const Names &All) {
  for (const auto &Each : All)
    Each.first->setName("");
  for (const auto &[Owner, Name] : All)
    Owner->setName(Name);
}

PlainStructNames::PlainStructNames(Module &M, const OperationTable &Table) {
  // A function's name is all that shows its overload, so this comes first.
  SmallVector<std::tuple<Function *, const OpCodeProperty *, OverloadList>> Ops;
  for (Function &F : M) {
    auto *Call = F.use_empty() ? nullptr : dyn_cast<CallInst>(F.user_back());
    if (auto View = Call ? OperationView::match(*Call, Table) : std::nullopt)
      if (auto Overloads =
              expectedToOptional(getOverloads(View->property(), F)))
        Ops.emplace_back(&F, &View->property(), *Overloads);
  }

  MapVector<StructType *, std::string> Plain;
  StringSet<> Taken;
  for (StructType *Struct : M.getIdentifiedStructTypes()) {
    if (!Struct->hasName() || Struct->getName().starts_with("dx.types."))
      continue;
    StringRef Stem = dropNumbers(Struct->getName());
    std::string Name = Stem.str();
    for (unsigned Number = 0; !Taken.insert(Name).second; ++Number)
      Name = (Stem + "." + Twine(Number)).str();
    Plain[Struct] = Name;
    if (StructType *Holder = StructType::getTypeByName(M.getContext(), Name))
      Plain.insert({Holder, ""});
  }
  for (StructType *Struct : make_first_range(Plain))
    Structs[Struct] = Struct->getName();
  rename(Plain);

  MapVector<Function *, std::string> Renamed;
  for (auto &[F, Op, Overloads] : Ops)
    if (std::string Name = getOpFunctionName(*Op, Overloads);
        Name != F->getName()) {
      Functions[F] = F->getName();
      Renamed[F] = Name;
    }
  rename(Renamed);
}

PlainStructNames::~PlainStructNames() {
  rename(Structs);
  rename(Functions);
}
