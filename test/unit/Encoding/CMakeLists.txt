dxilgen_add_unit_test(Encoding USES dxilgen::Edit)
