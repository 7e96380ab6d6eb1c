// Calls the builder's functions in random order with random arguments.

#include "CoreCAPI/CAPITest.h"
#include <cstring>
#include <random>

namespace {

/// Its address stands for a type.
template <typename T> char Key;

class Misuser {
public:
  /// Small numbers and ids that were given lately get past the first checks.
  template <typename T> T draw() {
    if constexpr (std::is_same_v<T, const char *>) {
      return pick({"", "a", "b", "a[]", "[].a", "add", "fdiv", "eq", "olt",
                   "zext", "bitcast", "uitofp", "cmpxchg", "extractelement",
                   "SV_Position", "SV_Target", "SV_GroupIndex",
                   "dx.types.Handle", "UAV(u0)"});
    } else if constexpr (std::is_pointer_v<T>) {
      using Item = std::remove_const_t<std::remove_pointer_t<T>>;
      auto List = std::make_shared<std::array<Item, MaxCount>>();
      for (Item &Each : *List)
        Each = draw<Item>();
      Lists.push_back(List);
      return List->data();
    } else if constexpr (std::is_arithmetic_v<T>) {
      // It may be the length of a list.
      if (std::is_same_v<T, size_t> || Random() % 4)
        return T(Random() % MaxCount);
      return T(pick<uint32_t>({5, 9, uint32_t(Random() % 16),
                               uint32_t(Random() % 320), UINT32_MAX}));
    } else if constexpr (sizeof(T) == sizeof(uint32_t)) {
      const std::vector<uint32_t> &Seen = Given[&Key<T>];
      return {Seen.empty() || Random() % 8 == 0
                  ? pick<uint32_t>({0, 0, 0, 1, 7, UINT32_MAX})
                  : Seen[Seen.size() - 1 -
                         Random() % std::min<size_t>(Seen.size(), 6)]};
    } else {
      std::array<uint32_t, sizeof(T) / sizeof(uint32_t)> Words{};
      Words[Random() % Words.size()] = draw<uint32_t>();
      T Options;
      std::memcpy(&Options, Words.data(), sizeof(T));
      return Options;
    }
  }

  template <typename Result, typename... Parameters>
  void call(dxilgen_builder *B,
            Result (*Function)(dxilgen_builder *, Parameters...)) {
    // Braces fix the order of the draws.
    std::tuple Arguments{B, draw<Parameters>()...};
    if constexpr (std::is_class_v<Result>) {
      if (uint32_t Id = std::apply(Function, Arguments).id; Id != 1)
        Given[&Key<Result>].push_back(Id);
    } else {
      std::apply(Function, Arguments);
    }
  }

  std::minstd_rand Random;

private:
  static constexpr size_t MaxCount = 4;
  template <typename T> T pick(std::initializer_list<T> All) {
    return All.begin()[Random() % All.size()];
  }

  std::map<const char *, std::vector<uint32_t>> Given;
  std::vector<std::shared_ptr<void>> Lists;
};

} // namespace

using Step = void (*)(Misuser &, dxilgen_builder *);
template <auto... Functions>
constexpr std::array<Step, sizeof...(Functions)> StepsOf = {
    [](Misuser &M, dxilgen_builder *B) { M.call(B, Functions); }...};

constexpr auto Steps = StepsOf<
    dxilgen_build_count_errors, dxilgen_build_report, dxilgen_build_entry,
    dxilgen_build_library_entry, dxilgen_build_input, dxilgen_build_output,
    dxilgen_build_element, dxilgen_build_set_group_size,
    dxilgen_build_set_wave_size, dxilgen_build_set_group_shared_limit,
    dxilgen_build_set_early_depth_stencil, dxilgen_build_set_geometry,
    dxilgen_build_set_hull, dxilgen_build_set_domain, dxilgen_build_set_mesh,
    dxilgen_build_set_flag, dxilgen_build_root_signature, dxilgen_build_port,
    dxilgen_build_set_node, dxilgen_build_node_input, dxilgen_build_node_output,
    dxilgen_build_output_records, dxilgen_build_state_object_config,
    dxilgen_build_named_root_signature, dxilgen_build_association,
    dxilgen_build_shader_config, dxilgen_build_pipeline_config,
    dxilgen_build_hit_group, dxilgen_build_vector_layout,
    dxilgen_build_matrix_layout, dxilgen_build_array_layout,
    dxilgen_build_field, dxilgen_build_field_at, dxilgen_build_struct_layout,
    dxilgen_build_buffer_layout, dxilgen_build_texture,
    dxilgen_build_feedback_texture, dxilgen_build_typed_buffer,
    dxilgen_build_structured_buffer, dxilgen_build_raw_buffer,
    dxilgen_build_constant_buffer, dxilgen_build_sampler,
    dxilgen_build_acceleration_structure, dxilgen_build_at,
    dxilgen_build_handle, dxilgen_build_load_element,
    dxilgen_build_store_element, dxilgen_build_load_resource,
    dxilgen_build_load_raw, dxilgen_build_store_resource, dxilgen_build_member,
    dxilgen_build_set_member, dxilgen_build_resource_atomic,
    dxilgen_build_count, dxilgen_build_sample, dxilgen_build_scalar_type,
    dxilgen_build_void_type, dxilgen_build_integer_type,
    dxilgen_build_vector_type, dxilgen_build_array_type,
    dxilgen_build_pointer_type, dxilgen_build_struct_type,
    dxilgen_build_type_of, dxilgen_build_i32, dxilgen_build_f32,
    dxilgen_build_boolean, dxilgen_build_constant, dxilgen_build_real,
    dxilgen_build_undef, dxilgen_build_zero, dxilgen_build_aggregate,
    dxilgen_build_group, dxilgen_build_count_lanes, dxilgen_build_lanes,
    dxilgen_build_pack, dxilgen_build_unpack, dxilgen_build_set_fast_math,
    dxilgen_build_mark_precise, dxilgen_build_binary, dxilgen_build_add,
    dxilgen_build_sub, dxilgen_build_mul, dxilgen_build_icmp,
    dxilgen_build_fcmp, dxilgen_build_cast, dxilgen_build_select,
    dxilgen_build_extract, dxilgen_build_insert, dxilgen_build_instruction,
    dxilgen_build_op, dxilgen_build_sync_group, dxilgen_build_local_array,
    dxilgen_build_group_shared, dxilgen_build_load_item,
    dxilgen_build_store_item, dxilgen_build_item_address, dxilgen_build_local,
    dxilgen_build_global, dxilgen_build_address, dxilgen_build_load,
    dxilgen_build_store, dxilgen_build_atomic, dxilgen_build_function,
    dxilgen_build_add_attribute, dxilgen_build_first_block,
    dxilgen_build_parameter, dxilgen_build_call, dxilgen_build_block,
    dxilgen_build_enter, dxilgen_build_current_block, dxilgen_build_is_open,
    dxilgen_build_branch, dxilgen_build_branch_if, dxilgen_build_branch_on,
    dxilgen_build_ret, dxilgen_build_unreachable, dxilgen_build_phi,
    dxilgen_build_add_incoming, dxilgen_build_variable, dxilgen_build_get,
    dxilgen_build_set, dxilgen_build_seal, dxilgen_build_begin_if,
    dxilgen_build_begin_else, dxilgen_build_end_if, dxilgen_build_begin_loop,
    dxilgen_build_begin_step, dxilgen_build_end_loop, dxilgen_build_leave,
    dxilgen_build_next, dxilgen_build_leave_if, dxilgen_build_set_location,
    dxilgen_build_embed_source, dxilgen_build_named_variable,
    dxilgen_build_name>;

/// Makes the calls whose seeds are given. If it stops at a mistake, that is cut
/// from \p Seeds.
static Owned replay(uint32_t Stage, std::vector<unsigned> &Seeds,
                    bool StopsAtMistake) {
  dxilgen_builder *B = dxilgen_builder_create(Stage, 6, 8, Stage % 2);
  dxilgen_build_library_entry(B, "main",
                              Stage == DXIL_ShaderKind_Library
                                  ? uint32_t(DXIL_ShaderKind_Compute)
                                  : Stage,
                              {}, {});
  if (Stage >= DXIL_ShaderKind_Compute)
    dxilgen_build_set_group_size(B, 1, 1, 1);
  Misuser M;
  for (size_t I = 0; I != Seeds.size(); ++I) {
    M.Random.seed(Seeds[I]);
    Steps[M.Random() % Steps.size()](M, B);
    if (StopsAtMistake && dxilgen_build_count_errors(B)) {
      Seeds.resize(I);
      break;
    }
  }
  Owned Result = own(dxilgen_build_finish(B, Seeds.size() % 8));
  for (int Late = 0; Late != 10; ++Late)
    Steps[M.Random() % Steps.size()](M, B);
  dxilgen_builder_free(B);
  return Result;
}

TEST(Misuse, IsNeverACrashOrAnInvalidShader) {
  const char *Asked = getenv("DXILGEN_MISUSES");
  const unsigned Rounds = Asked ? std::stoul(Asked) : 8;
  std::mt19937 Random;
  unsigned Finished = 0;
  for (unsigned Round = 0; Round != Rounds; ++Round) {
    const uint32_t Stage =
        std::array{DXIL_ShaderKind_Compute, DXIL_ShaderKind_Pixel,
                   DXIL_ShaderKind_Library, DXIL_ShaderKind_Vertex}[Round % 4];
    // A list of sound calls grows, so that finishing has work to do.
    std::vector<unsigned> Seeds;
    for (int Try = 0; Try != 200; ++Try) {
      Seeds.push_back(Random());
      Owned Result = replay(Stage, Seeds, /*StopsAtMistake=*/true);
      if (!dxilgen_result_ok(Result.get()))
        continue;
      ++Finished;
      Owned Checked = call(dxilgen_check, textOf(Result));
      ASSERT_TRUE(dxilgen_result_ok(Checked.get()))
          << Round << ": "
          << dxilgen_result_diagnostic(Checked.get(), 0)->message;
    }
    // Then come calls after mistakes.
    while (Seeds.size() < 5000)
      Seeds.push_back(Random());
    EXPECT_FALSE(dxilgen_result_ok(
        replay(Stage, Seeds, /*StopsAtMistake=*/false).get()));
  }
  EXPECT_GT(Finished, 5 * Rounds);
}
