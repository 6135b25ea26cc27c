#pragma once

#include "authoring/export/tiled/tileset.hpp"

namespace warren::tiled {

/// Makes a map's entry a copy of all that a tileset's file holds, with its paths starting from `folder`.
/// Throws Error if the map's format has no place for some part.
void embed(Element& entry, const Source& tileset, const Path& folder);

/// Embeds each tileset that the map only refers to.
void embed_tilesets(Element& map, const Path& map_folder);

}  // namespace warren::tiled
