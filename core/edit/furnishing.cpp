#include "core/edit/furnishing.hpp"

#include <algorithm>
#include <utility>

#include "core/analyze/numbers.hpp"
#include "core/base/lists.hpp"
#include "core/base/text.hpp"
#include "core/edit/parts.hpp"
#include "core/floors/project.hpp"
#include "core/floors/remake.hpp"
#include "core/floors/settings.hpp"
#include "core/furnish/catalog.hpp"
#include "core/furnish/floorspace.hpp"
#include "core/generate/pipeline.hpp"
#include "core/generate/refurnish.hpp"
#include "core/templates/placed.hpp"

namespace warren {
namespace {

/// What a room lacks of the things that its purpose needs; empty if it has them.
std::string lack_in(const Layout& layout, Id id, const Purpose& purpose) {
  if (const Room& room = *find_item(layout.rooms, id); shows_art(layout, room, template_of(layout, room)))
    return fmt::format("{} has art of its own, so it gets no furniture.", capitalized(mention(layout, id)));
  const std::vector<Marker> markers = excerpt(layout, {id}).markers;
  for (const FurnitureRule& rule : purpose.rules) {
    const auto is_of_rule = [&](const Marker& marker) { return has_item(rule.things, marker.kind); };
    if (rule.chance.millionths == Chance::certain &&
        std::ranges::count_if(markers, is_of_rule) < rule.least) {
      return fmt::format("{} has no space for the {} that the purpose {} needs.",
                         capitalized(mention(layout, id)), joined(rule.things, " or "),
                         in_quotes(purpose.name));
    }
  }
  return "";
}

}  // namespace

Edit furnish_as(Layout layout, const std::vector<Id>& rooms, const std::optional<std::string>& purpose) {
  const Furnishing own = furnishing_of(layout);
  const Purpose* chosen = purpose && !purpose->empty() ? find_purpose(own, *purpose) : nullptr;
  if (purpose && !purpose->empty() && chosen == nullptr) {
    fail("There is no purpose {}. {}", in_quotes(*purpose),
         suggestion(*purpose, transformed(all_purposes(own), &Purpose::name)));
  }
  for (const Id id : rooms) {
    Room& room = item_or_fail(layout.rooms, id);
    if (chosen != nullptr && !can_be_furnished(room.rects)) {
      fail("{} is too large to be furnished; the limit is {} tiles a side.", capitalized(mention(layout, id)),
           limits::footprint);
    }
    room.purpose = chosen != nullptr ? chosen->name : "";
    room.keeps_purpose = purpose.has_value();
    room.pinned = room.pinned || room.keeps_purpose;
    if (!purpose) room.keeps_contents = false;
  }
  if (!purpose && layout.recipe) {
    const std::uint64_t seed = working_seed(*layout.recipe).number();
    return {rescatter(std::move(layout), rooms, seed)};
  }
  Edit edit{refurnished(std::move(layout), rooms)};
  for (std::size_t i = 0; chosen != nullptr && edit.caveat.empty() && i < rooms.size(); ++i)
    edit.caveat = lack_in(edit.layout, rooms[i], *chosen);
  return edit;
}

const Furnishing& furnishing_of(const Project& project) {
  if (project.recipe) return project.recipe->furnishing;
  const Floor* having = first_where(
      project.floors, [](const Floor& floor) { return floor.layout->furnishing != Furnishing{}; });
  return having != nullptr ? having->layout->furnishing : project[0].furnishing;
}

Project with_furnishing(Project project, const Furnishing& own) {
  require_valid(own);
  change_shared_recipe(project, [&](Recipe& shared) { shared.furnishing = own; });
  for (int floor = 0; floor < project.size(); ++floor) {
    if (project[floor].frozen || (project[floor].recipe && !can_generate(project[floor]))) continue;
    change_floor(project, floor, [&](Layout& layout) {
      if (layout.recipe) {
        layout = with_furnishing_in_place(layout, recipe_for_floor(project, floor));
        return;
      }
      const Furnishing old = std::exchange(layout.furnishing, own);
      layout = with_changed_purposes(std::move(layout), old);
    });
  }
  return project;
}

void rename_purpose(Furnishing& own, const std::string& old, const std::string& name) {
  std::erase_if(own.purposes, [&](const Purpose& each) { return name.empty() && same_word(each.name, old); });
  for (Purpose& each : own.purposes) {
    if (same_word(each.name, old)) each.name = name;
  }
  // A built-in purpose takes the place of the designer's version of it.
  if (name.empty() && find_purpose(own, old) != nullptr) return;
  for (Theme& theme : own.themes) {
    std::erase_if(theme.parts,
                  [&](const ThemePart& part) { return name.empty() && same_word(part.purpose, old); });
    for (ThemePart& part : theme.parts) {
      if (same_word(part.purpose, old)) part.purpose = name;
    }
  }
}

Project with_purpose_renamed(Project project, const std::string& old, const std::string& name) {
  Furnishing own = furnishing_of(project);
  if (!same_word(old, name) && find_purpose(own, name) != nullptr)
    fail("There is a purpose {} already.", in_quotes(name));
  rename_purpose(own, old, name);
  const bool remains = name.empty() && find_purpose(own, old) != nullptr;
  for (int floor = 0; !remains && floor < project.size(); ++floor) {
    change_floor(project, floor, [&](Layout& layout) {
      std::vector<Id> emptied;
      for (Room& room : layout.rooms) {
        if (!same_word(room.purpose, old)) continue;
        room.purpose = name;
        room.keeps_purpose = room.keeps_purpose && !name.empty();
        if (name.empty() && !layout.frozen) emptied.push_back(room.id);
      }
      layout = refurnished(std::move(layout), emptied);
    });
  }
  return with_furnishing(std::move(project), own);
}

Project with_theme_renamed(Project project, const std::string& old, const std::string& name) {
  Furnishing own = furnishing_of(project);
  if (!same_word(old, name) && find_theme(own, name) != nullptr)
    fail("There is a theme {} already.", in_quotes(name));
  std::erase_if(own.themes, [&](const Theme& each) { return name.empty() && same_word(each.name, old); });
  for (Theme& each : own.themes) {
    if (same_word(each.name, old)) each.name = name;
  }
  const auto follow = [&](Value& value) {
    if (same_word(std::get<std::string>(value), old) && (!name.empty() || find_theme(own, old) == nullptr))
      value = name.empty() ? std::string(no_theme) : name;
  };
  change_shared_recipe(project, [&](Recipe& shared) {
    if (const auto theme = shared.params.find(theme_key); theme != shared.params.end()) follow(theme->second);
  });
  for (Floor& floor : project.floors) {
    for (auto& [key, value] : floor.overrides.params) {
      if (key == theme_key && value) follow(*value);
    }
  }
  return with_furnishing(std::move(project), own);
}

Project with_tileset_in_theme(Project project, int floor) {
  const std::optional<Tileset> tileset = project[floor].tileset;
  const Theme* theme = theme_of(project[floor]);
  if (!tileset || theme == nullptr)
    fail("That needs a floor with a theme, and with a tileset from the Tiles panel.");
  Theme changed = *theme;
  changed.tileset = tileset;
  changed.tileset->floors_own = false;
  for (int each = 0; each < project.size(); ++each) {
    if (project[each].tileset != tileset) continue;
    const Theme* its = theme_of(project[each]);
    const bool follows = its != nullptr && its->name == changed.name && !project[each].frozen;
    change_floor(project, each, [&](Layout& layout) {
      follows ? layout.tileset.reset() : void(layout.tileset->floors_own = true);
    });
  }
  Furnishing own = furnishing_of(project);
  put_theme(own, std::move(changed));
  return with_furnishing(std::move(project), own);
}

void copy_purpose(Furnishing& own, const Furnishing& source, const std::string& name) {
  if (const Purpose* purpose = with_name(source.purposes, name)) put_purpose(own, *purpose);
}

void copy_theme(Furnishing& own, const Furnishing& source, const std::string& name) {
  const Theme* theme = find_theme(source, name);
  if (theme == nullptr) return;
  if (theme != find_theme({}, name)) put_theme(own, *theme);
  for (const ThemePart& part : theme->parts) copy_purpose(own, source, part.purpose);
}

}  // namespace warren
