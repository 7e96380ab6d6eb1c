# shellcheck shell=sh
# Source it in a test that takes DXIL-INFO DXIL-EDIT [EMULATOR...].
info_path=$1 edit_path=$2
shift 2
. "$(dirname "$0")/../tools/commands.sh"

info() { $emulator "$info_path" "$@"; }
edit() { $emulator "$edit_path" "$@"; }
