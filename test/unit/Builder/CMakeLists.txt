dxilgen_add_unit_test(Builder USES dxilgen::Builder dxilgen::Tools)
