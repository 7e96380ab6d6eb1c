# shellcheck shell=sh
# Source it in a test that has taken its programs, and whose other arguments are an emulator.
# It goes to an empty folder.
set -eux
emulator=$*
tools=$(cd "$(dirname "$0")/../tools" && pwd)
data=$tools/../data
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# says TEXT COMMAND...: the command succeeds and prints the text.
says() {
  text=$1
  shift
  "$@" >said
  grep -F -e "$text" said
}

# refuses TEXT COMMAND...: the command exits with 1 and reports the text.
refuses() {
  text=$1 status=0
  shift
  "$@" >said 2>&1 || status=$?
  cat said
  test $status = 1
  grep -F -e "$text" said
}
