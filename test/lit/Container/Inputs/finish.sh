#!/bin/sh
# Makes a finished module of a file that defines @main.
# usage: finish.sh FILE [PROFILE [VALIDATOR-MINOR [FLAGS]]], such as: finish.sh code.ll cs_6_6 8 0x10
# The file lists its resources, if any, as !800.
file=$1 profile=${2:-cs_6_6} validator=${3:-9} flags=$((${4:-0}))
stage=${profile%%_*} minor=${profile##*_} resources=null properties=
grep -q '^!800 =' "$file" && resources='!800'
[ "$stage" = cs ] && properties=', i32 4, !{i32 4, i32 4, i32 1}'
cat - "$file" <<END
target triple = "dxil-ms-dx"
%dx.types.Handle = type { ptr }
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
!dx.version = !{!900}
!dx.valver = !{!901}
!dx.shaderModel = !{!902}
!dx.entryPoints = !{!903}
!900 = !{i32 1, i32 $minor}
!901 = !{i32 1, i32 $validator}
!902 = !{!"$stage", i32 6, i32 $minor}
!903 = !{ptr @main, !"main", null, $resources, !{i32 0, i64 $flags$properties}}
END
[ $resources = null ] || echo '!dx.resources = !{!800}'
