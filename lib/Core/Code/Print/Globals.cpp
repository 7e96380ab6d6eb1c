// Prints a module's outline: its structs, variables and functions.

#include "Printer.h"
#include "dxilgen/Core/Code/Printer.h"

namespace dxilgen::code {

Printer::Printer(const Module &M, size_t Limit)
    : TypePrinter(M.Types, Limit), M(M), Structs(findStructs(M)), Nodes(M) {
  for (TypeId T : Structs)
    if (M.Types.name(T).empty())
      StructNumbers.emplace(T.Index, uint32_t(StructNumbers.size()));

  auto Number = [&](Value V) {
    if (M.global(V).Name.empty())
      GlobalNumbers.emplace(V.key(), uint32_t(GlobalNumbers.size()));
  };
  for (uint32_t I = 0; I != M.Variables.size(); ++I)
    Number(VariableId(I));
  for (uint32_t I = 0; I != M.Functions.size(); ++I)
    Number(FunctionId(I));
  // The attributes of calls are numbered after those of all functions.
  for (const Function &Each : M.Functions)
    if (const AttributeGroup *Group =
            M.findAttributes(Each.Attributes, AttributeGroup::OfFunction))
      numberAttributes(*Group);
}

void Printer::printStructs() {
  Out << (Structs.empty() ? "" : "\n");
  for (bool AreNumbered : {true, false})
    for (TypeId T : Structs) {
      if (M.Types.name(T).empty() != AreNumbered)
        continue;
      printType(T);
      Out << " = type ";
      printMembers(T);
      Out << '\n';
    }
}

void Printer::printComdats() {
  static constexpr std::string_view Kinds[] = {
      "", "any", "exactmatch", "largest", "noduplicates", "samesize"};
  std::vector<bool> IsPrinted(M.Comdats.size());
  auto Print = [&](const Global &G) {
    if (!G.Group || IsPrinted[G.Group.Index])
      return;
    IsPrinted[G.Group.Index] = true;
    Out << "\n$";
    Out.name(M.Comdats[G.Group].Name);
    Out << " = comdat " << Kinds[size_t(M.Comdats[G.Group].Kind)] << '\n';
  };
  std::for_each(M.Functions.begin(), M.Functions.end(), Print);
  std::for_each(M.Variables.begin(), M.Variables.end(), Print);
}

void Printer::printLinkage(const Global &G, bool ShowsExternal) {
  static constexpr std::string_view Visibilities[] = {"", " hidden",
                                                      " protected"};
  static constexpr std::string_view Storages[] = {"", " dllimport",
                                                  " dllexport"};
  if (G.Link != Linkage::External || ShowsExternal)
    Out << ' ' << getName(G.Link);
  Out << Visibilities[size_t(G.Visible)] << Storages[size_t(G.Storage)];
}

void Printer::printPlacement(const Global &G, std::string_view Before) {
  if (G.Section) {
    Out << Before << "section ";
    Out.quoted(M.Sections[G.Section]);
  }
  if (G.Group)
    Out << Before << "comdat";
  if (G.Group && M.Comdats[G.Group].Name != G.Name) {
    Out << "($";
    Out.name(M.Comdats[G.Group].Name);
    Out << ')';
  }
  if (G.Align.bytes())
    Out << Before << "align " << G.Align.bytes();
}

void Printer::printVariable(VariableId Id) {
  static constexpr std::string_view Modes[] = {
      "", " thread_local", " thread_local(localdynamic)",
      " thread_local(initialexec)", " thread_local(localexec)"};
  const Variable &V = M.Variables[Id];
  printValue(Id);
  Out << " =";
  printLinkage(V, !V.Initializer);
  Out << Modes[size_t(V.ThreadLocal)]
      << (V.HasUnnamedAddress ? " unnamed_addr" : "");
  if (uint64_t Space = M.Types[V.Type].Number)
    Out << " addrspace(" << Space << ')';
  Out << (V.IsExternallyInitialized ? " externally_initialized" : "")
      << (V.IsConstant ? " constant " : " global ");
  if (V.Initializer)
    printTyped(V.Initializer);
  else
    printType(M.Types.pointee(V.Type));
  printPlacement(V, ", ");
  Out << '\n';
}

void Printer::printParameters() {
  Span<TypeId> Parameters = M.signatureOf(*F).dropFront();
  Separator Comma;
  Out << '(';
  for (uint32_t I = 0; I != Parameters.size() && !Out.isFull(); ++I) {
    Out << Comma;
    printType(Parameters[I]);
    printAttributes(F->Attributes, AttributeGroup::ofParameter(I));
    if (!F->Code.name(ArgumentId(I)).empty()) {
      Out << ' ';
      printValue(ArgumentId(I));
    }
  }
  if (M.Types[M.Types.pointee(F->Type)].IsVarArg)
    Out << Comma << "...";
  Out << ')';
}

void Printer::printFunction(FunctionId Id) {
  F = &M.Functions[Id];
  Out << '\n';
  if (const AttributeGroup *Group =
          M.findAttributes(F->Attributes, AttributeGroup::OfFunction)) {
    // The attributes that are strings come last.
    std::string_view Words = spell(*Group);
    Words = Words.substr(0, Words.find('"'));
    Words = Words.substr(0, Words.find_last_not_of(' ') + 1);
    if (!Words.empty())
      Out << "; Function Attrs: " << Words << '\n';
  }
  Out << (F->IsDefined ? "define" : "declare");
  printLinkage(*F, false);
  printCallingConvention(F->CallingConvention);
  printAttributes(F->Attributes, AttributeGroup::OfResult);
  Out << ' ';
  printType(M.signatureOf(*F)[0]);
  Out << ' ';
  printValue(Id);
  printParameters();
  Out << (F->HasUnnamedAddress ? " unnamed_addr" : "");
  printAttributeNumber(F->Attributes);
  printPlacement(*F, " ");
  printAttachments(F->Attachments, " ");
  if (F->IsDefined)
    printBody();
  Out << '\n';
  F = nullptr;
}

Result<std::string> Printer::run() {
  for (auto [Word, String] :
       {std::pair{"datalayout", &M.DataLayout}, {"triple", &M.Triple}}) {
    if (String->empty())
      continue;
    Out << "target " << Word << " = ";
    Out.quoted(*String);
    Out << '\n';
  }
  printStructs();
  printComdats();
  Out << (M.Variables.empty() ? "" : "\n");
  for (uint32_t I = 0; I != M.Variables.size() && !Out.isFull(); ++I)
    printVariable(VariableId(I));
  for (uint32_t I = 0; I != M.Functions.size() && !Out.isFull(); ++I)
    printFunction(FunctionId(I));

  std::vector<std::string_view> Groups(SpellingNumbers.size());
  for (auto [Spelling, Number] : SpellingNumbers)
    Groups[Number] = Spelling;
  Out << (Groups.empty() ? "" : "\n");
  for (uint32_t I = 0; I != Groups.size(); ++I)
    Out << "attributes #" << I << " = { " << Groups[I] << " }\n";
  printAllMetadata();
  if (Out.isFull())
    return Failure{DiagID::Limit, "the text of this module would be too long"};
  return Out.take();
}

Result<std::string> print(const Module &M, size_t Limit) {
  return Printer(M, Limit).run();
}

} // namespace dxilgen::code
