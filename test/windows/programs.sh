#!/bin/sh
# Tests what users of the programs meet on Windows.
. "$(dirname "$0")/../tools/programs.sh"
pixel=$data/containers/pixel.dxil
vertex=$data/containers/vertex.dxil

# The standard streams are binary. The container has both a line feed and the old end-of-file mark.
od -An -tx1 -v "$pixel" | grep -q ' 1a'
edit - <"$pixel" | cmp - "$pixel"
info disassemble "$pixel" >listing
test "$(tr -cd '\r' <listing | wc -c)" = 0

# Paths have any characters, spaces and backslashes, and any length.
name='Größe 着色器 🙂'
mkdir "$name"
edit "$pixel" -o "$name\\$name.dxil"
cmp "$name/$name.dxil" "$pixel"
says "$name\\$name.dxil: ok" info check "$name\\$name.dxil"
says ': ok' info check "Z:$(echo "$work" | tr / '\\')\\$name\\..\\$name/$name.dxil"
long=$(printf %0150d 0)
mkdir -p "$long/$long"
edit "$pixel" -o "$long\\$long\\a.dxil"
says ': ok' info check "$long\\$long\\a.dxil"
refuses 'nöne.dxil: error:' info check nöne.dxil
refuses 'it is a folder' info check "$name"
refuses 'it is a folder' edit "$pixel" -o "$name"
refuses 'cannot write absent\a.dxil' edit "$pixel" -o 'absent\a.dxil'
edit "$pixel" -o NUL
test ! -e NUL

# The shell does not expand wildcards.
cp "$vertex" "$name/b.dxil"
info check "$name\\*.dxil" >said
printf '%s\n' "$name\\$name.dxil: ok" "$name\\b.dxil: ok" | cmp - said
refuses '*.none: error:' info check '*.none'

# In a response file a backslash and an apostrophe are ordinary. PowerShell writes UTF-16.
mkdir "it's"
cp "$pixel" "it's/new.dxil"
printf '%s\r\n' "-j 2 it's\\new.dxil" '' "  \"$name\\b.dxil\"" >list
iconv -f UTF-8 -t UTF-16 list >wide-list
for list in list wide-list; do
  info check @$list >said
  printf '%s\n' "it's\\new.dxil: ok" "$name\\b.dxil: ok" | cmp - said
done
echo Größe | iconv -f UTF-8 -t CP1252 >old-list
refuses 'old-list: error: this response file is neither UTF-8' info check @old-list

# A file is replaced whole, even while it is open, or else it stays as it was.
mkdir out
cp "$vertex" out/a.dxil
refuses 'is the input' info disassemble out/a.dxil -o 'OUT\A.DXIL'
refuses 'another program has it open' $emulator "$HOLD_OPEN" out/a.dxil lock "$edit_path" "$pixel" -o out/a.dxil
cmp out/a.dxil "$vertex"
$emulator "$HOLD_OPEN" out/a.dxil share "$edit_path" "$pixel" -o out/a.dxil
cmp out/a.dxil "$pixel"
edit --reencode out/a.dxil -o out/a.dxil
says ': ok' info check out/a.dxil
chmod a-w out/a.dxil
refuses 'it is read-only' edit "$vertex" -o out/a.dxil
test "$(ls -A out)" = a.dxil
