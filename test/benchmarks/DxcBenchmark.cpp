// Compares the core with DXC's libraries, which are loaded when it runs.
//
//   dxc-benchmark check libdxil.so FILE...
//   dxc-benchmark reflect libdxcompiler.so FILE...
//   dxc-benchmark reflect-alone libdxcompiler.so FILE...
//
// For the last, the program is first taken out of each container. DXC reads
// only the reflection either way, so the two then read the same bytes.
//
// It prints the seconds that the core takes, the seconds that DXC takes, and
// the number of containers. Those that DXC refuses are left out for both. DXC's
// headers are not needed: a method of its COM interfaces is called by its place
// in the object's table.

#include "Fastest.h"
#include "dxilgen/Core/Reflect/Reflect.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Core/Verify/Verify.h"
#include <algorithm>
#include <dlfcn.h>

using namespace dxilgen;
using namespace dxilgen::code;

namespace {

struct Guid {
  uint32_t First;
  uint16_t Second, Third;
  uint8_t Rest[8];
};

constexpr Guid ValidatorClass{0x8CA3E215,
                              0xF728,
                              0x4CF3,
                              {0x8C, 0xDD, 0x88, 0xAF, 0x91, 0x75, 0x87, 0xA1}};
constexpr Guid UtilsClass{0x6245D6AF,
                          0x66E0,
                          0x48FD,
                          {0x80, 0xB4, 0x4D, 0x27, 0x17, 0x96, 0x74, 0x8C}};
constexpr Guid IDxcValidator{0xA6E82BD2,
                             0x1FD7,
                             0x4826,
                             {0x98, 0x11, 0x28, 0x57, 0xE7, 0x97, 0xF4, 0x9A}};
constexpr Guid IDxcUtils{0x4605C4CB,
                         0x2019,
                         0x492A,
                         {0xAD, 0xA4, 0x65, 0xF2, 0x0B, 0xB7, 0xD6, 0x7F}};
constexpr Guid ID3D12ShaderReflection{
    0x5A58797D,
    0xA72C,
    0x478D,
    {0x8B, 0xA2, 0xEF, 0xC6, 0xB0, 0xEF, 0xE8, 0x8E}};
constexpr Guid ID3D12LibraryReflection{
    0x8E349D19,
    0x54DB,
    0x4A56,
    {0x9D, 0xC9, 0x11, 0x9D, 0x87, 0xBD, 0xB8, 0x04}};

/// Places in the tables of IUnknown, IDxcValidator, IDxcOperationResult and
/// IDxcUtils.
enum Method { Release = 2, Validate = 3, GetStatus = 3, CreateReflection = 13 };

/// Returns whether the method succeeded.
template <typename... Arguments>
bool call(void *Object, Method Place, Arguments... Given) {
  using Function = int32_t (*)(void *, Arguments...);
  return (*static_cast<Function **>(Object))[Place](Object, Given...) >= 0;
}

/// An IDxcBlob that lends a string, which outlives it.
class Blob {
public:
  explicit Blob(std::string &Bytes) : Bytes(Bytes) {}

  virtual int32_t queryInterface(const Guid *, void **Out) {
    constexpr auto NoInterface = int32_t(0x80004002);
    *Out = nullptr;
    return NoInterface;
  }
  virtual unsigned long addRef() { return 1; }
  virtual unsigned long release() { return 1; }
  virtual void *getBufferPointer() { return Bytes.data(); }
  virtual size_t getBufferSize() { return Bytes.size(); }
  /// It is declared last, so that it takes no method's place.
  virtual ~Blob() = default;

private:
  std::string &Bytes;
};

} // namespace

static bool checkWithOurs(std::string &Container) {
  Result<Findings> Found = check(Container);
  return Found && isValid(*Found);
}

static bool checkWithTheirs(void *Validator, std::string &Container) {
  // As dxv does, it writes the hash into the container and makes no copy.
  constexpr uint32_t InPlaceEdit = 1;
  Blob Shader(Container);
  void *Verdict = nullptr;
  int32_t Status = -1;
  if (!call(Validator, Validate, &Shader, InPlaceEdit, &Verdict))
    return false;
  call(Verdict, GetStatus, &Status);
  call(Verdict, Release);
  return Status >= 0;
}

static bool reflectWithOurs(std::string &Container) {
  Arena Memory;
  Result<OpenShader> Whole = openShader(Container);
  return Whole && reflect(*Whole, Memory);
}

/// The object holds all its answers once it is made.
static bool reflectWithTheirs(void *Utils, std::string &Container) {
  const struct {
    const void *Bytes;
    size_t Size;
    uint32_t Encoding;
  } Buffer{Container.data(), Container.size(), 0};
  const bool IsLibrary = Container.find("RDAT") != Container.npos;
  void *Reflection = nullptr;
  return call(Utils, CreateReflection, &Buffer,
              IsLibrary ? &ID3D12LibraryReflection : &ID3D12ShaderReflection,
              &Reflection) &&
         call(Reflection, Release);
}

static void removeProgram(std::string &Container) {
  const std::vector<Part> All = *splitContainer(Container);
  std::vector<Part> Parts;
  for (Part Each : All)
    if (Each.Name == spec::ShaderStatisticsPart ||
        Each.Name == spec::RuntimeDataPart)
      Parts.push_back(Each);
  Container = *joinContainer(Parts, DigestKind::Unsigned);
}

static void *createObject(const char *Library, const Guid &Class,
                          const Guid &Interface) {
  using Function = int32_t (*)(const Guid *, const Guid *, void **);
  void *Loaded = dlopen(Library, RTLD_NOW), *Object = nullptr;
  if (void *Create = Loaded ? dlsym(Loaded, "DxcCreateInstance") : nullptr)
    reinterpret_cast<Function>(Create)(&Class, &Interface, &Object);
  return Object;
}

int main(int Argc, char **Argv) {
  if (Argc < 4)
    return 1;
  const bool Checks = Argv[1] == std::string_view("check");
  void *Object = Checks ? createObject(Argv[2], ValidatorClass, IDxcValidator)
                        : createObject(Argv[2], UtilsClass, IDxcUtils);
  if (!Object) {
    std::cerr << "cannot load " << Argv[2] << '\n';
    return 1;
  }
  auto Ours = Checks ? checkWithOurs : reflectWithOurs;
  auto Theirs = [&](std::string &Container) {
    return (Checks ? checkWithTheirs : reflectWithTheirs)(Object, Container);
  };
  std::vector<std::string> All;
  for (int I = 3; I != Argc; ++I) {
    if (readFile(Argv[I]).moveInto(All.emplace_back()) || !Ours(All.back())) {
      std::cerr << "the core refuses " << Argv[I] << '\n';
      return 1;
    }
    if (Argv[1] == std::string_view("reflect-alone"))
      removeProgram(All.back());
    if (!Theirs(All.back()))
      All.pop_back();
  }
  if (All.empty() ||
      !printFastest(
          9, {[&] { return std::all_of(All.begin(), All.end(), Ours); },
              [&] { return std::all_of(All.begin(), All.end(), Theirs); }}))
    return 1;
  std::cerr << All.size() << '\n';
}
