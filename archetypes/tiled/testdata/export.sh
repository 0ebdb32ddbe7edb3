#!/bin/sh
# Has Tiled rewrite maps/cave.tmx in each of its forms, into forms/, and draw
# maps/flips.tmx. Needs tiled and tmxrasterizer; the files here are from 1.8.2.
set -eu
cd "$(dirname "$0")"
export QT_QPA_PLATFORM=offscreen
rm -rf forms
mkdir forms
input=maps/input.tmx
trap 'rm -f $input' EXIT

# both NAME [OPTION...] exports the input as XML and as JSON.
both() {
	name=$1
	shift
	tiled "$@" --export-map tmx $input "forms/$name.tmx"
	tiled "$@" --minimize --export-map json $input "forms/$name.tmj"
}

# encode ATTRIBUTES copies the map with an empty layer at the end. Tiled saves
# every layer in the encoding of the last one that it read.
encode() {
	sed "s|^</map>|<layer id=\"99\" name=\"Empty\" width=\"12\" height=\"6\"><data $1/></layer></map>|" maps/cave.tmx >$input
}

cp maps/cave.tmx $input
both csv
both embedded --embed-tilesets --detach-templates
encode ''
tiled --export-map tmx $input forms/xml.tmx
encode 'encoding="base64"'
both base64
for compression in gzip zlib zstd; do
	encode "encoding=\"base64\" compression=\"$compression\""
	both $compression
done
sed -i 's/infinite="0"/infinite="1"/' $input
both infinite-zstd
sed 's/infinite="0"/infinite="1"/' maps/cave.tmx >$input
both infinite-csv

tiled --export-tileset json tiles/cave.tsx forms/cave.json
sed 's|../tiles/cave.tsx|../forms/cave.json|' maps/cave.tmx >$input
both json-tileset

tmxrasterizer --no-smoothing maps/flips.tmx forms/flips.png
