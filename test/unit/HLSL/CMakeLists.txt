dxilgen_add_unit_test(HLSL USES dxilgen::HLSL)
